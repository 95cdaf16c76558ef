"""Logarithms of counts, from a table. The ranker's features take a quarter longer without it."""

import numpy as np

from kljuc.kernels.jit import inner

_SMALL = np.log(np.arange(1, 1025))


@inner
def log_count(count: int) -> float:
    return float(_SMALL[count - 1] if 0 < count <= len(_SMALL) else np.log(count))
