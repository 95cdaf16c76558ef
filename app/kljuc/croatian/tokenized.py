"""The step that every tagger starts with: from a title and a text to the tokens worth reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kljuc.croatian.paratext import find_paratext
from kljuc.croatian.word_lists import read_words
from kljuc.kernels.hashing import code_points, word_index
from kljuc.kernels.jit import Ints
from kljuc.text.cleaning import clean
from kljuc.text.cyrillic import has_cyrillic, to_latin
from kljuc.text.languages import foreign_passages
from kljuc.text.markup import strip_markup
from kljuc.text.rewriting import Rewritten
from kljuc.text.skipping import Skip, as_sent, without
from kljuc.text.tokenizer import Spelling, Tokens, tokenize

# What to read: the body alone; all but markup; or every character, with each line one sentence.
Extent = Literal["body", "whole", "lines"]

_ABBREVIATIONS = word_index(read_words("abbreviations.txt"))
# Blank lines, which no wrapped line or hyphenated word can cross.
_AFTER_TITLE = "\n\n\n"


@dataclass(frozen=True)
class TokenizedText:
    """A title and a text as one run of tokens."""

    clean: Rewritten  # in Latin letters and without markup; the tokens' offsets are into this
    cyrillic: bool  # whether `clean.source` is the same text with some Cyrillic in it
    text_start: int  # where the text begins, after the title, in the characters as sent
    title_tokens: int
    spelling: Spelling
    tokens: Tokens
    skipped: list[Skip]  # with offsets into the characters as sent
    keywords: list[str]  # those that the text lists for itself


def tokenize_text(text: str, title: str = "", extent: Extent = "body") -> TokenizedText:
    heading, by_line = title + _AFTER_TITLE if title else "", extent == "lines"
    sent = Rewritten(heading + text)
    plain, boxes = (sent, []) if by_line else strip_markup(sent, len(heading))
    cleaned = clean(plain, join_lines=not by_line)
    if cyrillic := has_cyrillic(cleaned.text):
        cleaned = to_latin(cleaned)
    body = cleaned.position(len(title)) + len(_AFTER_TITLE) if title else 0
    spelling, tokens = tokenize(code_points(cleaned.text), by_line, _ABBREVIATIONS)

    skips: list[Skip] = []
    keywords: list[str] = []
    if extent == "body":
        paratext, keywords = find_paratext(cleaned.text, body)
        boxes = [
            Skip(cleaned.position(start), cleaned.position(end), why) for start, end, why in boxes
        ]
        if skips := foreign_passages(tokens, spelling) + boxes + paratext:
            tokens, skips = without(tokens, skips, body)
    title_tokens = int(tokens.start.searchsorted(body)) if title else 0
    return TokenizedText(
        cleaned,
        cyrillic,
        len(heading),
        title_tokens,
        spelling,
        tokens,
        as_sent(skips, cleaned),
        keywords,
    )


def tokenize_lines(phrases: Sequence[str]) -> tuple[TokenizedText, Ints]:
    """The phrases as the sentences of one text, and the bounds of each one's tokens."""
    lines = [" ".join(phrase.split()) for phrase in phrases]
    text = tokenize_text("\n".join(lines), extent="lines")
    starts, _ = text.clean.original_span(text.tokens.start, text.tokens.end)
    return text, np.searchsorted(starts, np.cumsum([0, *(len(line) + 1 for line in lines)]))
