"""Tables that begin on a cache line. A vector that lies across two is read at half the speed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kljuc.kernels.jit import step

_LINE = 64  # bytes


@step
def aligned_zeros(rows: int, columns: int, kind: Any) -> NDArray[Any]:
    """A table of zeros that begins on a cache line."""
    room = np.zeros(rows * columns + _LINE, kind)
    start = -np.int64(room.ctypes.data) % _LINE // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)
