"""Serbian Cyrillic to Latin letters and back."""

import re
from itertools import chain, repeat

import numpy as np

from kljuc.kernels.hashing import code_points
from kljuc.kernels.jit import Ints, kernel
from kljuc.text.rewriting import Rewritten

_CYRILLIC, _LATIN = "абвгдђежзијклмнопрстћуфхцчш", "abvgdđežzijklmnoprstćufhcčš"
_TO_LATIN = str.maketrans(_CYRILLIC + _CYRILLIC.upper(), _LATIN + _LATIN.upper())
_TO_CYRILLIC = {latin: cyrillic for cyrillic, latin in _TO_LATIN.items()}
_DIGRAPHS = {"љ": "lj", "њ": "nj", "џ": "dž"}
_LETTERS = {digraph: letter for letter, digraph in _DIGRAPHS.items()}
_FIRST, _LAST = 0x400, 0x4FF

_LETTER = re.compile("[\u0400-\u04ff]")
_ONE_LETTER = re.compile("[љњџ]", re.IGNORECASE)
_TWO_LETTERS = re.compile("lj|nj|dž", re.IGNORECASE)
_ONE_OR_TWO = re.compile("[љњџ]|лј|нј|дж", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def has_cyrillic(text: str) -> bool:
    return _has_cyrillic(code_points(text))


@kernel
def _has_cyrillic(points: Ints) -> bool:
    found = False
    for point in points:
        found |= (point >= _FIRST) & (point <= _LAST)
    return found


def to_latin(written: Rewritten) -> Rewritten:
    """The text in Latin letters, with `written` as its source. Letters that Serbian lacks stay."""
    spelt = written.rewrite(
        (*letter.span(), _digraph(letter)) for letter in _ONE_LETTER.finditer(written.text)
    )
    text = spelt.text.translate(_TO_LATIN)
    return Rewritten(text, written) if spelt is written else spelt._replace(text=text)


def _digraph(letter: re.Match[str]) -> str:
    """`Љ` is `Lj` in *Љубав*, and `LJ` in *ЉУБАВ*."""
    digraph, text, place = _DIGRAPHS[letter[0].lower()], letter.string, letter.start()
    if letter[0].islower():
        return digraph
    neighbours = text[max(place - 1, 0) : place] + text[place + 1 : place + 2]
    return digraph.upper() if neighbours.isupper() else digraph.title()


def in_alphabet_of(phrase: str, latin: Rewritten, start: int, end: int) -> str:
    """The phrase with each word in the alphabet that it had at a mention, before `to_latin`."""
    assert latin.source is not None
    (start,), (end,) = latin.source_span(np.array([start]), np.array([end]))
    written = _WORD.findall(latin.source.text, start, end) or [""]
    models = chain(written, repeat(written[-1]))
    return _WORD.sub(lambda word: _spelt_like(word[0], next(models)), phrase)


def _spelt_like(word: str, model: str) -> str:
    if 2 * len(_LETTER.findall(model)) <= sum(map(str.isalpha, model)):
        return word
    # The model tells whether `nj` is one letter, as in *коњ*, or two, as in *инјекција*.
    spellings = iter(_ONE_OR_TWO.findall(model))

    def joined(digraph: re.Match[str]) -> str:
        if len(next(spellings, "")) == 2:
            return digraph[0]
        letter = _LETTERS[digraph[0].lower()]
        return letter.upper() if digraph[0][0].isupper() else letter

    return _TWO_LETTERS.sub(joined, word).translate(_TO_CYRILLIC)
