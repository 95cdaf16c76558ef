"""A vocabulary as a table: a column of terms, and perhaps one of ids and some of synonyms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, NamedTuple

from kljuc.documents.decoding import decoded
from kljuc.documents.delimited import records
from kljuc.documents.headings import simplified
from kljuc.documents.tables import ROWS_ABOVE_HEADER, Cells, cell_text, filled_rows
from kljuc.errors import InvalidInputError
from kljuc.thesauri.tags import looks_like_id

WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")

# Patterns of headings, as `simplified` gives them. Of two columns, the earlier pattern's is taken.
_TERM = (
    "terms? termini? (pref)?label pojam pojmovi des[ck]riptori? predmetnic[ae] naziv(pojma)? "
    "kljucn[ae]rijeci? keywords? phrase subjects? tags? tagovi name ime oznak[ae]"
).split()
_ID = "id (term|concept)id idpojma ur[il] identifi.* sifra.* kod code notation oznaka".split()
_SYNONYMS = re.compile(
    r"(?:synonyms?|sinonimi?|istoznacnic[ae]|nedeskriptori?|(?:alt|hidden)labels?|alias(?:es)?)\d*"
)

Entries = Iterator[tuple[str, dict[str, object]]]


class _Layout(NamedTuple):
    term: int
    id: int | None = None
    synonyms: Sequence[int] = ()


def delimited_entries(file: IO[bytes], encoding: str | None) -> Entries:
    with decoded(file, encoding) as text:
        top = [line for line in islice(text, ROWS_ABOVE_HEADER) if line.strip()]
        yield from _entries(records(text, _delimiter(top)))


def workbook_entries(file: IO[bytes], most_bytes: int) -> Entries:
    """From the one sheet that has a column of terms, or the only one that is not empty."""
    from kljuc.documents.workbooks import cells_of, worksheets  # brings in calamine

    sheets = [sheet for sheet in worksheets(file, most_bytes) if sheet.height]
    headed = [sheet for sheet in sheets if _header(_top(cells_of(sheet)))] or sheets
    if headed[1:]:
        names = ", ".join(sheet.name for sheet in headed)
        raise InvalidInputError(f"several sheets could have the terms ({names}); keep one")
    for sheet in headed:
        yield from _entries(cells_of(sheet))


def _delimiter(lines: Sequence[str]) -> str:
    """The one that reveals a header, or else is in every line. A single column has none, and its
    terms may then have commas."""
    for mark in "\t;,|":
        if _header([line.split(mark) for line in lines if mark in line]):
            return mark
    return next((mark for mark in "\t;,|" if all(mark in line for line in lines)), "\t")


def _entries(table: Iterable[Cells]) -> Entries:
    """Rows that repeat an id are synonyms of the first one's term."""
    rows = ((place, list(map(_tidied, cells))) for place, cells in filled_rows(table))
    if not (top := list(islice(rows, ROWS_ABOVE_HEADER))):
        return
    first_cells = [cells for _, cells in top]
    start, layout = _header(first_cells) or (0, _without_header(first_cells))
    concepts: dict[str, tuple[str, str | None, list[str]]] = {}
    for place, cells in chain(top[start:], rows):
        cell = dict(enumerate(cells)).get
        name = cell(-1 if layout.id is None else layout.id, "").strip("<>")
        listed = (word for at in layout.synonyms for word in re.split("[;|\n]", cell(at, "")))
        wordings = [" ".join(word.split()) for word in (cell(layout.term, ""), *listed)]
        concepts.setdefault(name or place, (place, name or None, []))[2].extend(wordings)
    for place, name_or_none, wordings in concepts.values():
        if wordings := list(dict.fromkeys(filter(None, wordings))):
            yield place, {"term": wordings[0], "id": name_or_none, "synonyms": wordings[1:]}


def _top(table: Iterable[Cells]) -> list[list[str]]:
    rows = islice(filled_rows(table), ROWS_ABOVE_HEADER)
    return [list(map(_tidied, cells)) for _, cells in rows]


def _header(top: Sequence[Sequence[str]]) -> tuple[int, _Layout] | None:
    """Where the terms begin, and their columns. Below the first row a header must name two, since
    a lone `naziv` (name) could be a term. A column of codes is never the terms."""
    for at, cells in enumerate(top):
        names = [simplified(cell).removesuffix("hr") for cell in cells]
        term = _column(names, _TERM)
        name = _column([one if column != term else "" for column, one in enumerate(names)], _ID)
        synonyms = [column for column, heading in enumerate(names) if _SYNONYMS.fullmatch(heading)]
        below = [row[term] for row in top[at + 1 :] if term is not None and row[term:]]
        has_codes = cells[1:] and below and all(map(looks_like_id, below))
        if term is not None and not has_codes and (at == 0 or name is not None or synonyms):
            return at + 1, _Layout(term, name, synonyms)
    return None


def _column(names: Sequence[str], patterns: Sequence[str]) -> int | None:
    fitting = (at for one in patterns for at, name in enumerate(names) if re.fullmatch(one, name))
    return next(fitting, None)


def _without_header(top: Sequence[Sequence[str]]) -> _Layout:
    """One column of terms, perhaps beside one of ids, as in Annif's subject files."""
    used = sorted({column for cells in top for column, cell in enumerate(cells) if cell})
    ids = [at for at in used if all(cells[at:] and looks_like_id(cells[at]) for cells in top)]
    if len(used) == 1:
        return _Layout(used[0])
    if len(terms := [at for at in used if at not in ids]) == 1 or (terms and ids == used[:1]):
        return _Layout(terms[0], ids[0])
    first = ", ".join(cell[:30] for cell in top[0][:12])
    raise InvalidInputError(f"no column is plainly the terms; head one with `term`: {first}")


def _tidied(cell: object) -> str:
    return cell_text(cell).strip()
