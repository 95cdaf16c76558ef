"""What each kind of single document gives."""

import io
import quopri
import unicodedata

import docx
import matplotlib
import pytest
from docx.enum.style import WD_STYLE_TYPE
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from tests.documents.files import as_odf, document, rezipped
from tests.documents.test_single import LINE, as_docx
from tests.samples import ARTICLE, TITLE

from kljuc import InvalidInputError

LEAD = "Vozači će od utorka plaćati manje"
PARAGRAPHS = ARTICLE.split("\n\n")
BODY = f'<div class="article-body"><p>{"</p><p>".join(PARAGRAPHS)}</p></div>'
PAGE = f"<!DOCTYPE html>\n<html><body><nav>Izbornik</nav><p>{LINE}</p></body></html>"
MHTML = (
    b"From: <Saved by a browser>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n"
    b'\tboundary="x"\r\n\r\n--x\r\nContent-Type: text/html; charset=windows-1250\r\n'
    b"Content-Transfer-Encoding: quoted-printable\r\n\r\n%b\r\n--x--\r\n"
) % quopri.encodestring(PAGE.replace("<nav>Izbornik</nav>", "").encode("cp1250"))
XHTML = f'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><p>{LINE}</p></html>'
RTF = rb"{\rtf1\ansi\ansicpg1250{\fonttbl{\f0 Arial;}}\f0 Dr\'9eavni prora\u269?un %beka izmjene.}"


def as_pdf(*pages, scanned=False):
    data = io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(data) as file:
        for text in pages:
            figure = Figure()
            if scanned:
                figure.add_axes((0, 0, 1, 1), frame_on=False, xticks=[], yticks=[]).imshow([[0, 1]])
            figure.text(0.1, 0.5, text, size=5)
            file.savefig(figure)
    return data.getvalue()


KINDS = {
    "a.rtf": RTF % b"\xe8",
    "a.mht": MHTML,
    "a.xhtml": XHTML,
    "a.html": PAGE.replace("<nav>Izbornik</nav>", "").encode("utf-16"),
    "a.odt": as_odf("text", f"<text:p>{LINE}</text:p>"),
    "a.pdf": as_pdf(LINE),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_document_is_read_whatever_its_name(kind):
    assert {document(name, KINDS[kind]).text for name in (kind, "-", "a.doc", "a.txt")} == {LINE}


def test_a_docx_is_known_without_its_name():
    assert document("a", as_docx(LINE)).text == f"Uvod\n\n{LINE}"


@pytest.mark.parametrize("text", ["<p>Ulomak</p>", "Naslov: more\nAutor: Ana", "# Naslov\n\na < b"])
def test_a_fragment_of_markup_stays_as_it_was_sent(text):
    assert document("-", text).text == text


@pytest.mark.parametrize(
    "content", [b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), '<?xml version="1.0"?><a>b</a>']
)
def test_another_kind_is_refused_with_those_that_are_read(content):
    with pytest.raises(InvalidInputError, match=r"a\.doc: .*PDF, DOCX, ODT or RTF"):
        document("a.doc", content)


def test_the_text_between_an_rtfs_links_is_kept():
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul %s}}}'
    markup = rf"{{\rtf1 {link % 'Pula'} i {link % 'Split'}\par \u-10180?\u-8386?}}"
    assert document("a.rtf", markup).text == "Pula i Split\n\n🌾"


def test_an_odt_gives_what_a_reader_sees():
    comment = "<office:annotation><text:p>Bilješka</text:p></office:annotation>"
    body = f"<text:h>Naslov</text:h><text:p>Cijene{comment}<text:s/>goriva</text:p>"
    assert document("a.odt", as_odf("text", body)).text == "Naslov\n\nCijene goriva"


