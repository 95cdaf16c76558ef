"""XLSX, XLS and ODS, by calamine."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
)

from kljuc.documents.members import open_archive
from kljuc.documents.rows import ReadContext, Row
from kljuc.documents.tables import ROWS_ABOVE_HEADER, Cells, header_index, under_header
from kljuc.errors import InvalidInputError

_XLS = b"\xd0\xcf\x11\xe0"  # how it begins; the other kinds are zip files


def workbook_rows(file: IO[bytes], context: ReadContext) -> Iterator[Row]:
    """From the one sheet that has a text column."""
    if sheet := _sheet_with_texts(worksheets(file, context.most_bytes), context):
        yield from under_header(cells_of(sheet), context)


def worksheets(file: IO[bytes], most_bytes: int) -> Iterator[CalamineSheet]:
    file.seek(0)
    if file.read(len(_XLS)) != _XLS:
        open_archive(file, most_bytes).close()
    file.seek(0)
    with _explained(), CalamineWorkbook.from_filelike(file) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                yield workbook.get_sheet_by_name(about.name, load_merged_cells=False)


def _sheet_with_texts(
    sheets: Iterable[CalamineSheet], context: ReadContext
) -> CalamineSheet | None:
    """Or else the first that is not empty, whose headings the error will list."""
    chosen, has_texts, others = None, False, []
    for sheet in sheets:
        top = list(islice(filter(any, cells_of(sheet)), ROWS_ABOVE_HEADER))
        if header_index(top, context.options) is not None:
            if chosen and has_texts:
                titles = f"{chosen.name}, {sheet.name}"
                raise InvalidInputError(f"several sheets have texts ({titles}); keep one")
            chosen, has_texts = sheet, True
        elif top:
            chosen = chosen or sheet
            others.append(sheet.name)
    for name in others:
        context.warn(f"sheet {name}", "it has no text column, and was not read")
    return chosen


def cells_of(sheet: CalamineSheet) -> Iterator[Cells]:
    if sheet.height:
        for cells in sheet.iter_rows(preserve_errors=True):
            yield ["#N/A" if isinstance(cell, CellError) else cell for cell in cells]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InvalidInputError("it is locked with a password") from error
    except BaseException as error:
        # A panic in Rust arrives as a `BaseException` of a class that cannot be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            cause = f"it is damaged, or cannot be read as a workbook ({str(error)[:100]})"
            raise InvalidInputError(cause) from error
        raise
