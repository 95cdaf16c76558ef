"""Headings, tags and dates."""

import datetime
import json
from hashlib import sha256

import pytest
from tests.documents.files import as_csv, as_xlsx, corpus

from kljuc import InvalidInputError
from kljuc.documents.dates import parse_date
from kljuc.documents.document import Document

DAY = datetime.date(2021, 3, 5)


def fields_of(*headings, **options):
    rows = [headings, ["1"] * len(headings)]
    return list(corpus("a.csv", as_csv(rows), **options)[1].columns.values())


def tags_of(*cells):
    documents, _ = corpus("a.csv", as_csv([["tekst", "tagovi"], *(["x", cell] for cell in cells)]))
    return [list(found.keyphrases) for found in documents]


@pytest.mark.parametrize(
    ("headings", "fields"),
    [
        ("Naslov članka|Tekst članka|Teme|Datum objave", "title text keyphrases date"),
        ("post_id|post_title|post_content|post_date|post_excerpt", "id title text date -"),
        ("SADRŽAJ VIJESTI|Ključni pojmovi|ID članka|Autor", "text keyphrases id -"),
        ("Tekst (HTML)|Oznaka|Oznaka 1|Oznaka 2", "text id keyphrases keyphrases"),
        ("tekst|Tekst članka|Datum izmjene|Tema|Broj tagova", "text - - - -"),
        ("tekst|created_at|published_at|keywords|tags", "text - date keyphrases -"),
        ("tekst|Naslov (hr)|Naslov (en)|Tagovi (hr)|Tagovi (en)", "text - - keyphrases -"),
    ],
)
def test_a_heading_is_read_where_its_meaning_is_plain(headings, fields):
    assert [name or "-" for name in fields_of(*headings.split("|"))] == fields.split()


def test_a_named_column_is_not_also_guessed():
    assert fields_of("Teme", "Dan", text_column="teme") == ["text", None]


def test_two_likely_texts_are_no_plain_text():
    with pytest.raises(InvalidInputError, match="no column is plainly the text"):
        fields_of("Tekst (hr)", "Tekst (en)")


def test_a_title_that_resembles_a_heading_is_not_the_header():
    documents, _ = corpus("a.csv", "Sadržaj vijesti\nnaslov,tekst\na,b")
    assert [(found.title, found.text) for found in documents] == [("a", "b")]


def test_numbered_columns_hold_one_tag_each():
    rows = [["Tag 1", "tekst", "Tag 2", "Tag 3"], ["Krleža, Miroslav", "x", "", "Zagreb"]]
    as_json = json.dumps(dict(zip(*rows, strict=True)))
    for name, content in (("a.csv", as_csv(rows)), ("a.xlsx", as_xlsx(rows)), ("a.json", as_json)):
        assert corpus(name, content)[0][0].keyphrases == ("Krleža, Miroslav", "Zagreb")


def test_a_guessed_column_never_refuses_a_file():
    row = json.dumps({"text": "x", "post_id": 7, "topics": [{"id": 1}], "post_title": 5})
    documents, report = corpus("a.jsonl", f"{row}\n{row}")
    assert [(found.id, found.title, found.keyphrases) for found in documents] == [
        (7, "", ()),
        ("7-2", "", ()),
    ]
    assert len(report.warnings) == 3


@pytest.mark.parametrize(
    ("cells", "tags"),
    [
        (["a, b", "c, d", "e; f"], [["a", "b"], ["c", "d"], ["e", "f"]]),
        (["Pula, Split", "Krk, Rab", "a, b; c"], [["Pula", "Split"], ["Krk", "Rab"], [*"abc"]]),
        (["a; b", "c; d", "e, f"], [["a", "b"], ["c", "d"], ["e, f"]]),
        (
            ["Ujević, Tin", "Marulić, Marko", "Krleža, Miroslav; Zagreb"],
            [["Ujević, Tin"], ["Marulić, Marko"], ["Krleža, Miroslav", "Zagreb"]],
        ),
        (["AT&amp;T, mreža"], [["AT&T", "mreža"]]),
        (
            ["po&scaron;ta; &#268;akovec; R&D;Istra&regija"],
            [["pošta", "Čakovec", "R&D", "Istra&regija"]],
        ),
        (["['a, b', 'c']", '["d"]', "[]", "[1]"], [["a, b", "c"], ["d"], [], ["[1]"]]),
    ],
)
def test_tags_are_split_as_their_column_mostly_is(cells, tags):
    assert tags_of(*cells) == tags


