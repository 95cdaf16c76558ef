"""Fingerprint everything that a module's kernels may be compiled from."""

import sys
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np


@cache
def fingerprint(module: str) -> int:
    """A checksum of a loaded module's source, of its global arrays, which may come from data
    files, and of the same for every module of its own package that it imports."""
    loaded = sys.modules[module]
    checksum = zlib.crc32(Path(str(loaded.__file__)).read_bytes())
    for value in vars(loaded).values():
        if isinstance(value, np.ndarray):
            checksum = zlib.crc32(value.tobytes(), checksum)
    imported = [fingerprint(other) for other in _imports(module) if other != module]
    return zlib.crc32(repr(imported).encode(), checksum)


def _imports(module: str) -> Iterator[str]:
    """Read from the names in its bytecode, which any form of absolute import leaves there."""
    loader: Any = sys.modules[module].__loader__
    names, root = loader.get_code(module).co_names, module.partition(".")[0]
    for name in names:
        if name.partition(".")[0] == root and name in sys.modules:
            yield name
            if hasattr(sys.modules[name], "__path__"):  # `from package import module`
                members = (f"{name}.{member}" for member in names)
                yield from (member for member in members if member in sys.modules)
