"""CSV and TSV."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, dropwhile, islice
from typing import IO

from kljuc.documents.decoding import decoded
from kljuc.documents.rows import ReadContext, ReadOptions, Row
from kljuc.documents.tables import ROWS_ABOVE_HEADER, under_header
from kljuc.errors import InvalidInputError

csv.field_size_limit(2**31 - 1)  # a document's own limit is checked later


def csv_rows(file: IO[bytes], context: ReadContext) -> Iterator[Row]:
    return _rows(file, context, ",;\t|")


def tsv_rows(file: IO[bytes], context: ReadContext) -> Iterator[Row]:
    return _rows(file, context, "\t,;|")


def _rows(file: IO[bytes], context: ReadContext, delimiters: str) -> Iterator[Row]:
    """Of the delimiters that fit equally well, the first is taken."""
    with decoded(file, context.options.encoding) as text:
        top = list(islice(text, ROWS_ABOVE_HEADER))
        delimiter = max(delimiters, key=lambda mark: _fit(top, mark, context.options))
        yield from under_header(records(text, delimiter), context)


def records(text: IO[str], delimiter: str) -> Iterator[list[str]]:
    """The cells of each row, from the start of the file."""
    text.seek(0)
    by_line = delimiter == "\t" and _each_line_is_a_row(text)
    text.seek(0)
    return _line_records(text) if by_line else _quoted_records(text, delimiter)


def _fit(lines: list[str], delimiter: str, options: ReadOptions) -> tuple[int, int]:
    """The right delimiter reveals the most known headings, or else the most columns."""
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines]
    known = 0
    for cells in rows:
        with suppress(InvalidInputError):
            if "text" in (places := options.columns(cells).places):
                known = max(known, len(places))
    return known, len(rows[0]) if rows else 0


def _each_line_is_a_row(lines: Iterable[str]) -> bool:
    """Whether all lines below a title have as many tabs, so that no cell holds a line break."""
    tabs = dropwhile(lambda found: not found, (line.count("\t") for line in lines if line.strip()))
    first = next(tabs, None)
    return first is not None and all(found == first for found in tabs)


def _line_records(lines: Iterable[str]) -> Iterator[list[str]]:
    for line in lines:
        try:
            yield next(csv.reader([line], delimiter="\t", skipinitialspace=True, strict=True))
        except csv.Error:
            yield _unquoted(line)


def _quoted_records(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    taken: list[str] = []  # the lines of the present record

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if delimiter != "\t" or taken[1:]:
                # After a stray quotation mark there is no telling where the next row begins.
                cause = f"its quotes do not match ({error})"
                raise InvalidInputError(f"row {number}: {cause}") from error
            cells = _unquoted(taken[0])
        if cells is None:
            return
        yield cells


def _unquoted(line: str) -> list[str]:
    """Many programs write TSV with no quoting, and then a cell may open with a quotation."""
    return line.rstrip("\r\n").split("\t")
