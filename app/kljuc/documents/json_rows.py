"""JSON Lines and JSON arrays."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

import ijson

from kljuc.documents.decoding import decoded
from kljuc.documents.json_shape import MOST_VALUES, check_json_shape
from kljuc.documents.records import record_row
from kljuc.documents.rows import ReadContext, Row
from kljuc.documents.wordpress import is_rest_post, rest_rows
from kljuc.errors import InvalidInputError, TooLargeError

# The C back ends refuse a number past 64 bits, or, without `use_float`, crash on a longer one.
_PARSER = ijson.get_backend("python")
_CHUNK = 1_000_000  # characters
_DEEPEST = 500
_LONGEST = 64_000_000  # characters of one line or element, which is held whole
_WHOLE = re.compile(r"\s*(?:\[|\{ *\r?\n)")  # an array, or an object laid out over several lines


def json_rows(file: IO[bytes], context: ReadContext) -> Iterator[Row]:
    """Either kind is often saved under the other's name, so its beginning decides."""
    with decoded(file, context.options.encoding) as text:
        is_whole = _WHOLE.match(text.read(4096))
        text.seek(0)
        yield from _items(text, context) if is_whole else _lines(text, context)


def _lines(text: IO[str], context: ReadContext) -> Iterator[Row]:
    for number, line in enumerate(iter(partial(text.readline, _LONGEST + 1), ""), 1):
        if len(line) > _LONGEST:
            raise TooLargeError(f"line {number}: it has more than {_LONGEST:,} characters")
        if len(line) > _CHUNK:
            check_json_shape(line.encode(errors="replace"), f"line {number}")
        # Files that were joined end to end keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            try:
                item = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "it is nested too deeply, or a number is too long")
                yield Row(f"line {number}", {}, f"it is not one whole JSON object ({cause})")
            else:
                yield from _rows(f"line {number}", item, context)


class _Utf8:
    def __init__(self, text: IO[str]) -> None:
        self._text, self.unused = text, 0  # characters read since the last whole element

    def read(self, size: int) -> bytes:
        self.unused += len(read := self._text.read(size))
        if self.unused > _LONGEST:
            raise TooLargeError(f"one of its items has more than {_LONGEST:,} characters")
        return read.encode()


def _items(text: IO[str], context: ReadContext) -> Iterator[Row]:
    number = 0
    try:
        for number, item in enumerate(_elements(text), 1):
            yield from _rows(f"item {number}", item, context)
    except (ijson.JSONError, json.JSONDecodeError) as error:
        cause = str(error).splitlines()[0][:100]
        raise InvalidInputError(f"item {number + 1}: it is not valid JSON ({cause})") from error


def _elements(text: IO[str]) -> Iterator[object]:
    """Of an array, and of any that follow it, as the pages of an API's replies do.

    `ijson.items` would spell out the path of every value, in quadratic time.
    """
    source = _Utf8(text)
    events = _PARSER.basic_parse(source, use_float=True, multiple_values=True, buf_size=_CHUNK)
    builder, depth, size = ijson.ObjectBuilder(), 0, 0  # within the element
    outside = True
    for event, value in events:
        if not depth and event == ("start_array" if outside else "end_array"):
            outside = not outside
            continue
        builder.event(event, value)
        depth += event.startswith("start_") - event.startswith("end_")
        if depth > _DEEPEST:
            raise ijson.JSONError("it is nested too deeply")
        if (size := size + 1) > 3 * MOST_VALUES:  # a value has up to three events
            raise TooLargeError(f"one of its items has more than {MOST_VALUES:,} values")
        if not depth:
            yield builder.value
            builder, size, source.unused = ijson.ObjectBuilder(), 0, 0


def _rows(place: str, item: object, context: ReadContext) -> Iterator[Row]:
    if not isinstance(item, dict):
        yield Row(place, {}, "it is not a JSON object")
    elif is_rest_post(item):
        yield from rest_rows(place, item, context)
    elif wrapped := _wrapped(item, context):
        for number, inner in enumerate(wrapped, 1):
            yield from _rows(f"{place}, item {number}", inner, context)
    else:
        yield record_row(place, item, context)


def _wrapped(item: dict[str, object], context: ReadContext) -> list[object]:
    """The one list of documents in an object that has no text itself, as an API's reply has."""
    if "text" in context.options.columns(item).places:
        return []
    lists = [
        value
        for value in item.values()
        if isinstance(value, list) and value and isinstance(value[0], dict)
        if "text" in context.options.columns(value[0]).places
    ]
    return lists[0] if len(lists) == 1 else []
