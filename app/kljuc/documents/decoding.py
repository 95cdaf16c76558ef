"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

import chardet

from kljuc.errors import InvalidInputError

Warn = Callable[[str, str], None]  # is given a place and a cause

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "iso8859-2", "cp852")
_FAMILIES = ("utf-8", "utf-16", "utf-32", "ascii", "cp", "iso8859", "koi8", "mac")
_EXAMINED = 8_000_000  # bytes
_SAMPLED = 100_000  # bytes
# In UTF-8, these are pairs of bytes that no text in a code page has.
_TELLTALES = "čćđšžČĆĐŠŽ–„“”аеи"
_IN_A_WORD = r"(?<=[A-Za-z])[čćđšž]|[čćđšžČĆĐŠŽ](?=[a-z]|[A-Z]{2})"
_STRAYS_AS_CP1250 = "kljuc-strays-as-cp1250"


class NotTextError(InvalidInputError):
    """A file that was to be text is binary."""


@contextmanager
def decoded(
    file: IO[bytes], encoding: str | None = None, warn: Warn | None = None
) -> Iterator[IO[str]]:
    """The file from its start, with its line ends as they are.

    A given encoding must fit every byte. In a file that is guessed to be UTF-8, other bytes are
    read as Windows-1250, and `warn` is told of the first.
    """
    file.seek(0)
    head = file.read(_EXAMINED)
    name = codec_name(encoding or _guess(head))
    if encoding and not name.startswith(("utf-16", "utf-32")):
        _guess(head[:_SAMPLED])  # a code page would also decode a binary file
    lenient = name == "utf-8" and not encoding
    file.seek(0)
    text = io.TextIOWrapper(
        file,
        "utf-8-sig" if name == "utf-8" else name,
        _STRAYS_AS_CP1250 if lenient else "strict",
        newline="",
    )
    try:
        yield text
    except UnicodeError as error:
        raise InvalidInputError(
            f"line {_first_bad_line(file, name) or 1}: it is not {name} text; "
            "save it as UTF-8, or name its encoding"
        ) from error
    finally:
        if not file.closed:
            text.detach()
    if lenient and warn and (line := _first_bad_line(file, name)):
        warn(f"line {line}", "bytes that are not UTF-8 begin here, and were read as Windows-1250")


def codec_name(encoding: str) -> str:
    """Python's name for a character encoding. Its other codecs, such as `punycode`, are refused."""
    try:
        name = codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError):
        name = ""
    if not name.startswith(_FAMILIES):
        examples = "utf-8, utf-16, windows-1250, iso-8859-2 or cp852"
        raise InvalidInputError(f"the encoding {encoding[:30]!r} is not known; try {examples}")
    return name


def declared_encoding(file: IO[bytes]) -> str | None:
    """The code page that an HTML or XML file declares, unless the file is plainly UTF-8."""
    file.seek(0)
    head = file.read(_EXAMINED)
    if _has_utf8(head):
        return None
    found = chardet.detect(head, prefer_superset=True)
    declared = found["encoding"] if found["mime_type"] in ("text/html", "text/xml") else None
    return None if not declared or declared.lower().startswith("utf") else declared


def file_name(raw: bytes) -> str:
    """A name that is stored with no encoding: by macOS in UTF-8, and by Windows in a code page."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode(_likeliest_code_page(raw, "cp852"), "replace")


def _guess(head: bytes) -> str:
    guess = chardet.detect(
        head,
        max_bytes=_EXAMINED,
        include_encodings=_UNICODE + _CODE_PAGES,
        no_match_encoding="utf-8",
    )["encoding"]
    if guess is None:
        raise NotTextError("it is not a text file")
    if guess.lower().startswith("utf"):
        return guess
    return "utf-8" if head.isascii() or _has_utf8(head) else _likeliest_code_page(head, guess)


def _has_utf8(data: bytes) -> bool:
    return any(character.encode() in data for character in _TELLTALES)


def _likeliest_code_page(data: bytes, default: str) -> str:
    """The one that spells the most Croatian letters. On a short text, chardet may pick Polish."""
    start = len(data) - len(data.lstrip(bytes(range(128))))
    sample = data[max(start - 2, 0) : start + _SAMPLED]
    return max(
        (default, *_CODE_PAGES),
        key=lambda name: len(re.findall(_IN_A_WORD, sample.decode(name, "replace"))),
    )


def _first_bad_line(file: IO[bytes], encoding: str) -> int | None:
    """The number of the first line that does not decode, of those that have been read."""
    left, line, decoder = file.tell(), 1, codecs.getincrementaldecoder(encoding)()
    file.seek(0)
    try:
        while chunk := file.read(min(left, _SAMPLED)):
            line, left = line + decoder.decode(chunk).count("\n"), left - len(chunk)
        decoder.decode(b"", final=not file.read(1))
    except UnicodeDecodeError as error:
        return line + error.object[: error.start].decode(encoding, "ignore").count("\n")
    except UnicodeError:  # UTF-16 with no byte-order mark
        return 1
    return None


def _as_cp1250(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1250", "replace"), error.end


codecs.register_error(_STRAYS_AS_CP1250, _as_cp1250)
