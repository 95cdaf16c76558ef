"""A model's two files, parsed but not yet checked."""

from typing import Any, NamedTuple

import numpy as np


class Contents(NamedTuple):
    lists: dict[str, Any]
    arrays: dict[str, Any]

    def array(self, name: str, kind: type, *shape: int) -> Any:
        """Checked, since compiled loops check no bounds. A size of -1 may be any."""
        found = self.arrays[name]
        fits = all(wanted in (size, -1) for size, wanted in zip(found.shape, shape, strict=True))
        if not (fits and np.isfinite(found).all()):
            raise ValueError(f"{name} has the wrong shape or is not finite")
        return np.ascontiguousarray(found, kind)
