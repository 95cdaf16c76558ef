"""Walk a text's lines, and tell a sentence from a name. Here every line ends in `\\n`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kljuc.croatian.word_lists import read_words

CAPITAL = "[A-ZÀ-ÞČĆĐŠŽ]"
YEAR = r"(?:1[5-9]|20)\d\d"

_LINE = re.compile(r"\S[^\n]*")
_AUXILIARY = re.compile(rf"(?<!\S)(?:{'|'.join(read_words('paratext/auxiliaries.txt'))})\b")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[a-zčćđšž]{2,}\b(?!\.\S|\. [a-z]{2,4}\.)")
_FULL_STOP = re.compile(r"[^\W\d]{2}[.!?…][\"”“»«')]*$")
_NAMES = re.compile(rf"(?:(?:{CAPITAL}[\w'-]*+\.?|[a-z]{{2,4}}\.|i\b)[ ,/|&]*+){{2,10}}")


class Line(NamedTuple):
    """A line that is not blank, without the spaces around it."""

    start: int
    end: int
    text: str


def lines_between(text: str, start: int, stop: int) -> Iterator[Line]:
    for match in _LINE.finditer(text, start, stop):
        words = match[0].rstrip()
        yield Line(match.start(), match.start() + len(words), words)


def has_auxiliary(line: str) -> bool:
    return _AUXILIARY.search(line) is not None


def ends_sentence(line: str) -> bool:
    return _FULL_STOP.search(line[-12:]) is not None


def is_prose(line: str) -> bool:
    """Whether it reads as a sentence or as part of one."""
    return has_auxiliary(line) or (ends_sentence(line) and len(_LOWER_CASE_WORD.findall(line)) > 1)


def is_names(line: str) -> bool:
    """Whether it holds only names, with their degrees."""
    return _NAMES.fullmatch(line) is not None and not ends_sentence(line)
