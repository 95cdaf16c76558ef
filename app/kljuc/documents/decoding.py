"""Bytes to text."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import chardet

from kljuc.errors import InvalidInputError

_UNICODE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32".split()
_ENCODINGS = [*_UNICODE, "cp1250", "iso8859-2", "cp852", "cp1251"]
_FAMILIES = ("utf-8", "utf-16", "utf-32", "ascii", "cp", "iso8859", "koi8", "mac")
_EXAMINED = 8_000_000  # bytes
_ADVICE = "save it as UTF-8, or name its encoding"
# chardet rules UTF-8 out at one bad byte, but no text in a code page spells these letters so.
_UTF8_LETTERS = [letter.encode() for letter in "čćđšžаеи"]
_STRAYS_AS_CP1250 = "kljuc-strays-as-cp1250"


class NotTextError(InvalidInputError):
    """A file that was to be text is binary."""


@contextmanager
def decoded(file: IO[bytes], encoding: str | None = None) -> Iterator[IO[str]]:
    """The file from its start, with its line ends as they are. In UTF-8, a byte that does not
    fit is read as Windows-1250, which is what a row added by another program is in."""
    name = codec_name(encoding or _guess(_head(file)))
    file.seek(0)
    codec = ("utf-8-sig", _STRAYS_AS_CP1250) if name == "utf-8" else (name, "strict")
    text = io.TextIOWrapper(file, *codec, newline="")
    try:
        yield text
    except UnicodeError as error:
        raise InvalidInputError(f"part of it is not {name} text; {_ADVICE}") from error
    finally:
        if not file.closed:
            text.detach()


def codec_name(encoding: str) -> str:
    """Python's name for a character encoding. Its other codecs, such as `punycode`, are refused."""
    try:
        name = codecs.lookup(encoding).name.removesuffix("-sig")
    except LookupError, ValueError:
        name = ""
    if not name.startswith(_FAMILIES):
        examples = "utf-8, utf-16, windows-1250, iso-8859-2 or cp852"
        raise InvalidInputError(f"the encoding {encoding[:30]!r} is not known; try {examples}")
    return name


def declared_encoding(file: IO[bytes]) -> str | None:
    """The code page that an HTML or XML file declares, unless it was saved again as UTF-8."""
    if _is_utf8(head := _head(file)):
        return None
    found = chardet.detect(head, prefer_superset=True)
    declared = found["encoding"] if found["mime_type"] in ("text/html", "text/xml") else None
    return None if not declared or declared.lower().startswith("utf") else declared


def _head(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(_EXAMINED)


def _is_utf8(head: bytes) -> bool:
    return b"\0" not in head and any(letter in head for letter in _UTF8_LETTERS)


def _guess(head: bytes) -> str:
    if _is_utf8(head):
        return "utf-8"
    guesses = chardet.detect_all(
        head, max_bytes=_EXAMINED, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )
    best = guesses[0]["confidence"]
    names = [found["encoding"] for found in guesses if found["confidence"] == best]
    if names[0] is None:
        raise NotTextError("it is not a text file")
    if len({head.decode(str(name), "replace") for name in names}) > 1:
        raise InvalidInputError(f"it could be in {names[0]} or in {names[1]}; {_ADVICE}")
    return "utf-8" if head.isascii() and b"\0" not in head else names[0]


def _as_cp1250(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1250", "replace"), error.end


codecs.register_error(_STRAYS_AS_CP1250, _as_cp1250)
