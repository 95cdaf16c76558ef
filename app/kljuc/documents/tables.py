"""CSV, TSV and XLSX."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import IO
from xml.etree.ElementTree import ParseError

from kljuc.documents.decoding import decoded
from kljuc.documents.rows import ReadOptions, Row
from kljuc.errors import InvalidInputError
from kljuc.support.zips import open_zip

Cells = Sequence[object]

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
csv.field_size_limit(2**31 - 1)  # a document's own limit is checked later


def delimited_rows(file: IO[bytes], options: ReadOptions, _limit: int) -> Iterator[Row]:
    with decoded(file) as text:
        top = list(islice(text, _ROWS_ABOVE_HEADER))
        delimiter = max(_DELIMITERS, key=lambda mark: _fit(top, mark, options))
        text.seek(0)
        reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
        yield from _under_header(_records(reader), options)


def workbook_rows(file: IO[bytes], options: ReadOptions, limit: int) -> Iterator[Row]:
    """From the one sheet that has a text column."""
    import openpyxl  # slow to import

    open_zip(file, limit).close()
    try:
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as workbook:
            for sheet in workbook:
                sheet.reset_dimensions()  # some programs write wrong ones
            sheets = [sheet for sheet in workbook if _has_header(sheet.values, options)]
            if len(sheets) > 1:
                titles = ", ".join(sheet.title for sheet in sheets)
                raise InvalidInputError(f"several sheets have texts ({titles}); keep one")
            yield from _under_header((sheets or workbook.worksheets)[0].values, options)
    except (KeyError, OSError, ParseError) as error:
        raise InvalidInputError("it is not an XLSX workbook") from error


def _fit(lines: list[str], delimiter: str, options: ReadOptions) -> tuple[int, int]:
    """The right delimiter reveals the most known headers, or else the most columns."""
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines]
    known = 0
    for cells in rows:
        with suppress(InvalidInputError):
            known = max(known, len(options.columns(cells)))
    return known, len(rows[0]) if rows else 0


def _records(reader: Iterator[list[str]]) -> Iterator[Cells]:
    number = 0
    try:
        for number, cells in enumerate(reader, 1):  # noqa: B007
            yield cells
    except csv.Error as error:
        # After a stray quotation mark there is no telling where the next row begins.
        raise InvalidInputError(f"row {number + 1}: its quotes do not match ({error})") from error


def _has_header(table: Iterable[Cells], options: ReadOptions) -> bool:
    return any("text" in options.columns(cells) for cells in islice(table, _ROWS_ABOVE_HEADER))


def _under_header(table: Iterable[Cells], options: ReadOptions) -> Iterator[Row]:
    rows = (
        (f"row {number}", cells, filled)
        for number, cells in enumerate(table, 1)
        if (
            filled := [
                at for at, cell in enumerate(cells) if cell is not None and str(cell).strip()
            ]
        )
    )
    widest: tuple[str, Cells] = ("row 1", ())
    for place, header, _ in islice(rows, _ROWS_ABOVE_HEADER):
        if "text" in (columns := options.columns(header)):
            break
        widest = max(widest, (place, header), key=lambda row: len(row[1]))
    else:
        raise InvalidInputError(f"{widest[0]}: {options.no_text(widest[1])}")
    if absent := options.absent(columns):
        raise InvalidInputError(f"{place}: there is no column {absent[0]}")

    for place, cells, filled in rows:
        # A workbook's rows are tuples, and end at their last filled cell.
        cut_short = isinstance(cells, list) and len(cells) <= columns["text"]
        if cut_short or (isinstance(cells, list) and filled[-1] >= len(header)):
            yield Row(place, {}, f"it has {len(cells)} cells, and the header has {len(header)}")
        elif list(cells) != list(header):
            by_field = {field: cells[at] if at in filled else "" for field, at in columns.items()}
            yield Row(place, {field: _as_text(cell) for field, cell in by_field.items()})


def _as_text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return str(cell).removesuffix(".0") if whole else str(cell)
