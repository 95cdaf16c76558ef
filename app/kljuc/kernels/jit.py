"""The decorators that compile loops over arrays, and the array types that such loops take."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba import literal_unroll
from numba.extending import register_jitable
from numpy.typing import NDArray

from kljuc.kernels.cache import HealingCache, writable_folder
from kljuc.kernels.dependencies import fingerprint

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and run without the GIL."""
    # Numba notices only changes to a function's own file, though it compiles in the functions
    # and constants of others. So the cache folder is named after everything the file imports.
    kind = "checked" if numba.config.BOUNDSCHECK else "kernels"
    folder = writable_folder(f"{kind}-{fingerprint(function.__module__):08x}")
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        compiled = numba.njit(nogil=True, **_OPTIONS)(function)
        compiled._cache = HealingCache(function)  # which is all that `cache=True` does
        return cast(Function, compiled)
    finally:
        numba.config.CACHE_DIR = users_folder


def step[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile into the kernels that call it. Called from Python, it runs uncompiled.

    Each call of a kernel costs microseconds, and each is a file to load, so a few kernels run
    many steps."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """As `step`, for a function that allocates no arrays. It is inlined without reference
    counting, which would cost more than the work of a small function."""
    return cast(Function, register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function))


@inner
def put(row: NDArray[Any], values: tuple[Any, ...]) -> None:
    """Write numbers of any types to the start of a row."""
    column = 0
    for value in literal_unroll(values):
        row[column] = value
        column += 1  # noqa: SIM113
