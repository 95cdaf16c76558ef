import io
from concurrent.futures import ThreadPoolExecutor

import docx
import matplotlib
import pytest
from matplotlib.figure import Figure
from tests.documents.files import as_zip
from tests.samples import ARTICLE

from kljuc import InvalidInputError, TooLargeError
from kljuc.documents.corpus import CorpusFile
from kljuc.documents.single import read_document

LINE = "Državni proračun čeka izmjene."
PAGE = f"""<!doctype html><html><body><nav><a href="/">Izbornik</a></nav><script>var x</script>
<article><p>{ARTICLE}</p><p>{LINE}</p></article>
<footer>Sva prava pridržana</footer></body></html>"""


def as_pdf(text, rotation=0):
    figure, data = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, text, rotation=rotation)
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(data, format="pdf")
    return data.getvalue()


def as_docx(text):
    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph("Uvod")
    document.add_table(1, 1).cell(0, 0).text = text
    document.save(data)
    return data.getvalue()


def read(name, content, limit=10_000):
    return read_document(io.BytesIO(content), name, limit).text


FILES = {"a.html": PAGE.encode("cp1250"), "b.pdf": as_pdf(LINE), "c.DOCX": as_docx(LINE)}


@pytest.mark.parametrize("name", FILES)
def test_the_main_text_is_read(name):
    text = read(name, FILES[name])
    assert LINE in text
    assert not any(noise in text for noise in ("Izbornik", "var x", "Sva prava"))


def test_such_files_are_read_inside_a_corpus_too():
    assert [LINE in own.text for own in CorpusFile(io.BytesIO(as_zip(FILES)), "a.zip")] == [
        True
    ] * 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", as_pdf(""), "a.pdf: it has no text; if it is a scan"),
        ("a.pdf", b"%PDF-1.4 junk", "a.pdf: it is damaged"),
        ("a.docx", b"junk", "a.docx: it is damaged"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.png: it is not a text file"),
    ],
    ids=range(4),
)
def test_a_file_without_text_says_why(name, content, message):
    with pytest.raises(InvalidInputError, match=message):
        read(name, content)


@pytest.mark.parametrize("name", FILES)
def test_a_text_past_the_limit_is_refused(name):
    with pytest.raises(TooLargeError):
        read(name, FILES[name], 10)


def test_a_hyphen_at_the_end_of_a_line_of_a_pdf_is_kept():
    assert read("a.pdf", as_pdf("Državni prora-\nčun čeka HDZ-\nove izmjene.")).split("\n") == [
        "Državni prora-",
        "čun čeka HDZ-",
        "ove izmjene.",
    ]


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
def test_a_turned_page_keeps_its_lines_in_order(drawn, shown):
    text = "Prvi red teksta\ndrugi red\ntreći i zadnji red"
    turned = as_pdf(text, drawn).replace(b"/Type /Page ", b"/Type /Page /Rotate %d " % shown)
    assert b"/Rotate" in turned
    assert read("a.pdf", turned) == text


def test_a_locked_pdf_says_so():
    owner, user = b"11" * 32, b"22" * 32
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%b> /U <%b> >>" % (owner, user)
    locked = as_pdf(LINE).replace(b"/Root", lock + b" /Root")
    with pytest.raises(InvalidInputError, match="locked with a password"):
        read("a.pdf", locked)


def test_pdfs_are_read_in_many_threads_even_after_one_was_cut_short():
    with pytest.raises(TooLargeError):
        read("b.pdf", FILES["b.pdf"], 10)
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: read("b.pdf", FILES["b.pdf"]), range(200))) == {LINE}
