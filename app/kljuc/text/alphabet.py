"""Characters: their classes, their lower case, and their spelling without diacritics."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from kljuc.kernels.hashing import EMPTY_KEY, mix, word_keys
from kljuc.kernels.jit import Ints, inner, step


class Char(IntEnum):
    LOWER = 0
    UPPER = 1
    DIGIT = 2
    SPACE = 3
    OTHER = 4


LETTERS = (Char.LOWER, Char.UPPER)
ALPHANUMERIC = (*LETTERS, Char.DIGIT)
VOWELS = tuple(map(ord, "aeiou"))
QUOTES = tuple(map(ord, "\"'„“”»«‘’"))
_WITHOUT_DIACRITICS = str.maketrans("čćšžđČĆŠŽĐ", "ccszdCCSZD")
FIRST_PICTURE = 0x2600
_FIRST_EMOJI, _LAST_EMOJI = 0x1F000, 0x1FAFF
_GREEK, _LATIN_AGAIN, _PUNCTUATION_END = 0x370, 0x1E00, 0x2C00
_D, _J = map(ord, "dj")


def plain(word: str) -> str:
    """The word as typed without diacritics, where đ may be either d or dj."""
    return without_diacritics(word).replace("dj", "d")


def folded(word: str) -> str:
    """In lower case and without diacritics."""
    return plain(word.lower())


def with_initial(word: str, *, capital: bool) -> str:
    return (word[0].upper() if capital else word[0].lower()) + word[1:]


def without_diacritics(text: str) -> str:
    return text if text.isascii() else text.translate(_WITHOUT_DIACRITICS)


def _tables() -> tuple[Ints, Ints, Ints]:
    # Alphabets and spaces end at U+3000; the last entry stands for everything after it.
    characters = np.arange(0x3002, dtype=np.int32).view("U1")
    classes = np.full(len(characters), Char.OTHER, np.uint8)
    classes[np.strings.isalpha(characters)] = Char.LOWER
    classes[np.strings.isupper(characters) & (classes == Char.LOWER)] = Char.UPPER
    classes[np.strings.isdecimal(characters)] = Char.DIGIT
    classes[np.strings.isspace(characters)] = classes[: ord(" ")] = Char.SPACE
    # A picture among the words changes nothing about them.
    classes[FIRST_PICTURE:0x27C0] = classes[0x2B00:0x2C00] = Char.SPACE
    lower = characters.copy()
    lower[classes == Char.UPPER] = np.strings.lower(characters[classes == Char.UPPER])
    bare = lower.view(np.int32).copy()
    for accented, letter in _WITHOUT_DIACRITICS.items():
        bare[bare == accented] = letter
    return classes, lower.view(np.int32), bare


_CLASSES, _LOWER, _BARE = _tables()


@step
def spell(points: Ints) -> tuple[Ints, Ints, Ints]:
    """For each character: its `Char`, its lower case, and that without diacritics."""
    chars = np.full(len(points), Char.OTHER.value, np.uint8)
    letters, bare = np.empty((2, len(points)), np.int32)
    for position, point in enumerate(points):
        if point < len(_CLASSES):
            chars[position] = _CLASSES[point]
            letters[position], bare[position] = _LOWER[point], _BARE[point]
        else:
            letters[position] = bare[position] = point
            if _FIRST_EMOJI <= point <= _LAST_EMOJI:
                chars[position] = Char.SPACE.value
    return chars, letters, bare


@inner
def in_other_alphabet(letters: Ints, start: int, end: int) -> bool:
    """Whether a word has a letter that is not Latin."""
    found = False
    for position in range(start, end):
        found |= _GREEK <= letters[position] < _LATIN_AGAIN or letters[position] >= _PUNCTUATION_END
    return found


def plain_keys(words: Iterable[str]) -> Ints:
    """The key of each word in lower case and without diacritics, as lemmas are keyed."""
    return word_keys(list(map(folded, words)))


@inner
def plain_key(bare: Ints, start: int, end: int) -> int:
    """The key of a word as `plain` spells it."""
    key = EMPTY_KEY
    for position in range(start, end):
        key = extend_plain(key, bare[position], bare[position - 1] if position > start else 0)
    return key


@inner
def extend_plain(key: int, letter: int, letter_before: int) -> int:
    return key if letter == _J and letter_before == _D else mix(key, letter)
