"""Folders that a wheel carries inside the package, and a checkout at its top."""

from pathlib import Path


def packaged(name: str) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
