"""Logarithms of counts, which the ranker's features take by the thousand."""

import numpy as np

from kljuc.arrays.kernel import inner

_SMALL = np.log(np.arange(1, 1025))


@inner
def log(count: int) -> float:
    return float(_SMALL[count - 1] if 0 < count <= len(_SMALL) else np.log(count))
