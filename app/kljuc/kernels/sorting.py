"""Sorting inside kernels."""

import numpy as np

from kljuc.kernels.jit import Floats, Ints, kernel


@kernel
def best_first(scores: Floats) -> Ints:
    """Positions by descending score. Of two that score the same, the earlier comes first."""
    return np.argsort(-scores, kind="mergesort")
