"""The step that every tagger starts with: from a title and a text to clean tokens."""

from typing import NamedTuple

from kljuc.croatian.word_lists import read_words
from kljuc.kernels.hashing import code_points, word_index
from kljuc.text.cleaning import CleanText, clean
from kljuc.text.tokenizer import Spelling, Tokens, tokenize

_ABBREVIATIONS = word_index(read_words("abbreviations.txt"))
# Blank lines, which no wrapped line or hyphenated word can cross.
_AFTER_TITLE = "\n\n\n"


class TokenizedText(NamedTuple):
    """A title and a text as one run of tokens. See `TaggedText` for the fields."""

    clean: CleanText
    text_start: int
    title_tokens: int
    spelling: Spelling
    tokens: Tokens


def tokenize_text(text: str, title: str = "", *, lines: bool = False) -> TokenizedText:
    """With `lines`, each line is one sentence."""
    heading = title + _AFTER_TITLE if title else ""
    cleaned = clean(heading + text, join_lines=not lines)
    heading_end = len(clean(heading).text if cleaned.changed else heading)
    title_tokens, spelling, tokens = tokenize(
        code_points(cleaned.text), heading_end, bool(lines), _ABBREVIATIONS
    )
    return TokenizedText(cleaned, len(heading), title_tokens, spelling, tokens)
