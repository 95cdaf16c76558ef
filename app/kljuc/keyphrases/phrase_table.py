"""What a collection of documents says about each phrase."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kljuc.arrays.hashing import build_index, find_all
from kljuc.arrays.kernel import Floats, Ints, kernel

# Columns of `PhraseTable.counts`. Each counts documents: those that have the phrase, the tagged
# ones among them, and those whose editors chose it.
FOUND, OFFERED, CHOSEN = range(3)


@dataclass(frozen=True, eq=False)
class PhraseTable:
    documents: int
    keys: Ints  # as in `Candidates`
    counts: Ints  # one row per key, and a last one of zeros for a phrase that was never seen
    names: Ints  # keys of the phrases that are written with a capital, wherever they stand
    tags: dict[int, str]  # the desk's own spelling, by key

    def look_up(self, keys: Ints) -> Ints:
        return _rows_of(self.counts, self._index, keys)

    @cached_property
    def _index(self) -> Ints:
        return build_index(self.keys)

    @cached_property
    def name_index(self) -> Ints:
        return build_index(self.names)


@kernel
def _rows_of(counts: Ints, index: Ints, keys: Ints) -> Ints:
    return counts[find_all(index, keys)]


@kernel
def rarity(documents: int, counts: Ints) -> Floats:
    """Inverse document frequency, from rows of `PhraseTable.counts`."""
    return np.log((documents + 2) / (counts[:, FOUND] + 1.0))
