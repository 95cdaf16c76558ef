"""Workbooks, TSV, JSON and WordPress."""

import datetime
import gzip
import io
import json
import zipfile

import pytest
from tests.documents.files import as_csv, as_odf, as_xlsx, corpus, rezipped, texts

from kljuc import InvalidInputError, TooLargeError

ROWS = [["id", "tekst", "tagovi"], [7, "Prvi red\ndrugi red", "a\nb"]]
QUOTED = '"Cijene rastu", rekao je.'


def strict(_name, content):
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    for part in (b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"):
        content = content.replace(old + part, new + part.replace(b"2006/", b""))
    return content


def windows_breaks(name, content):
    has_cells = "sheet1" in name or "sharedStrings" in name
    return content.replace(b"red\nd", b"red_x000D_\nd") if has_cells else content


def odd_styles(name, content):
    return (
        content.replace(b"<fills", b"<fills><fill/></fills><fills") if "styles" in name else content
    )


@pytest.mark.parametrize(
    ("change", "line_end"), [(strict, "\n"), (odd_styles, "\n"), (windows_breaks, "\r\n")]
)
def test_a_workbook_is_read_as_excel_shows_it(change, line_end):
    (found,), _ = corpus("a.xlsx", rezipped(as_xlsx(ROWS), change))
    assert (found.id, found.text, found.keyphrases) == (
        "7",
        f"Prvi red{line_end}drugi red",
        ("a", "b"),
    )


def test_an_opendocument_spreadsheet_is_read():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(x)}</table:table-row>" for x in ("tekst", "još"))
    sheet = f'<table:table table:name="a">{rows}</table:table>'
    assert texts("a.ods", as_odf("spreadsheet", sheet)) == ["još"]


def test_errors_and_formulas_with_no_value_are_reported_by_row():
    rows = [[], [None, "tekst", "tagovi"], [None, "a", "#N/A"], [None, "=A1", "b"], [0, "#REF!"]]
    documents, report = corpus("a.xlsx", as_xlsx(rows))
    assert [(found.text, found.keyphrases) for found in documents] == [("a", ())]
    assert report.skipped == ["row 4: its text is empty", "row 5: its text is empty"]
    assert report.warnings[0] == "row 3: an error such as #N/A in its keyphrases was read as empty"


def test_only_one_sheet_may_have_texts():
    documents, report = corpus("a.xlsx", as_xlsx([["Upute"]], Arhiva=ROWS, Prazno=[]))
    assert len(documents) == 1
    assert report.warnings == ["sheet Sheet: it has no text column, and was not read"]
    with pytest.raises(InvalidInputError, match=r"several sheets have texts \(Sheet, Drugi\)"):
        corpus("a.xlsx", as_xlsx(ROWS, Drugi=ROWS))


def test_a_workbook_counts_as_what_it_unpacks_to():
    with pytest.raises(TooLargeError, match="unpacks"):
        corpus("a.xlsx", as_xlsx([["tekst"], ["a" * 30_000]]), most_bytes=20_000)


def test_a_workbook_that_understates_its_size_is_refused():
    honest = as_xlsx([["tekst"], ["a" * 30_000]])
    size = max(member.file_size for member in zipfile.ZipFile(io.BytesIO(honest)).infolist())
    lying = honest.replace(size.to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(InvalidInputError, match="damaged"):
        corpus("a.xlsx", lying, most_bytes=25_000)


def test_a_cell_in_the_far_corner_is_refused_and_not_allocated():
    def moved(_name, content):
        return content.replace(b'r="C2"', b'r="XFD1048576"')

    with pytest.raises(InvalidInputError, match="Cell limit"):
        corpus("a.xlsx", rezipped(as_xlsx(ROWS), moved))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"id\ttekst\n1\t{QUOTED}\n2\tb", [QUOTED, "b"]),
        (f"tekst\n{QUOTED}\nb, c", [QUOTED, "b, c"]),
        ('id\ttekst\n1\t"Otvoren navod\n2\tEkran od 5"', ['"Otvoren navod', 'Ekran od 5"']),
        (f'id\ttekst\n1\t"Dva\nreda ""a"""\n2\t{QUOTED}', ['Dva\nreda "a"', QUOTED]),
        (as_csv([["id", "tekst"], [1, QUOTED]], "\t"), [QUOTED]),
    ],
)
def test_a_tsv_cell_may_open_with_a_quotation(content, expected):
    assert texts("a.tsv", content) == expected


def test_a_json_array_may_have_long_numbers_and_follow_another():
    assert texts("a.json", '[{"text": "a", "n": 12345678901234567890}]\n[{"text": "b"}]') == [*"ab"]


