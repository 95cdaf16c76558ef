"""Logarithms of counts and of odds."""

import numpy as np

from kljuc.kernels.jit import Floats, inner, kernel

_SMALL = np.log(np.arange(1, 1025))  # the ranker's features take a quarter longer without it


@inner
def log_count(count: int) -> float:
    return float(_SMALL[count - 1] if 0 < count <= len(_SMALL) else np.log(count))


@kernel
def probabilities(log_odds: Floats) -> Floats:
    shares: Floats = 1 / (1 + np.exp(-log_odds))
    return shares
