import json
import subprocess
import sys

from tests.samples import ARTICLE, TITLE, archive
from tests.servers import KLJUC

import kljuc


def run(*arguments, stdin=""):
    command = [*KLJUC, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)


def test_a_jsonl_row_is_the_reply_and_the_id(extractor, tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps({"id": 4, "title": TITLE, "text": ARTICLE}))
    row = json.loads(run("extract", path, "--format", "jsonl").stdout)
    assert row == {"id": 4} | extractor.extract(ARTICLE, title=TITLE).as_dict()


def test_standard_input_gives_a_table():
    assert "cijene goriva" in run("extract", "-", stdin=ARTICLE).stdout


def test_an_id_stays_text_in_a_spreadsheet():
    row = json.dumps({"id": "=SUM(A1)", "text": "more"})
    table = run("extract", "-", "--input-format", "jsonl", "--format", "csv", stdin=row).stdout
    assert table.splitlines()[1].startswith("'=SUM(A1),1,more,")


def test_tag_prints_conllu():
    row = run("tag", "-", stdin="Živim u gradu.").stdout.splitlines()[4].split("\t")
    assert row[:6] == ["3", "gradu", "grad", "NOUN", "_", "Case=Loc|Gender=Masc|Number=Sing"]


def test_a_missing_file_is_one_line_of_error():
    result = run("extract", "absent.txt")
    assert result.returncode == 1
    assert "absent.txt" in result.stderr
    assert result.stderr.count("\n") == 1


def test_the_library_loads_nothing_of_the_service():
    script = "import kljuc, sys; kljuc.load().extract('more'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "kljuc.extractor" in modules
    assert not {"fastapi", "sqlalchemy", "gensim", "lightgbm"} & set(modules)


def test_the_public_names_exist():
    assert all(hasattr(kljuc, name) for name in kljuc.__all__)


def test_a_model_is_trained_moved_to_another_store_and_promoted(tmp_path, monkeypatch):
    path = tmp_path / "a.jsonl"
    path.write_text("\n".join(map(json.dumps, archive(9, tagged=True))))
    version = run("train", path, "--topics", 3).stdout.strip()
    run("models", "export", version, tmp_path / "model.zip")
    monkeypatch.setenv("KLJUC_DATA_DIR", str(tmp_path / "other"))
    assert run("models", "import", tmp_path / "model.zip").stdout.strip() == version
    run("models", "promote", version)
    assert (
        json.loads(run("extract", "-", "--format", "jsonl", stdin="more").stdout)["model"]
        == version
    )
