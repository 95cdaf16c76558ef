"""The decorators that compile loops over arrays, and the array types that such loops take."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import literal_unroll
from numba.extending import register_jitable
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_ROOT = Path(__file__).parents[2]
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and run without the GIL."""
    # Numba notices only changes to a function's own file, though it compiles in the functions
    # and constants of others. So the cache folder is named after everything the file imports.
    folder = user_cache_path("kljuc") / f"kernels-{_fingerprint(function.__module__):08x}"
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = users_folder


def step(function: Function) -> Function:
    """A part of a kernel, which Python does not call. Each call from Python costs microseconds,
    and each kernel is a file to load, so a few kernels run many steps."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inner(function: Function) -> Function:
    """A step that makes no arrays. It counts no references to those that it is given, which
    would otherwise cost more than the work of a small function."""
    return cast(Function, register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function))


@inner
def put(row: NDArray[Any], values: tuple[Any, ...]) -> None:
    """Write numbers of any types to the start of a row."""
    column = 0
    for value in literal_unroll(values):
        row[column] = value
        column += 1  # noqa: SIM113


@cache
def _fingerprint(module: str) -> int:
    source = _path(module).with_suffix(".py").read_text("utf-8")
    imported: list[str] = []
    for parent, names in re.findall(r"\nfrom (kljuc\.[\w.]+) import (.*)", source):
        is_package = _path(parent).is_dir()
        imported += [f"{parent}.{name}" for name in names.split(", ")] if is_package else [parent]
    return zlib.crc32(f"{source}{list(map(_fingerprint, imported))}".encode())


def _path(module: str) -> Path:
    return _SOURCE_ROOT / module.replace(".", "/")
