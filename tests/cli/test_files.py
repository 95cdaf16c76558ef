import json
import subprocess
import sys

from tests.cli.test_commands import run
from tests.samples import ARTICLE, TITLE


def test_a_title_can_be_given_for_a_document_but_not_for_a_corpus(extractor):
    row = json.loads(
        run("extract", "-", "--title", TITLE, "--format", "jsonl", stdin=ARTICLE).stdout
    )
    assert row == {"id": "-"} | extractor.extract(ARTICLE, title=TITLE).as_dict()
    refused = run("extract", "-", "--title", TITLE, "--input-format", "csv", stdin="tekst\na")
    assert (refused.returncode, "--title-column" in refused.stderr) == (1, True)


def test_a_page_on_standard_input_is_read_as_one_with_its_headline():
    page = f"<!doctype html><nav>Izbornik</nav><article><h1>Suša</h1><p>{ARTICLE}</p></article>"
    printed = run("tag", "-", stdin=page).stdout
    assert ("\tSuša\t" in printed, "Izbornik" in printed) == (True, False)


def test_what_was_left_out_goes_to_standard_error(tmp_path):
    (tmp_path / "a.csv").write_bytes("Tekst vijesti,Autor\nMolière,Ana\n,Ivo".encode("latin-1"))
    (tmp_path / "b.png").write_bytes(b"\x89PNG")
    result = run("extract", tmp_path, "--encoding", "latin-1")
    assert "Molière" in result.stdout
    assert [line.split(": ")[2] for line in result.stderr.splitlines()] == ["b.png", "a.csv"]


def test_a_foreign_text_is_said_to_be_one():
    result = run("extract", "-", stdin="The council approved a new budget for the schools.")
    assert (result.returncode, result.stdout.split()) == (0, ["-"])
    assert "not in Croatian, Serbian or Bosnian" in result.stderr


def test_training_says_which_columns_it_read(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Tekst vijesti,Autor,Dan\n" + "Cijene goriva rastu.,Ana,5. 3. 2021.\n" * 5)
    errors = run("train", path, "--topics", 2, "--date-column", "Dan").stderr
    assert "read Tekst vijesti as text, Dan as date; did not use Autor" in errors


def test_plain_text_loads_no_formats_library(tmp_path):
    (path := tmp_path / "a.txt").write_text(ARTICLE)
    command = [sys.executable, "-X", "importtime", "-m", "kljuc", "extract", path]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "chardet" in loaded
    assert not loaded & {"defusedxml", "ijson", "lxml", "pypdfium2", "python_calamine", "striprtf"}
