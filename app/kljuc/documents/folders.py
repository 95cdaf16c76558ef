"""A folder or a zip file of documents, each with an optional `.key` file of its phrases."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile

from kljuc.documents.rows import Row
from kljuc.documents.single import SUFFIXES, read_text
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.support.zips import open_zip


def zip_rows(file: IO[bytes], limit: int, most_characters: int) -> Iterator[Row]:
    with open_zip(file, limit) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        yield from _rows(names, archive.open, most_characters)


def folder_rows(folder: Path, limit: int, most_characters: int) -> Iterator[Row]:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    names = [name for name, path in paths.items() if path.is_file()]
    if (size := sum(paths[name].stat().st_size for name in names)) > limit:
        raise TooLargeError(f"it holds {size:,} bytes; the limit is {limit:,}")
    return _rows(names, lambda name: paths[name].open("rb"), most_characters)


def _rows(
    names: Iterable[str], open_file: Callable[[str], IO[bytes]], most_characters: int
) -> Iterator[Row]:
    paths = {PurePosixPath(name.replace("\\", "/")): name for name in names}
    visible = [
        path for path in paths if not any(p.startswith((".", "__MACOSX")) for p in path.parts)
    ]
    keys = {path.with_suffix(""): path for path in visible if path.suffix.lower() == ".key"}
    texts = sorted(path for path in visible if path.suffix.lower() in SUFFIXES)
    # Zipping a folder puts its name before every file's.
    shared = len({path.parts[0] for path in texts}) == 1 and all(p.parts[1:] for p in texts)

    def read(path: PurePosixPath) -> str:
        with open_file(paths[path]) as file:
            return read_text(file, path, most_characters)

    for path in texts:
        stem = path.with_suffix("")
        try:
            key = keys.pop(stem, None) or keys.pop(path, None)
            tags = read(key).splitlines() if key else []
            name = "/".join(stem.parts[shared:])
            yield Row(str(path), {"id": name, "text": read(path), "keyphrases": tags})
        except (InvalidInputError, BadZipFile, zlib.error, RuntimeError) as error:
            yield Row(str(path), {}, str(error))
    for path in keys.values():
        yield Row(str(path), {}, "there is no document of the same name beside it")
