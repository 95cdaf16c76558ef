"""JSON Lines and JSON arrays."""

import json
from collections.abc import Iterator
from typing import IO

import ijson

from kljuc.documents.decoding import decoded
from kljuc.documents.rows import ReadOptions, Row
from kljuc.errors import InvalidInputError


def json_rows(file: IO[bytes], options: ReadOptions, _limit: int) -> Iterator[Row]:
    """Either kind is often saved under the other's name, so the first character decides."""
    with decoded(file) as text:
        is_array = text.read(4096).lstrip().startswith("[")
        text.seek(0)
        yield from _items(text, options) if is_array else _lines(text, options)


def _lines(text: IO[str], options: ReadOptions) -> Iterator[Row]:
    for number, line in enumerate(text, 1):
        # Files that were joined end to end keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            try:
                yield _row(f"line {number}", json.loads(line, strict=False), options)
            except (json.JSONDecodeError, RecursionError) as error:
                cause = getattr(error, "msg", "it is nested too deeply")
                yield Row(f"line {number}", {}, f"it is not one whole JSON object ({cause})")


class _Utf8:
    def __init__(self, text: IO[str]) -> None:
        self._text = text

    def read(self, size: int) -> bytes:
        return self._text.read(size).encode()


def _items(text: IO[str], options: ReadOptions) -> Iterator[Row]:
    number = 0
    try:
        for number, item in enumerate(ijson.items(_Utf8(text), "item", use_float=True), 1):
            yield _row(f"item {number}", item, options)
    except ijson.JSONError as error:
        cause = str(error).splitlines()[0]
        raise InvalidInputError(f"item {number + 1}: it is not valid JSON ({cause})") from error


def _row(place: str, item: object, options: ReadOptions) -> Row:
    if not isinstance(item, dict):
        return Row(place, {}, "it is not a JSON object")
    columns, values = options.columns(item), list(item.values())
    if "text" not in columns:
        return Row(place, {}, options.no_text(item))
    return Row(place, {field: values[at] for field, at in columns.items()})
