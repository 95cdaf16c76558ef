"""The paragraphs that a reader sees in a DOCX, ODT or RTF file."""

import re
from collections.abc import Callable, Iterable
from typing import IO, Any
from zipfile import ZipFile

from lxml import etree

from kljuc.documents.markup import MOST_MARKUP, read_markup
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.support.zips import open_zip

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_WORD_MARKS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_HIDES = 'w:rPr/w:vanish[not(@w:val="0" or @w:val="false" or @w:val="off")]'
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODF_MARKS = {"line-break": "\n", "tab": "\t", "s": " "}
_ODF_UNSEEN = ("annotation", "tracked-changes", "note-citation", "desc", "binary-data")
# Hidden or deleted text, to where that is switched off or its group ends.
_RTF_UNSEEN = re.compile(r"(?<!\\)\\(v|deleted)(?![a-z0])[^{}]*?(?=\\\1[0]|\\plain|[{}]|\Z)")
_LONGEST_FONT = 500  # characters of an entry in an RTF file's font table


def _docx(file: IO[bytes]) -> Iterable[str]:
    import docx

    _package(file).close()
    document = docx.Document(file)
    body = document.element.body
    # A text box is stored twice, the second time for older programs.
    etree.strip_elements(body, _FALLBACK, f"{_WORD}del", f"{_WORD}moveFrom")
    hidden_styles = set(document.styles.element.xpath(f"w:style[{_HIDES}]/@w:styleId"))
    for paragraph in list(body.iter(f"{_WORD}p")) if hidden_styles else ():
        if paragraph.style in hidden_styles:
            paragraph.clear()
    styled = body.xpath(".//w:r[w:rPr/w:rStyle]") if hidden_styles else ()
    for run in [*body.xpath(f".//w:r[{_HIDES}]"), *(r for r in styled if r.style in hidden_styles)]:
        run.clear()
    marks = {f"{_WORD}{name}": mark for name, mark in _WORD_MARKS.items()}

    def text_of(paragraph: Any) -> str:
        parts = paragraph.iter(f"{_WORD}t", *marks)
        in_runs = (part for part in parts if part.getparent().tag == f"{_WORD}r")
        return "".join(marks.get(part.tag) or part.text or "" for part in in_runs)

    return _each_once(body.iter(f"{_WORD}p"), text_of)


def _odt(file: IO[bytes]) -> Iterable[str]:
    with _package(file) as archive:
        parser = etree.XMLParser(resolve_entities=False)
        root = etree.fromstring(archive.read("content.xml"), parser)
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _ODF_UNSEEN), with_tail=False)
    for name, mark in _ODF_MARKS.items():
        for element in root.iter(f"{_ODF}{name}"):
            element.text = mark
    return _each_once(root.iter(f"{_ODF}p", f"{_ODF}h"), lambda found: "".join(found.itertext()))


def _rtf(file: IO[bytes]) -> Iterable[str]:
    from striprtf.striprtf import font_table_group, rtf_to_text

    markup = read_markup(file).decode("latin-1")
    if not markup.lstrip("\xef\xbb\xbf \r\n").startswith("{\\rtf"):
        raise ValueError("no RTF header")
    # Some programs write bytes of the code page as they are; striprtf decodes only escaped ones.
    markup = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", markup[markup.find("{") :])
    # Its patterns for links and fonts match to the end of a line, which is slow and loses text.
    markup = re.sub(r"(?i)(?<=\\fldinst)\{", "\n{", markup)
    markup = _RTF_UNSEEN.sub("", markup)
    if fonts := font_table_group(markup):  # type: ignore[no-untyped-call]
        if max(map(len, fonts.split(";"))) > _LONGEST_FONT:
            raise InvalidInputError("its font table is damaged, or embeds fonts; save it as DOCX")
        markup = markup.replace(fonts, fonts.replace(";", ";\n"), 1)
    text: str = rtf_to_text(markup, "cp1250", "replace")
    # An emoji is written as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")


def _package(file: IO[bytes]) -> ZipFile:
    """A zip file whose XML, and whose pictures, are within their limits."""
    archive = open_zip(file, 10 * MOST_MARKUP)
    parts = (member for member in archive.infolist() if member.filename.endswith(".xml"))
    if sum(part.file_size for part in parts) > MOST_MARKUP:
        raise TooLargeError(f"it unpacks to more than {MOST_MARKUP:,} bytes of markup")
    return archive


def _each_once(paragraphs: Iterable[Any], text_of: Callable[[Any], str]) -> list[str]:
    """A paragraph inside another, as in a text box, comes after it and not within it."""
    texts = []
    for paragraph in reversed(list(paragraphs)):
        texts.append(text_of(paragraph))
        paragraph.clear(keep_tail=True)
    return texts[::-1]


PARAGRAPHS: dict[str, Callable[[IO[bytes]], Iterable[str]]] = {
    "DOCX": _docx,
    "ODT": _odt,
    "RTF": _rtf,
}
