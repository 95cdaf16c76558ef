"""Tell the line breaks that end a heading or a list item from those that only wrap a sentence."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby, pairwise

_SENTENCE_END = re.compile(r"[^\W\d][.!?…]")
_BULLET = re.compile(r"(?:[-–—•*·]|\w\))\s")
_LONGEST_ITEM = 5  # words
_LONGEST_WRAPPED = 160  # characters
_FULL = 0.8  # of the paragraph's width, with the next line's first word


class Break(IntEnum):
    """What stands before a token."""

    NONE = 0
    UNSURE = 1  # a line break that the words on either side must decide
    SENTENCE = 2
    PARAGRAPH = 3


def line_breaks(text: str) -> Iterator[tuple[int, Break]]:
    """The start of each line that may not continue the line before it."""
    position = 0
    for blank, block in groupby(text.splitlines(keepends=True), str.isspace):
        lines = list(block)
        kinds = [Break.PARAGRAPH] * len(lines) if blank else _breaks(lines)
        for line, kind in zip(lines, kinds, strict=True):
            if kind:
                yield position, kind
            position += len(line)


def _breaks(block: list[str]) -> list[Break]:
    lines = [line.strip() for line in block]
    listed = _list_items(lines)
    apart = [
        (listed[row] and listed[row + 1]) or _BULLET.match(line)
        for row, line in enumerate(lines[1:])
    ]
    runs_on = [not own and line[0].islower() for own, line in zip(apart, lines[1:], strict=True)]
    width = max(map(len, lines))
    wrapped = width <= _LONGEST_WRAPPED and sum(runs_on) >= len(runs_on) / 3
    kinds = [Break.PARAGRAPH]
    for row, (first, second) in enumerate(pairwise(lines)):
        if apart[row]:
            kinds.append(Break.PARAGRAPH)
        elif runs_on[row] or (wrapped and _is_full(first, second, width)):
            kinds.append(Break.NONE)
        else:
            kinds.append(Break.UNSURE if first[-1].isalpha() else Break.PARAGRAPH)
    return kinds


def _is_full(line: str, next_line: str, width: int) -> bool:
    return len(line) + 1 + len(next_line.split(maxsplit=1)[0]) >= _FULL * width


def _list_items(lines: list[str]) -> list[bool]:
    """Short lines in a row are a list if they follow a colon or no sentence ends among them."""
    listed: list[bool] = []
    for short, run in groupby(lines, _is_short):
        items = list(run)
        introduced = bool(listed) and lines[len(listed) - 1].endswith(":")
        is_list = short and (introduced or not any(map(_SENTENCE_END.search, items)))
        listed += [is_list] * len(items)
    return listed


def _is_short(line: str) -> bool:
    return not line.endswith(":") and len(line.split(maxsplit=_LONGEST_ITEM)) <= _LONGEST_ITEM
