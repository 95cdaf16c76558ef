"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import chardet

from kljuc.errors import InvalidInputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "iso8859-2")
_EXAMINED = 8_000_000  # bytes


@contextmanager
def decoded(file: IO[bytes]) -> Iterator[IO[str]]:
    """The file from its start, with its line ends as they are."""
    file.seek(0)
    head = file.read(_EXAMINED)
    encoding = chardet.detect(
        head, max_bytes=_EXAMINED, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )["encoding"]
    if encoding is None:
        raise InvalidInputError("it is not a text file")
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        yield text
    except UnicodeDecodeError as error:
        raise InvalidInputError(f"part of it is not {encoding} text; save it as UTF-8") from error
    finally:
        if not file.closed:
            text.detach()
