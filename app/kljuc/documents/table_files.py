"""A file with a row for each document: which reader it gets, and how its cells are read."""

import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from gzip import BadGzipFile, GzipFile
from pkgutil import resolve_name
from typing import IO, cast

from kljuc.documents.dates import day_first, month_comes_first
from kljuc.documents.report import Report
from kljuc.documents.rows import ReadContext, Row
from kljuc.documents.tags import mostly_commas, tag_list
from kljuc.errors import InvalidInputError, TooLargeError

# Each is imported on first use.
_READERS = {
    ".jsonl": "json_rows:json_rows",
    ".ndjson": "json_rows:json_rows",
    ".json": "json_rows:json_rows",
    ".csv": "delimited:csv_rows",
    ".tsv": "delimited:tsv_rows",
    ".xlsx": "workbooks:workbook_rows",
    ".xls": "workbooks:workbook_rows",
    ".ods": "workbooks:workbook_rows",
    ".xml": "wordpress:export_rows",
}
TABLE_SUFFIXES = tuple(_READERS)


def is_table(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(TABLE_SUFFIXES)


def table_rows(file: IO[bytes], name: str, context: ReadContext) -> Iterator[Row]:
    """Rows whose tags are lists, and whose dates have the day first.

    A comma among tags, or a date with slashes, means what its whole column shows. The first such
    cell has the file read once more.
    """
    with _unpacked(file, name, context.most_bytes) as (source, read):

        def column(field: str) -> Iterator[object]:
            position = source.tell()  # the rows are being read
            for row in read(source, replace(context, report=Report())):
                yield row.fields.get(field)
            source.seek(position)

        commas_separate = cache(lambda: mostly_commas(column("keyphrases")))
        month_first = cache(lambda: month_comes_first(column("date")))
        for row in read(source, context):
            fields = dict(row.fields)
            for name in fields.keys() & {"keyphrases", "rejected"}:
                fields[name] = tag_list(fields[name], commas_separate)
            if "date" in fields:
                fields["date"] = day_first(fields["date"], month_first)
            yield row._replace(fields=fields)


def raw_rows(file: IO[bytes], name: str, context: ReadContext) -> Generator[Row]:
    """Rows as the file has them, for a look at its first few."""
    with _unpacked(file, name, context.most_bytes) as (source, read):
        yield from read(source, context)


@contextmanager
def _unpacked(
    file: IO[bytes], name: str, limit: int
) -> Iterator[tuple[IO[bytes], Callable[[IO[bytes], ReadContext], Generator[Row]]]]:
    """The file's content and its reader, once its size is known to be within the limit."""
    suffix = "." + name.lower().removesuffix(".gz").rpartition(".")[2]
    read = resolve_name(f"kljuc.documents.{_READERS[suffix]}")
    if not name.lower().endswith(".gz"):
        yield file, read
        return
    file.seek(0)
    try:
        with GzipFile(fileobj=file, mode="rb") as content:
            if content.seek(limit + 1) > limit:
                raise TooLargeError(f"it unpacks to more than the limit of {limit:,} bytes")
            yield cast(IO[bytes], content), read
    except (BadGzipFile, EOFError, zlib.error) as error:
        raise InvalidInputError("it is damaged, or not really gzip") from error
