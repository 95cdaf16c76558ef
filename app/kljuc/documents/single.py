"""A file that is one document."""

from pathlib import PurePath
from typing import IO

from kljuc.documents.decoding import decoded

SUFFIXES = (".txt",)


def read_text(file: IO[bytes], name: PurePath, most_characters: int) -> str:
    """Reads one character past the limit at most, which is enough for it to be refused."""
    with decoded(file) as text:
        return text.read(most_characters + 1)
