"""The limit on a document's markup, which is parsed whole before its text can be counted."""

from typing import IO

from kljuc.errors import TooLargeError

MOST_MARKUP = 32_000_000  # bytes


def read_markup(file: IO[bytes]) -> bytes:
    file.seek(0)
    if len(markup := file.read(MOST_MARKUP + 1)) > MOST_MARKUP:
        raise TooLargeError(f"it has more than {MOST_MARKUP:,} bytes of markup")
    return markup
