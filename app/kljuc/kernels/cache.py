"""Where compiled kernels are kept. A cache that is damaged or read-only costs only time."""

import os
import shutil
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache
from platformdirs import user_cache_path


class HealingCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a file that is cut short fails to unpickle in many ways
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


@cache
def writable_folder(name: str) -> Path:
    """The user's cache folder of this name, or else a copy of it among the temporary files. Given
    one that it cannot write to, Numba would use the source tree."""
    folder = user_cache_path("kljuc") / name
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if all(os.access(one, os.W_OK) for one in (folder, *folder.iterdir())):
            return folder
    copy = _private_folder() / name
    if folder.is_dir() and not copy.exists():
        for path in folder.glob("*/*"):
            with suppress(OSError):
                (copy / path.parent.name).mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy / path.parent.name / path.name)
    return copy


@cache
def _private_folder() -> Path:
    """What is in it will be run, so it must be this user's alone."""
    user = os.getuid()
    folder = Path(tempfile.gettempdir(), f"kljuc-{user}")
    with suppress(OSError):
        folder.mkdir(mode=0o700, exist_ok=True)
        about = folder.lstat()
        if (about.st_uid, about.st_mode) == (user, stat.S_IFDIR | 0o700):
            return folder
    return Path(tempfile.mkdtemp(prefix="kljuc-"))
