"""What the spelling dictionaries say of a word as it is written."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kljuc.kernels.mapped import map_tables
from kljuc.text.alphabet import with_initial

SHIPPED = Path(__file__).with_name("learnt") / "dictionary"
_SAMPLE = 4_000  # characters
_USUAL_GAP = 400  # characters; ordinary Croatian has a diacritic in every forty


class Dictionary(NamedTuple):
    """Words in lower case, as UTF-8."""

    nouns: NDArray[np.bytes_]  # common ones in the nominative, sorted
    unaccented: NDArray[np.bytes_]  # sorted; each is surely a word with its diacritics left out
    accented: NDArray[np.bytes_]  # that word


@cache
def _shipped() -> Dictionary:
    return map_tables(SHIPPED, Dictionary)


def is_common_noun(word: str) -> bool:
    return _row(_shipped().nouns, word) is not None


def lacks_diacritics(text: str) -> bool:
    """Whether a text seems to have been typed without them."""
    sample = text[:_SAMPLE]
    return _USUAL_GAP * sum(map(sample.count, "čćšžđ")) < len(sample)


def with_diacritics(phrase: str) -> str:
    """Restore those that the dictionaries are sure of: `djecji` is `dječji`, but `koza` (goat) may
    be `koža` (skin)."""
    words = phrase.split(" ")
    for position, word in enumerate(words):
        if word[1:].islower() and (row := _row(_shipped().unaccented, word)) is not None:
            restored = _shipped().accented[row].decode()
            words[position] = with_initial(restored, capital=word[0].isupper())
    return " ".join(words)


def _row(words: NDArray[np.bytes_], word: str) -> int | None:
    wanted = word.lower().encode(errors="replace")
    if len(wanted) > words.itemsize:  # numpy would copy the table to compare it
        return None
    row = int(words.searchsorted(np.array(wanted, words.dtype)))
    return row if row < len(words) and words[row] == wanted else None
