"""Named tuples of arrays as folders of `.npy` files, which are mapped into memory and not read."""

import shutil
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

import numpy as np


def save_tables(folder: Path, tables: Any) -> None:
    """Replace the folder. Each file is named after its field, such as `lexicon.rows.seeds.npy`,
    and `checksum.txt` stands for them all in the analyser's version."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    checksum = sha256()
    for name, array in _named_arrays(tables):
        np.save(folder / f"{name}.npy", np.ascontiguousarray(array))
        checksum.update(array.tobytes())
    (folder / "checksum.txt").write_text(f"{checksum.hexdigest()}\n")


def map_tables[Tables](folder: Path, kind: type[Tables], prefix: str = "") -> Tables:
    """The arrays begin on a cache line. They are mapped copy-on-write, since kernels would be
    compiled a second time for read-only ones."""
    return cast(Any, kind)._make(  # type: ignore[no-any-return]
        map_tables(folder, inner, f"{prefix}{name}.")
        if hasattr(inner, "_fields")
        else np.asarray(np.load(folder / f"{prefix}{name}.npy", mmap_mode="c"))
        for name, inner in kind.__annotations__.items()
    )


def _named_arrays(tables: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, field in tables._asdict().items():
        if isinstance(field, tuple):
            yield from _named_arrays(field, f"{prefix}{name}.")
        else:
            yield prefix + name, field
