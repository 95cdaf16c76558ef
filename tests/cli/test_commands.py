import json
import subprocess
import sys

import psutil
import pytest
from tests.samples import ARTICLE, TITLE, archive
from tests.servers import KLJUC, running, wait_for

from kljuc.keyphrases.methods import METHODS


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


def test_a_corpus_on_all_cores_gives_the_librarys_rows_in_order(extractor):
    documents = archive(200)
    lines = "\n".join(map(json.dumps, documents))
    printed = run("extract", "-", "--input-format", "jsonl", "--format", "jsonl", stdin=lines)
    assert list(map(json.loads, printed.stdout.splitlines())) == [
        {"id": own["id"]} | extractor.extract(own["text"]).as_dict() for own in documents
    ]


@pytest.mark.parametrize("before", [3, 200])
def test_a_broken_row_is_one_line_of_error(before):
    lines = "\n".join([*map(json.dumps, archive(before)), "{"])
    result = run("extract", "-", "--input-format", "jsonl", stdin=lines)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"line {before + 1}" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it forks only on Linux")
@pytest.mark.parametrize("victim", ["parent", "child"])
def test_no_process_is_left_when_one_is_killed(tmp_path, victim):
    path = tmp_path / "a.jsonl"
    path.write_text("\n".join(map(json.dumps, archive(5_000))))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running([*KLJUC, "extract", path], **pipes) as process:
        # With its output unread, it cannot finish.
        children = wait_for(psutil.Process(process.pid).children)
        (process if victim == "parent" else children[0]).kill()
        _, errors = process.communicate(timeout=60)  # the pipes end with the last process
    assert process.returncode != 0
    assert (b"was killed" in errors) == (victim == "child")


def test_after_the_warm_up_no_request_needs_the_compiler():
    script = """
import gc, json, sys, kljuc, numba.core.dispatcher
from kljuc.warm_up import warm_up

def compiled():
    kernels = (own for own in gc.get_objects() if type(own) is numba.core.registry.CPUDispatcher)
    return {f"{own.__name__}{kinds}" for own in kernels for kinds in own.signatures}

warm_up(extractor := kljuc.load())
before = compiled()
for text, options in json.load(sys.stdin):
    extractor.extract(text, **options)
print(*compiled() - before, end="")
"""
    texts = ["", ".", "more", ARTICLE, ARTICLE.upper(), "pro\u00adračun " * 30_000]
    texts += ["Kupnja Ine, otok Pašman, covid-19 i iPhonea."]
    methods = [name for name, spec in METHODS.items() if not spec.uses_encoder]
    choices = [{}, {"explain": True, "top_k": None}, {"exclude": ["a"]}, {"vocabulary": []}]
    asked = [(t, own | {"method": m}) for t in texts for own in choices for m in methods]
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, input=json.dumps(asked), text=True) == ""


def test_types_and_keys_reach_a_spreadsheet():
    text = "Vida Lončarek gradi vrtić u Šibeniku."
    printed = run("extract", "-", "--types", "place,name", "--format", "csv", stdin=text).stdout
    header, row = (line.split(",") for line in printed.splitlines())
    assert (header[5:7], row[2], row[5:7]) == (["type", "key"], "Šibenik", ["place", "šibenik"])


def test_a_vocabulary_is_a_file_or_a_stored_name(tmp_path):
    path = tmp_path / "pojmovi.ttl"
    path.write_text('<urn:1> <http://www.w3.org/2004/02/skos/core#prefLabel> "turizam"@hr .')
    assert "no such file or stored" in run("extract", "-", "--vocabulary", "teme").stderr
    assert run("vocabularies", "put", "teme", path).returncode == 0
    assert run("vocabularies").stdout.startswith("teme ")
    for given in (path, "teme"):
        table = run("extract", "-", "--vocabulary", given, "--format", "csv", stdin=ARTICLE).stdout
        assert table.splitlines()[1].endswith(",turizam,urn:1,keyphrase")
    preferring = run(
        "extract", "-", "--vocabulary", "teme", "--vocabulary-mode", "prefer", stdin=ARTICLE
    )
    assert "cijene goriva" in preferring.stdout
