"""The files of a folder or a zip file."""

import lzma
import os
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.support.zips import open_zip

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # a zip member's flags


@dataclass(frozen=True, eq=False)
class Member:
    path: PurePosixPath
    size: int
    opener: Callable[[], IO[bytes]]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as file:
                yield file
        except (BadZipFile, EOFError, NotImplementedError, zlib.error, lzma.LZMAError) as error:
            raise InvalidInputError(f"it cannot be unpacked ({error})") from error


def open_archive(file: IO[bytes], limit: int) -> ZipFile:
    """As `open_zip`, also for a directory with a damaged name or version."""
    try:
        return open_zip(file, limit)
    except (NotImplementedError, UnicodeDecodeError) as error:
        raise InvalidInputError(f"it is damaged ({error})") from error


def zip_members(archive: ZipFile) -> list[Member]:
    def opened(entry: ZipInfo) -> IO[bytes]:
        if entry.flag_bits & _ENCRYPTED:
            raise InvalidInputError("it is locked with a password")
        try:
            return archive.open(entry)
        except (OSError, ValueError) as error:  # its header is not where the directory says
            raise BadZipFile(error) from error

    members = []
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & _UTF8_NAME:  # `zipfile` has read it as code page 437
            name = unicodedata.normalize("NFC", _name(entry.orig_filename.encode("cp437")))
        if not (name := name.replace("\\", "/")).endswith("/"):
            members.append(Member(PurePosixPath(name), entry.file_size, partial(opened, entry)))
    return _visible(members)


def folder_members(folder: Path, limit: int) -> list[Member]:
    members = [
        Member(
            PurePosixPath(_name(os.fsencode(path.relative_to(folder).as_posix()))),
            path.stat().st_size,
            partial(_open_binary, path),
        )
        for path in folder.rglob("*")
        if path.is_file()
    ]
    if (size := sum(member.size for member in members)) > limit:
        raise TooLargeError(f"it holds {size:,} bytes; the limit is {limit:,}")
    return _visible(members)


def _name(raw: bytes) -> str:
    """A name stored with no encoding: macOS writes UTF-8, and Croatian Windows code page 852."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp852")


def _open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")


def _visible(members: list[Member]) -> list[Member]:
    """In the order of their paths, without what a file manager hides."""

    def is_hidden(part: str) -> bool:
        return part != ".." and part.startswith((".", "__MACOSX"))

    shown = (member for member in members if member.path.name)
    return sorted(
        (member for member in shown if not any(map(is_hidden, member.path.parts))),
        key=lambda member: member.path,
    )
