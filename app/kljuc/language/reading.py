"""The step that every tagger starts with: from a title and a text to clean tokens."""

from typing import NamedTuple

from kljuc.arrays.hashing import code_points
from kljuc.language.cleaning import CleanText, clean
from kljuc.language.tokens import Spelling, Tokens, tokenize

# Blank lines, which no wrapped line or hyphenated word can cross.
_AFTER_TITLE = "\n\n\n"


class Reading(NamedTuple):
    """The first fields of `TaggedText`."""

    clean: CleanText
    text_start: int
    title_tokens: int
    spelling: Spelling
    tokens: Tokens


def read(text: str, title: str = "", *, lines: bool = False) -> Reading:
    heading = title + _AFTER_TITLE if title else ""
    cleaned = clean(heading + text, join_lines=not lines)
    heading_end = len(clean(heading).text if cleaned.changed else heading)
    title_tokens, spelling, tokens = tokenize(code_points(cleaned.text), heading_end, bool(lines))
    return Reading(cleaned, len(heading), title_tokens, spelling, tokens)
