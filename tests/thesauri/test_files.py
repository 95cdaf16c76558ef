import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.documents.files import as_csv, as_xlsx

from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.keyphrases.options import Concept
from kljuc.thesauri.files import read_vocabulary

URI = "http://example.org/"
FRUIT = (
    Concept(term="kruška", id=f"{URI}1", synonyms=("kruškovo voće", "hruška")),
    Concept(term="šljiva", id=f"{URI}2"),
)
TURTLE = f"""
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <{URI}> .
:all a skos:ConceptScheme; skos:prefLabel "Voće"@hr .
:1 skos:hiddenLabel "hruška"; skos:altLabel "kruškovo voće"@hr; skos:prefLabel "pear"@en, "kruška"@hr-HR .
:2 xl:prefLabel [ xl:literalForm "plum"@en ], [ xl:literalForm "šljiva" ] .
:3 skos:prefLabel "apple"@en .
:4 skos:prefLabel "dunja"@hr; <http://www.w3.org/2002/07/owl#deprecated> true .
"""  # noqa: E501
XML = f"""<?xml version="1.0" encoding="CODE"?>
<!DOCTYPE rdf:RDF [<!ENTITY own "{URI}">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept rdf:about="&own;1" xml:lang="hr"><prefLabel>kruška</prefLabel>
  <altLabel>kruškovo voće</altLabel><hiddenLabel>hruška</hiddenLabel></Concept>
<Concept rdf:about="&own;2"><prefLabel>šljiva</prefLabel></Concept>
</rdf:RDF>"""
TABLE = [
    ("Šifra", "Pojam", "Sinonimi"),
    (f"{URI}1", "kruška", "kruškovo voće; hruška"),
    (f"{URI}2", "šljiva", ""),
]
REPEATED = [(f"<{one.id}>", text) for one in FRUIT for text in (one.term, *one.synonyms)]


def read(name, content, most_bytes=10**7):
    data = content.encode() if isinstance(content, str) else content
    return read_vocabulary(io.BytesIO(data), name, most_bytes)


FILES = {
    "a.ttl": TURTLE,
    "unnamed": TURTLE.encode("utf-16"),
    "a.rdf": XML.replace("CODE", "utf-8"),
    "a.xml": XML.replace("CODE", "windows-1250").encode("cp1250"),
    "a.csv": as_csv(TABLE).encode("utf-8-sig"),
    "b.csv": as_csv([("Popis",), (), *TABLE], ";").encode("cp1250"),
    "a.txt": as_csv(TABLE, "\t").encode("utf-16"),
    "a.xlsx": as_xlsx(TABLE, Napomene=[("Popis je nepotpun.",)]),
    "a.tsv": as_csv(REPEATED, "\t"),
    "c.csv": as_csv([("uri", "notation", "label_hr"), *((a, "", b) for a, b in REPEATED)]),
    "d.csv": as_csv([("Oznaka", "Naziv pojma", "Istoznačnice"), *TABLE[1:]], ";"),
    "e.csv": as_csv([("term_id", "term", "synonym"), *TABLE[1:]]),
    "a.json": json.dumps({"terms": [one.model_dump() for one in FRUIT]}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_concepts(name):
    assert read(name, FILES[name]) == FRUIT


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_term_a_line(name):
    assert read(name, "kruška\r\n\r\n  Krleža,  Miroslav \r\n") == ("kruška", "Krleža, Miroslav")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "\n \n", "no terms"),
        ("a.txt", f"a\n{'b' * 301}", "line 2: term"),
        ("a.ttl", TURTLE[:-20], "not valid Turtle"),
        ("a.rdf", XML[:-20].replace("CODE", "utf-8"), "not valid RDF/XML"),
        ("a.ttl", TURTLE.partition(":all")[0] + ':3 skos:prefLabel "a"@en .', "in Croatian"),
        ("a.csv", "voće,kruška\nvoće,šljiva", "no column is plainly the terms"),
        ("a.xlsx", as_xlsx(TABLE, Drugi=TABLE), "several sheets"),
        ("a.csv", "Oznaka,Značenje\nT1,suša", "no column is plainly the terms"),
        ("a.jsonld", "{}", "JSON-LD"),
        ("a.xlsx", b"PK", "damaged"),
        ("a.json", "7", "neither a list"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_says_why(name, content, cause):
    with pytest.raises(InvalidInputError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_entities_neither_explode_nor_read_files(tmp_path):
    (tmp_path / "secret").write_text("tajna")
    nested = "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(9))
    for entities in (f'{nested}<!ENTITY e9 "a">', f'<!ENTITY e0 SYSTEM "{tmp_path}/secret">'):
        xml = XML.replace("CODE", "utf-8").replace("]>", f"{entities}]>").replace("šljiva", "&e0;")
        with pytest.raises(InvalidInputError, match="not valid RDF/XML"):
            read("a.rdf", xml)


def test_bullets_and_numbering_are_no_part_of_a_term():
    assert read("a.txt", "- suša\n• voda") == read("a.txt", "1. suša\n2. voda") == ("suša", "voda")
    assert read("a.txt", "1. svibnja\nvoda") == ("1. svibnja", "voda")


def test_a_large_file_is_refused():
    with pytest.raises(TooLargeError):
        read("a.txt", "a\n" * 200_001)
    with pytest.raises(TooLargeError):
        read("a.ttl", TURTLE, 100)


@given(st.sampled_from(list(FILES)), st.integers(0, 600), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(name, at, lost, put):
    data = FILES[name].encode() if isinstance(FILES[name], str) else FILES[name]
    try:
        assert read(name, data[:at] + put + data[at + lost :])
    except InvalidInputError as error:
        assert str(error).startswith(name)
