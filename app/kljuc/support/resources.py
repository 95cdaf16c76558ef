"""The files and modules that Ključ is installed with."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

_PACKAGE = Path(__file__).parents[1]


def packaged(name: str) -> Path:
    """A folder that a wheel carries inside the package, and a checkout at its top."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parents[1] / name


@cache
def resolve(reference: str) -> Any:
    """What `module:name` refers to, imported on first use."""
    return resolve_name(reference)


@cache
def package_digest(*folders: str) -> str:
    """A short hash of the code and data in these folders of the package."""
    paths = (path for folder in folders for path in sorted((_PACKAGE / folder).rglob("*.*")))
    read = (".py", ".txt", ".json", ".npz")  # mapped tables have a checksum beside them
    contents = (path.read_bytes() for path in paths if path.suffix in read)
    return sha256(b"".join(contents)).hexdigest()[:12]
