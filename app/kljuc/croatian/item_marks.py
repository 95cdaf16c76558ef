"""The marks that number a law's paragraphs and a list's items."""

from kljuc.kernels.jit import inner
from kljuc.text.lines import Break
from kljuc.text.tokenizer import Shape, Spelling, Tokens

_CLOSING_BRACKET = ord(")")
_MOST_TOKENS, _MOST_CHARACTERS = 3, 3


@inner
def follows_item_mark(tokens: Tokens, spelling: Spelling, token: int) -> bool:
    """Whether its sentence has nothing before it but a bullet, or a mark like `(2)` or `b)`. Its
    capital is then the sentence's."""
    if tokens.before[token] != Break.NONE or tokens.shape[token - 1] != Shape.MARK:
        return False
    bracketed = spelling.letters[tokens.start[token - 1]] == _CLOSING_BRACKET
    for mark in range(token - 1, max(token - 1 - (_MOST_TOKENS if bracketed else 1), -1), -1):
        if tokens.end[mark] - tokens.start[mark] > _MOST_CHARACTERS:
            return False
        if tokens.before[mark] != Break.NONE:
            return True
    return False
