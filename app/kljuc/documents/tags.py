"""Editors' tags, from a cell, several cells or a JSON value."""

import ast
import csv
import html
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from html.entities import html5

_SEPARATORS = r"[;|\n]"
_LONGEST_LITERAL = 10_000  # characters


def tag_list(value: object, commas_separate: Callable[[], bool]) -> object:
    """A list of tags; or, to be refused later, a value that is not of a kind that holds tags.

    A string is one cell, a tuple has the cells of several columns, and a list is already split.
    `commas_separate` is called only for a cell that has a comma.
    """
    if isinstance(value, str):
        cell = _unescaped(value)
        if (listed := _literal_list(cell)) is not None:
            return tag_list(listed, commas_separate)
        with_commas = "," in cell and commas_separate()
        return _tidied(re.split(f"{_SEPARATORS}|," if with_commas else _SEPARATORS, cell))
    if isinstance(value, tuple):
        cells = (_unescaped(str(cell)) for cell in value if cell is not None)
        return _tidied(tag for cell in cells for tag in re.split(_SEPARATORS, cell))
    if isinstance(value, list):
        names = [tag.get("name") if isinstance(tag, dict) else tag for tag in value]
        if all(isinstance(name, str | int) for name in names):
            return _tidied(_unescaped(str(name)) for name in names)
    return value


def mostly_commas(column: Iterable[object]) -> bool:
    """Whether more cells have only commas between their tags than have another separator.

    Once a cell such as "Krleža, Miroslav; Zagreb" shows that the column writes names so, a cell
    that is one such name does not count.
    """
    commas = lone_names = others = 0
    inverts_names = False
    for cell in column:
        if isinstance(cell, str):
            tags = re.split(_SEPARATORS, _unescaped(cell).strip())
            if tags[1:]:
                others += 1
                inverts_names = inverts_names or any(map(_is_inverted_name, tags))
            elif "," in tags[0]:
                commas += 1
                lone_names += _is_inverted_name(tags[0])
    return commas - (lone_names if inverts_names else 0) > others


def _is_inverted_name(tag: str) -> bool:
    parts = tag.split(",")
    return len(parts) == 2 and all(part.strip()[:1].isupper() for part in parts)


def _unescaped(text: str) -> str:
    """Only whole, known entities: `html.unescape` alone also reads the `&reg` in `Istra&regija`."""

    def character(entity: re.Match[str]) -> str:
        name = entity[1]
        return html.unescape(f"&{name}") if name[0] == "#" or name in html5 else entity[0]

    return re.sub(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)", character, text)


def _literal_list(cell: str) -> list[object] | None:
    """A list as JSON or Python prints it, which is how pandas saves one in a cell; or an array
    of PostgreSQL."""
    if array := re.fullmatch(r"\{([^{}\r\n\0]*)\}", cell.strip()):
        return list(next(csv.reader([array[1]], escapechar="\\"), []))
    if len(cell) <= _LONGEST_LITERAL and re.fullmatch(r"""\[(?:["'].*["'])?\]""", cell.strip()):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            if isinstance(listed := ast.literal_eval(cell.strip()), list):
                return listed
    return None


def _tidied(tags: Iterable[str]) -> list[str]:
    return [tidy for tag in tags if (tidy := " ".join(tag.split()))]
