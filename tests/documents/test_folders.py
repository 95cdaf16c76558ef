import gzip
import os

import pytest
from tests.documents.files import as_xlsx, as_zip, corpus

from kljuc import InvalidInputError, TooLargeError
from kljuc.documents.corpus import CorpusFile

TABLE = 'tekst,tagovi\na,"x, y"\nb,z'
OLD_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def read(files, **options):
    """Each id's text, and the files that were left out."""
    documents, report = corpus("a.zip", as_zip(files), **options)
    left = sorted(fault.partition(":")[0] for fault in report.skipped)
    return {found.id: found.text for found in documents}, left


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", TABLE),
        ("a.csv.gz", gzip.compress(TABLE.encode())),
        ("a.xlsx", as_xlsx([["tekst", "tagovi"], ["a", "x, y"], ["b", "z"]])),
    ],
    ids=range(3),
)
def test_a_table_is_read_and_the_notes_beside_it_are_reported(name, table):
    files = {name: table, "README.txt": "x", "opis.txt": "x", "autori.csv": "ime\nAna"}
    assert read(files) == ({"1": "a", "2": "b"}, ["README.txt", "autori.csv", "opis.txt"])
    assert corpus("a.zip", as_zip(files))[0][0].keyphrases == ("x", "y")


def test_several_tables_are_one_corpus():
    assert read({"1.csv": TABLE, "2.jsonl": '{"text": "c"}'}) == (
        {"1": "a", "2": "b", "3": "c"},
        [],
    )


def test_a_table_that_only_lists_the_documents_is_left_out():
    assert read({"a.txt": "a", "b.txt": "b", "x.csv": TABLE}) == ({"a": "a", "b": "b"}, ["x.csv"])


@pytest.mark.parametrize(
    ("table", "message"),
    [("tekst\na\nb,c", "a.zip: a.csv: row 3: it has 2"), ("opis\na", "a.csv: row 1: no column")],
)
def test_a_broken_table_is_named_and_its_readme_is_no_corpus(table, message):
    with pytest.raises(InvalidInputError, match=message):
        read({"a.csv": table, "README.txt": "x"})


def test_tables_share_the_limit_on_what_they_unpack_to():
    packed = gzip.compress(b"tekst\n" + b"a" * 6_000)
    assert read({"a.csv.gz": packed}, most_bytes=10_000)[0] == {"1": "a" * 6_000}
    with pytest.raises(TooLargeError):
        read({"a.csv.gz": packed, "b.csv.gz": packed}, most_bytes=10_000)


def test_every_file_is_read_or_reported():
    files = {"a.txt": "a", "b.md": "# b", "c.doc": r"{\rtf1 c}", "d": "<html><p>d</p></html>"}
    left = {
        "a.md": "x",
        "e.doc": OLD_WORD,
        "e.key": "x",
        "f.odt": "x",
        "g.txt": "",
        "~$h.docx": "x",
    }
    assert read(files | left) == ({"a": "a", "b": "# b", "c.doc": "c", "d": "d"}, sorted(left))


def test_a_key_file_without_its_document_is_an_error():
    with pytest.raises(InvalidInputError, match=r"b\.key: there is no document"):
        read({"a.txt": "a", "b.key": "x"})


@pytest.mark.parametrize("encoding", ["cp852", "utf-8"])
def test_names_are_read_in_the_code_page_that_they_have(encoding, tmp_path):
    raw = "Šibenik čaša".encode(encoding)
    packed = as_zip({"x" * len(raw) + ".txt": "a"}).replace(b"x" * len(raw), raw)
    (tmp_path / os.fsdecode(raw + b".txt")).write_text("a")
    assert corpus("a.zip", packed)[0][0].id == "Šibenik čaša"
    assert [found.id for found in CorpusFile(tmp_path, "x")] == ["Šibenik čaša"]


def test_a_damaged_member_is_named():
    packed = bytearray(as_zip({"a.txt": "more " * 99}))
    packed[36:40] = b"\xff" * 4
    with pytest.raises(InvalidInputError, match=r"a\.txt: it cannot be unpacked"):
        corpus("a.zip", bytes(packed))


@pytest.mark.parametrize("content", [as_zip({"č.txt": "a"}), as_zip({"a.csv": TABLE})], ids=len)
def test_no_damaged_byte_of_a_zip_is_a_crash(content):
    refused = 0
    for at in range(len(content)):
        try:
            corpus("a.zip", content[:at] + b"\xff" + content[at + 1 :])
        except InvalidInputError:
            refused += 1
    assert refused > 20
