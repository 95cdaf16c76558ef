"""The step that every tagger starts with: from a title and a text to clean tokens."""

import re
from typing import NamedTuple

import numpy as np

from kljuc.language.cleaning import CleanText, clean
from kljuc.language.lines import Break, line_breaks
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
    if lines:
        breaks = [(line.end(), Break.PARAGRAPH) for line in re.finditer("[\r\n]+", cleaned.text)]
    else:
        breaks = list(line_breaks(cleaned.text))
    tokens, spelling = tokenize(cleaned.text, breaks)
    if lines:
        tokens.before[tokens.before == Break.SENTENCE] = Break.NONE
    tokens.before[:1] = Break.PARAGRAPH.value
    heading_end = len(clean(heading).text if cleaned.changed else heading)
    title_tokens = int(tokens.start.searchsorted(np.int32(heading_end)))
    return Reading(cleaned, len(heading), title_tokens, spelling, tokens)
