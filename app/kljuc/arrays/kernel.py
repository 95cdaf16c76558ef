"""The decorator that compiles a loop over arrays, and the array types that such loops take."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parents[2]


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and run without the GIL."""
    return _compiled(function)


def inner(function: Function) -> Function:
    """A kernel that makes no arrays. It counts no references to those that it is given, which
    would otherwise cost more than the work of a small function."""
    return _compiled(function, _nrt=False, forceinline=True)


def _compiled(function: Function, **options: bool) -> Function:
    # Numba notices only changes to a function's own file, though it compiles in the functions
    # and constants of others. So the cache folder is named after everything the file imports.
    folder = user_cache_path("kljuc") / f"kernels-{_fingerprint(function.__module__):08x}"
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        return cast(
            Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)
        )
    finally:
        numba.config.CACHE_DIR = users_folder


@cache
def _fingerprint(module: str) -> int:
    source = (_SOURCE_ROOT / f"{module.replace('.', '/')}.py").read_bytes()
    imported = re.findall(rb"^from (kljuc\.[\w.]+) import", source, re.MULTILINE)
    return zlib.crc32(source + b"".join(b"%d" % _fingerprint(name.decode()) for name in imported))
