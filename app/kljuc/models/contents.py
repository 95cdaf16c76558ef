"""A model's two files, parsed but not yet checked."""

from typing import Any, NamedTuple

import numpy as np

_LARGEST = 1e9


class Contents(NamedTuple):
    lists: dict[str, Any]
    arrays: dict[str, Any]

    def array(self, name: str, kind: type, *shape: int) -> Any:
        """Checked, since compiled loops check no bounds. A size of -1 may be any."""
        found = self.arrays[name]
        fits = all(wanted in (size, -1) for size, wanted in zip(found.shape, shape, strict=True))
        if not fits:
            raise ValueError(f"{name} has the wrong shape")
        if np.issubdtype(kind, np.floating):
            number(np.abs(found).max(initial=0), name)
        return np.ascontiguousarray(found, kind)


def number(value: Any, name: str, *, least: float = -_LARGEST) -> float:
    """One that no sum or product of a model's makes infinite."""
    if not least <= float(value) <= _LARGEST:
        raise ValueError(f"{name} is out of range")
    return float(value)
