"""Zip files, which XLSX, DOCX and NPZ files also are."""

from typing import IO
from zipfile import BadZipFile, ZipFile

from kljuc.errors import InvalidInputError, TooLargeError


def open_zip(file: IO[bytes], limit: int) -> ZipFile:
    """A member cannot unpack to more than its stated size, so the sum of those is the test."""
    try:
        archive = ZipFile(file)
    except BadZipFile as error:
        raise InvalidInputError("it is damaged, or not of the kind that its name says") from error
    if (size := sum(member.file_size for member in archive.infolist())) > limit:
        raise TooLargeError(f"it unpacks to {size:,} bytes; the limit is {limit:,}")
    return archive
