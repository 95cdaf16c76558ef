"""The rows under a table's header."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice

from kljuc.documents.rows import ReadContext, ReadOptions, Row
from kljuc.errors import InvalidInputError

Cells = Sequence[object]

ROWS_ABOVE_HEADER = 30
# As English and Croatian Excel show them, and so save them in CSV.
_CELL_ERRORS = frozenset(
    "#N/A #N/D #REF! #VALUE! #VRIJEDNOST! #NAME? #NAZIV? "
    "#DIV/0! #DIJ/0! #NUM! #BROJ! #NULL!".split()
)
_NULLS = ("NULL", "\\N")  # as databases export an empty cell


def header_index(top: Sequence[Cells], options: ReadOptions) -> int | None:
    """Of the rows that name a text column, the first that names the most fields."""
    best, most = None, 0
    for at, cells in enumerate(top):
        try:
            places = options.columns(cells).places
        except InvalidInputError:  # a heading is there twice
            if best is None:
                raise
            continue
        if "text" in places and len(places) > most:
            best, most = at, len(places)
    return best


def under_header(table: Iterable[Cells], context: ReadContext) -> Iterator[Row]:
    """An empty cell is an empty string."""
    options = context.options
    rows = filled_rows(table)
    top = list(islice(rows, ROWS_ABOVE_HEADER))
    if not top:
        return
    if (start := header_index([cells for _, cells in top], options)) is None:
        place, widest = max(top, key=lambda row: sum(map(bool, row[1])))
        raise InvalidInputError(f"{place}: {options.no_text(widest)}")
    place, header = top[start]
    columns = options.columns(header)
    if absent := options.absent(columns.places):
        raise InvalidInputError(f"{place}: there is no column {absent[0]}")
    context.add_columns(header, columns)

    for place, cells in chain(top[start + 1 :], rows):
        if len(cells) <= columns.places["text"][0] or _has_content(cells[len(header) :]):
            yield Row(place, {}, f"it has {len(cells)} cells, and the header has {len(header)}")
        elif list(cells) != list(header):
            fields: dict[str, object] = {}
            for name, places in columns.places.items():
                values = [cell_text(cells[at] if at < len(cells) else "") for at in places]
                if not _CELL_ERRORS.isdisjoint(values):
                    context.warn(place, f"an error such as #N/A in its {name} was read as empty")
                    values = ["" if value in _CELL_ERRORS else value for value in values]
                fields[name] = tuple(values) if values[1:] else values[0]
            yield Row(place, fields, guessed=columns.guessed)


def filled_rows(table: Iterable[Cells]) -> Iterator[tuple[str, Cells]]:
    """The rows that are not empty, each with its place."""
    return ((f"row {at}", cells) for at, cells in enumerate(table, 1) if _has_content(cells))


def _has_content(cells: Cells) -> bool:
    return any(cell != "" and str(cell).strip() for cell in cells)


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell if cell.strip() and cell not in _NULLS else ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)