def test_a_docx_gives_what_a_reader_sees():
    source, data = docx.Document(), io.BytesIO()
    source.styles.add_style("Tajno", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = source.add_paragraph("Cijene")
    paragraph.add_run().add_break(docx.enum.text.WD_BREAK.PAGE)
    paragraph.add_run("goriva").font.hidden = False
    paragraph.add_run(" tajna").font.hidden = True
    paragraph.add_run(" tajna", "Tajno")
    paragraph.add_run("BOX")
    paragraph.add_run(" rastu.")
    source.save(data)
    box = b"<w:txbxContent><w:p><w:r><w:t>Okvir</w:t></w:r></w:p></w:txbxContent>"
    both = b"<mc:Choice>%b</mc:Choice><mc:Fallback>%b</mc:Fallback>" % (box, box)
    boxed = b"<mc:AlternateContent>%b</mc:AlternateContent>" % both
    content = rezipped(data.getvalue(), lambda _, part: part.replace(b"<w:t>BOX</w:t>", boxed))
    assert document("a.docx", content).text == "Cijene\ngoriva rastu.\n\nOkvir"


@pytest.mark.parametrize(
    "layout",
    [
        "<article><header><h1>{title}</h1><p class='lead'>{lead}</p></header>{body}</article>",
        "<h1><a href='/'>Naš dnevni portal</a></h1><h1>{title}</h1><h2>{lead}</h2>{body}",
        "<h1>Portal</h1><article><h2>{title}</h2><div>{lead}</div>{body}</article>",
        "<article><h1>{title}</h1><p><b>{lead}</b></p>{body}</article><h1>Najčitanije danas</h1>",
        "<div class='has-share'><main><h1>{title}</h1><a href='/a'>Podijeli članak s drugima</a>"
        "<figure>Crpka u Zagrebu jučer ujutro</figure><p>{lead}</p>{body}</main></div>",
    ],
    ids=range(5),
)
def test_a_pages_headline_is_its_title_and_its_lead_is_kept(layout):
    inside = layout.format(title=TITLE, lead=LEAD, body=BODY)
    found = document("a.html", f"<html><title>Portal</title><nav>Sport</nav>{inside}</html>")
    assert (found.title, found.text) == (TITLE, f"{LEAD}\n\n{ARTICLE}")


def test_decomposed_letters_do_not_repeat_a_paragraph():
    page = unicodedata.normalize("NFD", f"<html><h1>{TITLE}</h1><p>{LEAD}</p>{BODY}</html>")
    assert document("a.html", page).text == f"{LEAD}\n\n{ARTICLE}"


def test_a_sites_name_is_no_headline():
    found = document("a.html", f"<html><head><title>Portal</title></head>{BODY}</html>")
    assert (found.title, found.text) == ("", ARTICLE)


def test_a_form_feed_parts_the_pages_of_a_pdf():
    assert (
        document("a.pdf", as_pdf("Prvi red\ncijene", "goriva")).text == "Prvi red\ncijene\fgoriva"
    )


@pytest.mark.parametrize(
    "content",
    [
        as_pdf("Scanned with SkenerPlus", scanned=True),
        as_pdf("Skenirano 5. 3. 2021., str. 1", "", "Skenirano 5. 3. 2021., str. 3", scanned=True),
        as_pdf(*[ARTICLE[:150]] * 2, scanned=True),
        as_pdf(*["Scanned with SkenerPlus"] * 2),
    ],
    ids=range(4),
)
def test_a_scan_with_only_a_stamp_needs_ocr(content):
    with pytest.raises(InvalidInputError, match="run OCR"):
        document("a.pdf", content)


def test_a_scan_that_has_been_through_ocr_is_read():
    assert document("a.pdf", as_pdf(ARTICLE[:120], scanned=True)).text == ARTICLE[:120].strip()


@pytest.mark.parametrize(
    "unseen", [r"{\v tajna }", r"\v tajna \v0 ", r"{\deleted\revauth1 ukida }"]
)
def test_an_rtfs_hidden_and_deleted_text_is_not_read(unseen):
    assert (
        document("a.rtf", rf"{{\rtf1 Vlada {unseen}donosi zakon.}}").text == "Vlada donosi zakon."
    )
