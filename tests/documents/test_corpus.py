import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.documents.files import as_csv, as_xlsx, as_zip
from tests.samples import ARTICLE

from kljuc import InvalidInputError, TooLargeError
from kljuc.documents.corpus import CorpusFile
from kljuc.documents.results import csv_lines
from kljuc.documents.rows import ReadOptions

ROWS = [
    {"id": "a", "text": ARTICLE, "keyphrases": ["cijene goriva", "Krleža, Miroslav"]},
    {"id": "b", "text": 'Čaša "žute" vode;\ni još, nešto.', "keyphrases": ["šećer, đumbir"]},
]
TABLE = [[row["id"], row["text"], "; ".join(row["keyphrases"])] for row in ROWS]
HEADER = ["id", "text", "keyphrases"]


FILES = {f"{row['id']}.txt": row["text"] for row in ROWS}
FILES |= {f"{row['id']}.key": "\n".join(row["keyphrases"]) for row in ROWS}
JSONL = "\n\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)
CROATIAN = [
    ["Izvoz arhive"],
    [],
    ["ID", "Tekst", "Ključne riječi"],
    TABLE[0],
    ["", "", ""],
    TABLE[1],
]


@pytest.fixture
def read():
    def read(name, content, most_bytes=10**9, **options):
        file = io.BytesIO(content.encode() if isinstance(content, str) else content)
        corpus = CorpusFile(file, name, ReadOptions(**options), most_bytes)
        return [document.model_dump(mode="json", include=set(HEADER)) for document in corpus]

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", JSONL),
        ("a.json", json.dumps(ROWS, indent=1)),
        ("a.csv", as_csv([HEADER, *TABLE])),
        ("a.CSV", as_csv(CROATIAN, ";")),
        ("a.tsv", as_csv([HEADER, *TABLE], "\t")),
        ("a.xlsx", as_xlsx(CROATIAN)),
        ("a.zip", as_zip(FILES)),
        ("a.zip", as_zip({f"arhiva/{n}": t for n, t in FILES.items()} | {"__MACOSX/._a.txt": "x"})),
    ],
    ids=range(8),
)
def test_every_format_gives_the_same_corpus(read, name, content):
    assert read(name, content) == ROWS


def test_a_folder_is_a_corpus(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
    assert [document.text for document in CorpusFile(tmp_path, "x")] == [r["text"] for r in ROWS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250", "iso8859-2"])
def test_every_encoding_gives_the_same_corpus(read, encoding):
    assert read("a.csv", as_csv(CROATIAN, ";").encode(encoding)) == ROWS
    assert read("a.jsonl", JSONL.encode(encoding)) == ROWS


@pytest.mark.parametrize("cell", ["a,b", "a; b;", "a|b"])
def test_tags_in_one_cell_are_a_list(read, cell):
    assert read("a.csv", as_csv([["text", "tags"], ["x", cell]]))[0]["keyphrases"] == ["a", "b"]


def test_a_cell_may_be_very_long(read):
    assert read("a.csv", as_csv([["text"], [ARTICLE * 400]]))[0]["text"] == ARTICLE * 400


def test_a_column_can_be_named(read):
    assert read("a.csv", "broj;opis\n7;more", id_column="broj", text_column="Opis")[0]["id"] == "7"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "broj,opis\n1,x", "a.csv: row 1: no column is plainly the text.*broj, opis"),
        ("a.csv", "id,text\n1,x\n1,y", "a.csv: row 3: its id 1 is also that of row 2"),
        ("a.csv", "id,text\n1,x,y", "a.csv: row 2: it has 3 cells"),
        ("a.csv", 'id,text\n1,x\n2,"y', "a.csv: row 3: its quotes"),
        ("a.jsonl", '{"text": "x"}\n{"text": ', "a.jsonl: line 2: it is not one whole JSON"),
        ("a.jsonl", '{"text": 5}', "a.jsonl: line 1: text"),
        ("a.json", '[{"text": "x"}, {', "a.json: item 2"),
        ("a.jsonl", "", "a.jsonl: it has no documents"),
        ("a.xlsx", "text", "a.xlsx: it is damaged"),
        ("a.doc", "text", "a.doc: a corpus file's name ends in"),
    ],
)
def test_an_error_names_the_file_the_row_and_the_cause(read, name, content, message):
    with pytest.raises(InvalidInputError, match=message):
        read(name, content)


def test_broken_rows_can_be_skipped(read):
    assert len(read("a.jsonl", '{"text": "x"}\n{\n{"text": "y"}', skip_broken=True)) == 2


def test_an_archive_counts_as_what_it_unpacks_to(read):
    with pytest.raises(TooLargeError, match="unpacks"):
        read("a.zip", as_zip({"a.txt": "a" * 100_000}), most_bytes=10_000)


@given(st.text(st.characters(exclude_categories=("Cs",), exclude_characters="\0")))
def test_an_exported_cell_is_never_a_formula(cell):
    exported = b"".join(csv_lines([["x", cell]])).decode("utf-8-sig")
    ((_, back),) = csv.reader(io.StringIO(exported, newline=""))
    assert back in (cell, f"'{cell}")
    assert not back.startswith(("=", "+", "-", "@"))
