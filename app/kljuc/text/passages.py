"""Work through a long text in parts, which bounds the memory that it needs."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from kljuc.text.tokenizer import Tokens

_LONGEST = 20_000  # tokens
_WHOLE = slice(0, None)


def passages(tokens: Tokens, longest: int = _LONGEST) -> Iterator[slice]:
    """Ranges of the tokens, cut between sentences where there are any."""
    start = 0
    while len(tokens.start) - start > longest:
        latest_first = tokens.before[start + longest : start + longest // 2 : -1]
        end = start + longest - int(np.argmax(latest_first))
        yield slice(start, end)
        start = end
    yield slice(start, None)


def rows[Columns: Any](columns: Columns, passage: slice) -> Columns:
    """Views of a passage's entries in a named tuple of arrays."""
    if passage == _WHOLE:
        return columns
    return cast(Columns, columns._make(one[passage] for one in columns))


def joined[Columns: Any](parts: list[Columns]) -> Columns:
    first, *others = parts
    if not others:
        return first
    return cast(Columns, first._make(map(np.concatenate, zip(*parts, strict=True))))
