"""What a corpus says about each of its phrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kljuc.kernels.hashing import MISSING, build_index, find_all
from kljuc.kernels.jit import Bools, Floats, Ints, kernel

# Columns of `PhraseTable.counts`. Each counts documents: those that have the phrase, the labelled
# ones among them, and those whose editors chose it.
FOUND, OFFERED, CHOSEN = range(3)


@dataclass(frozen=True, eq=False)
class PhraseTable:
    """`phrases`, `keys`, `counts` and `is_name` have one row per phrase."""

    documents: int
    phrases: Sequence[str]  # one mention of each; empty for a phrase known only by its key
    keys: Ints  # as in `Candidates`
    counts: Ints
    is_name: Bools  # it is written with a capital wherever it stands
    tags: dict[int, str]  # the desk's spelling, by key

    def rows(self, keys: Ints) -> Ints:
        """Each key's row, or `MISSING`."""
        return find_all(self._index, keys)

    def look_up(self, keys: Ints) -> Ints:
        """Each key's counts, which are zeros for a phrase that the table lacks."""
        return _counts_of(self.counts, self._index, keys)

    @cached_property
    def name_index(self) -> Ints:
        return build_index(self.keys[self.is_name])

    def select(self, rows: Ints, keys: Ints) -> PhraseTable:
        """A table of these rows under these keys. Rows that get one key become one phrase, whose
        counts are their sum, and whose text and tag are those of the one chosen most."""
        order = np.argsort(-self.counts[rows, CHOSEN], kind="stable")
        rows, (keys, firsts, merged) = rows[order], np.unique(keys[order], True, True)
        counts, is_name = np.zeros((len(keys), 3), np.int32), np.zeros(len(keys), np.bool_)
        np.add.at(counts, merged, self.counts[rows])
        is_name[merged[self.is_name[rows]]] = True
        moved = zip(self.keys[rows[firsts]].tolist(), keys.tolist(), strict=True)
        return PhraseTable(
            self.documents,
            [self.phrases[row] for row in rows[firsts].tolist()],
            keys,
            np.minimum(counts, self.documents),
            is_name,
            {new: self.tags[old] for old, new in moved if old in self.tags},
        )

    def plus(self, other: PhraseTable) -> PhraseTable:
        """The table of both corpora. A tag is spelled as in the one that chose it more."""
        keys = np.array(list(self.tags), np.int64)
        leads = self.look_up(keys)[:, CHOSEN] >= other.look_up(keys)[:, CHOSEN]
        both = PhraseTable(
            self.documents + other.documents,
            [*self.phrases, *other.phrases],
            np.append(self.keys, other.keys),
            np.concatenate([self.counts, other.counts]),
            np.append(self.is_name, other.is_name),
            self.tags | other.tags | {key: self.tags[key] for key in keys[leads].tolist()},
        )
        return both.select(np.arange(len(both.keys)), both.keys)

    def names_only(self) -> PhraseTable:
        """Its names, as if from no document."""
        rows = np.flatnonzero(self.is_name)
        phrases, counts = [self.phrases[row] for row in rows.tolist()], self.counts[rows] * 0
        return PhraseTable(0, phrases, self.keys[rows], counts, self.is_name[rows], {})

    @cached_property
    def _index(self) -> Ints:
        return build_index(self.keys)


@kernel
def _counts_of(counts: Ints, index: Ints, keys: Ints) -> Ints:
    found = np.zeros((len(keys), counts.shape[1]), counts.dtype)
    for position, row in enumerate(find_all(index, keys)):
        for column in range(0 if row == MISSING else counts.shape[1]):
            found[position, column] = counts[row, column]
    return found


@kernel
def inverse_document_frequency(documents: int, counts: Ints) -> Floats:
    """From rows of `PhraseTable.counts`."""
    return np.log((documents + 2) / (counts[:, FOUND] + 1.0))
