"""Extraction results as JSON Lines or CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

_COLUMNS = ("phrase", "score", "tag", "type", "key")
_ENCODER, _MANY_PHRASES = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")), 10_000


def to_json(value: object) -> bytes:
    """UTF-8, in which a lone surrogate from a user's text stays a JSON escape."""
    is_long = isinstance(value, dict) and len(value.get("keyphrases", ())) > _MANY_PHRASES
    # `encode` is quicker, but lets no other thread run.
    text = "".join(_ENCODER.iterencode(value)) if is_long else _ENCODER.encode(value)
    return text.encode(errors="backslashreplace")


def json_line(value: object) -> bytes:
    return to_json(value) + b"\n"


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """With a byte-order mark, without which Excel misreads č and ć."""
    buffer = io.StringIO("\ufeff")
    buffer.seek(1)
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow(map(_inert, row))
        yield buffer.getvalue().encode(errors="replace")
        buffer.seek(0)
        buffer.truncate()


def keyphrase_table(results: Iterable[dict[str, Any]]) -> Iterator[tuple[object, ...]]:
    """A row per phrase, and then one per subject. A document with neither still has a row."""
    header = "id", "rank", *_COLUMNS, "term_id", "kind"
    yield header
    for result in results:
        # A result that an earlier release stored has no types, keys or subjects.
        lists = {"keyphrase": result["keyphrases"], "subject": result.get("subjects", ())}
        for kind, listed in lists.items():
            for rank, found in enumerate(listed, 1):
                yield result["id"], rank, *map(found.get, _COLUMNS), found.get("id"), kind
        if not any(lists.values()):
            yield result["id"], *(None for _ in header[1:])


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r\n"))
    return f"'{cell}" if risky else cell
