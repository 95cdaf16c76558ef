"""Weights of hashed features, as the tagger and the name finder fit and store them."""

import numpy as np

from kljuc.kernels.hashing import MISSING, build_index, find_all
from kljuc.kernels.jit import Floats, Ints, kernel
from kljuc.kernels.perfect_hash import PerfectHash, build_perfect_hash


def number_features(keys: list[Ints]) -> tuple[Ints, list[Ints]]:
    """The features that occur more than twice, and `keys` as rows among them."""
    distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
    kept = distinct[counts > 2]
    index = build_index(kept)
    return kept, [find_all(index, part.ravel()).reshape(part.shape) for part in keys]


@kernel
def ascend(table: Floats, squares: Floats, rows: Ints, gains: Floats, rate: float) -> None:
    """AdaGrad: move each feature in `rows[item]` along `gains[item]`, by less the more it has
    moved."""
    for item in range(len(rows)):
        for column in range(table.shape[1]):
            gain = gains[item, column]
            if abs(gain) > 1e-3:
                for row in rows[item]:
                    if row != MISSING:
                        squares[row, column] += gain * gain
                        table[row, column] += rate * gain / np.sqrt(squares[row, column])


def compact(keys: Ints, weights: Floats, weakest: int) -> tuple[PerfectHash, Ints]:
    """A byte per weight, without the features whose weights are all below `weakest`."""
    small = np.rint(weights).clip(-127, 127).astype(np.int8)
    strong = np.abs(small[:-1].reshape(len(keys), -1)).max(axis=1) >= weakest
    index, order = build_perfect_hash(keys[strong])
    return index, small[np.append(strong, True)][order]
