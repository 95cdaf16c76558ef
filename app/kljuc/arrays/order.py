"""Sorting inside kernels."""

import numpy as np

from kljuc.arrays.kernel import Floats, Ints, kernel


@kernel
def best_first(scores: Floats) -> Ints:
    """Of two that score the same, the earlier comes first."""
    return np.argsort(-scores, kind="mergesort")