def test_listed_tags_are_unescaped_and_may_be_objects():
    row = json.dumps({"text": "x", "tags": ["AT&amp;T", {"id": 4, "name": "more"}, 2024]})
    assert corpus("a.jsonl", row)[0][0].keyphrases == ("AT&T", "more", "2024")


@pytest.mark.parametrize(
    "written",
    [
        *("2021-03-05", "2021-03-05T23:30:00+01:00", "2021-03-05 09:00", "2021/03/05", "20210305"),
        *("5. 3. 2021.", "05.03.2021", "5.3.2021. 14:30", "5.3.21.", "5. III. 2021.", "05-03-2021"),
        *("5. ožujka 2021.", "5. OŽUJAK 2021", "5. ozujka 2021. godine", "5. marta 2021."),
        *("petak, 5. ožujka 2021. u 9:05", "Fri, 05 Mar 2021 09:00:00 +0000", "5.\xa03.\xa02021."),
        *(44260, "44260,5", 1614938400, 1614938400000, datetime.datetime(2021, 3, 5, 9)),
    ],
)
def test_a_date_is_read_as_it_is_written(written):
    assert parse_date(written) == DAY


def test_each_month_is_known_by_name():
    names = "siječnja veljače ožujka travnja svibnja lipnja srpnja kolovoza rujna listopada "
    names += "studenoga prosinca"
    assert [parse_date(f"1. {name} 2021.").month for name in names.split()] == [*range(1, 13)]


@pytest.mark.parametrize("written", ["31. 2. 2021.", "jučer", "2021", "3/25/2021", 7, True, [5]])
def test_what_names_no_day_is_no_date(written):
    assert parse_date(written) is None


def test_a_workbooks_date_is_read():
    rows = [["tekst", "datum"], ["a", DAY], ["b", datetime.datetime(2021, 3, 5, 9)], ["c", None]]
    documents, report = corpus("a.xlsx", as_xlsx(rows))
    assert ([found.date for found in documents], report.warnings) == ([DAY, DAY, None], [])


def test_an_unreadable_date_is_reported_and_refuses_only_a_named_column():
    content = "tekst,datum\na,jučer\nb,5/3/2021\nc,25. 3. 2021."
    documents, report = corpus("a.csv", content)
    assert [found.date for found in documents] == [None, DAY, DAY.replace(day=25)]
    assert report.warnings == [
        "row 2 (jučer): its date cannot be read, and stayed empty",
        "row 3 (5/3/2021): its date was read with the day first",
    ]
    with pytest.raises(InvalidInputError, match="row 2: its date jučer cannot be read"):
        corpus("a.csv", content, date_column="datum")


@pytest.mark.parametrize("cells", ["5/3/2021 25/3/2021", "3/5/2021 3/25/2021"])
def test_a_column_shows_the_order_of_its_dates_with_slashes(cells):
    documents, report = corpus("a.csv", as_csv([["tekst", "datum"], *enumerate(cells.split())]))
    assert ([found.date for found in documents], report.warnings) == (
        [DAY, DAY.replace(day=25)],
        [],
    )


def test_a_warning_names_only_its_first_places():
    (warning,) = corpus("a.csv", "tekst,datum\n" + "a,?\n" * 10)[1].warnings
    assert warning.startswith("row 2 (?), row 3 (?), row 4 (?) and 7 more: ")


def test_only_a_date_changes_the_digest():
    undated = sha256(b'["1", "", "x", [["a"]]]').digest()
    assert Document(id=1, text="x", keyphrases=["a"]).digest == undated
    assert Document(id=1, text="x", keyphrases=["a"], date="5. 3. 2021.").digest != undated


def test_serbian_headings_are_read():
    assert fields_of("Наслов", "Текст", "Ključne reči") == ["title", "text", "keyphrases"]


def test_a_databases_nulls_and_arrays_are_read():
    assert tags_of("NULL", "\\N", '{Split,"javni prijevoz"}') == [
        [],
        [],
        ["Split", "javni prijevoz"],
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_the_documents_of_an_apis_reply_are_read(indent):
    reply = {"total": 2, "articles": [{"text": "a"}, {"text": "b"}]}
    documents, _ = corpus("a.json", json.dumps(reply, indent=indent))
    assert [found.text for found in documents] == ["a", "b"]