@pytest.mark.parametrize("form", ['[{{"text": "a", "n": {}}}]', '{{"text": "a", "n": {}}}'])
def test_an_endless_number_is_an_error_and_no_crash(form):
    with pytest.raises(InvalidInputError, match="JSON"):
        corpus("a.json", form.format("1" * 5_000))


def test_endless_nesting_is_refused_at_once():
    with pytest.raises(InvalidInputError, match=r"item 1: .*nested too deeply"):
        corpus("a.json", "[" * 1_000_000)


@pytest.mark.parametrize("empty", ["", " \n", None])
def test_a_row_with_an_empty_text_is_left_out_and_keeps_its_number(empty):
    documents, report = corpus("a.json", json.dumps([{"text": empty, "tags": "a"}, {"text": "b"}]))
    assert [found.id for found in documents] == ["2"]
    assert report.skipped == ["item 1: its text is empty"]


def test_a_gzipped_table_is_read_within_the_limit():
    packed = gzip.compress(as_csv([["text", "tags"], *[["još " * 999, "a, b"]] * 50]).encode())
    assert [found.keyphrases for found in corpus("a.CSV.gz", packed)[0]] == [("a", "b")] * 50
    with pytest.raises(TooLargeError, match="unpacks"):
        corpus("a.csv.gz", packed, most_bytes=10_000)
    with pytest.raises(InvalidInputError, match="not really gzip"):
        corpus("a.jsonl.gz", packed[:-20])


def export(*items, prolog=""):
    spaces = 'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    spaces += 'xmlns:wp="http://wordpress.org/export/1.1/"'
    channel = f"<channel><title>Portal</title>{''.join(items)}</channel>"
    return f'\n<?xml version="1.0" encoding="UTF-8"?>{prolog}<rss {spaces}>{channel}</rss>'


def item(number, content, kind="post", status="publish"):
    return f"""<item><title>Suša</title><content:encoded><![CDATA[{content}]]></content:encoded>
    <wp:post_id>{number}</wp:post_id><wp:post_date>2021-03-05 09:00:00</wp:post_date>
    <wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type>
    <category domain="category">Vijesti</category>
    <category domain="post_tag"><![CDATA[AT&amp;T]]></category>
    <category domain="post_tag">Krleža, Miroslav</category>
    <wp:comment><wp:comment_content>Komentar</wp:comment_content></wp:comment></item>"""


def test_a_wordpress_export_gives_its_published_posts():
    others = item(2, "b", status="draft"), item(3, "c", "page"), item(4, "", "attachment")
    (found,), report = corpus("a.xml", export(item(1, "<p>Još\x0bmalo</p>"), *others))
    assert (found.id, found.title, found.text) == ("1", "Suša", "<p>Još malo</p>")
    assert (found.keyphrases, found.date) == (
        ("AT&T", "Krleža, Miroslav"),
        datetime.date(2021, 3, 5),
    )
    assert [fault[:6] for fault in report.skipped + report.warnings] == [
        "item 2",
        "item 3",
        "item 4",
    ]


def test_an_export_is_read_whole_across_chunks_and_its_categories_can_be_the_tags():
    content = export(*(item(number, "još " * 500) for number in range(900)))
    documents, _ = corpus("a.xml", content, keyphrases_column="category")
    assert [(found.id, found.keyphrases) for found in documents] == [
        (str(number), ("Vijesti",)) for number in range(900)
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (export(item(1, "a"), prolog='<!DOCTYPE rss [<!ENTITY a "b">]>'), "defines XML entities"),
        (export(item(1, "a"))[:-30], "not valid XML .*line"),
        (export("<item><title>a</title></item>"), "not a WordPress export"),
        ("<knjige><knjiga/></knjige>", "not a WordPress export"),
    ],
    ids=range(4),
)
def test_other_xml_is_refused(content, message):
    with pytest.raises(InvalidInputError, match=message):
        corpus("a.xml", content)


def test_a_rest_dump_gives_posts_and_only_named_tags():
    post = {"title": {"rendered": "Suša"}, "content": {"rendered": "<p>a</p>"}, "tags": [5, 9]}
    terms = [[{"taxonomy": "category", "name": "Vijesti"}], [{"taxonomy": "post_tag", "name": "b"}]]
    posts = [post | {"date": "2021-03-05T09:00:00"}, post | {"_embedded": {"wp:term": terms}}]
    documents, report = corpus("a.json", json.dumps([*posts, post | {"status": "draft"}]))
    assert [
        (found.title, found.text, found.keyphrases, str(found.date)) for found in documents
    ] == [
        ("Suša", "<p>a</p>", (), "2021-03-05"),
        ("Suša", "<p>a</p>", ("b",), "None"),
    ]
    assert report.warnings == ["item 1: its tags are only numeric ids, and were left out"]
    assert report.skipped[0].startswith("item 3: it is not a published post")
