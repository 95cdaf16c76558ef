"""The kinds of file that are one document, and how each is recognised."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import IO
from zipfile import BadZipFile, ZipFile

from kljuc.errors import InvalidInputError

SUFFIXES = {
    **dict.fromkeys((".txt", ".md", ".markdown"), "text"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "HTML"),
    **dict.fromkeys((".mhtml", ".mht"), "MHTML"),
    ".pdf": "PDF",
    ".docx": "DOCX",
    ".odt": "ODT",
    ".rtf": "RTF",
}
ACCEPTED = "plain text, Markdown, HTML, MHTML, PDF, DOCX, ODT or RTF"

_HEAD = 4096  # bytes
_BEGINNINGS = {
    "PDF": rb"%PDF-\d",
    "RTF": rb"\{\\rtf",
    "HTML": rb"(?is)(?>\s*(?:<\?xml.*?\?>|<!--.*?-->))*\s*"
    rb"<(?:!doctype\s+html|html|head|body|meta|title)[\s>]",
    "MHTML": rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related",
}
_XML = rb"<\?xml|<rss[\s>]|<\w+:\w+\s+xmlns"


def kind_of(file: IO[bytes], name: str) -> str:
    """Its content decides, since names are often missing or wrong; then its name; else text."""
    if kind := kind_by_content(file) or SUFFIXES.get(PurePath(name).suffix.lower()):
        return kind
    if re.match(_XML, head_of(file)):
        raise InvalidInputError(
            f"it is XML, and a document is {ACCEPTED}; "
            "a WordPress export is a corpus, whose name ends in .xml"
        )
    return "text"


def kind_by_content(file: IO[bytes]) -> str | None:
    """The kind that a file's first bytes show. Plain text shows none."""
    head = head_of(file)
    if not head.startswith(b"PK\x03\x04"):
        return next((kind for kind, start in _BEGINNINGS.items() if re.match(start, head)), None)
    with suppress(BadZipFile, NotImplementedError, ValueError), ZipFile(file) as archive:
        if any(name.startswith("word/") for name in archive.namelist()):
            return "DOCX"
    return "ODT" if b"application/vnd.oasis.opendocument.text" in head else None


def head_of(file: IO[bytes]) -> bytes:
    """Without a byte-order mark or leading space, and with UTF-16 narrowed to ASCII."""
    file.seek(0)
    return file.read(_HEAD).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").lstrip()
