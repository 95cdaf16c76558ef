"""Names in dictionary form, which are found by their roots and so in any inflection.

The package has a large gazetteer, and a model has a small one of its archive's names.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.croatian.names.roots import roots
from kljuc.croatian.tokenized import tokenize_lines
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, mix
from kljuc.kernels.jit import Ints, kernel
from kljuc.kernels.mapped import map_tables
from kljuc.kernels.perfect_hash import PerfectHash, build_perfect_hash, slot_of

SHIPPED = Path(__file__).with_name("learnt") / "gazetteer"
LONGEST_NAME = 12  # tokens
MOST_PROMINENT = 12
MENTIONS_PER_TEXT = 4  # that each text with a name counts as


class Hint(IntEnum):
    """What a list takes a name for. The first four are the types of names."""

    PERSON = 0
    PLACE = 1
    ORGANISATION = 2
    NAME = 3  # of an event, a work, a product or a law
    TITLE = 4  # of an encyclopaedia's article, which may be about anything
    GIVEN = 5
    SURNAME = 6


TYPES = 4


class Listing(NamedTuple):
    spelling: str
    hint: int
    prominence: int  # see `prominence_of`


def prominence_of(mentions: int) -> int:
    """The number of binary digits in an estimate of a name's mentions."""
    return min(mentions.bit_length(), MOST_PROMINENT)


class Gazetteer(NamedTuple):
    """Names with the same roots share a slot. Each beginning of a name has a slot too, so that a
    search knows when to stop. The last row is empty, and is what `MISSING` reads."""

    slots: PerfectHash
    hints: Ints  # a bit for the `Hint` of each of the slot's names
    best: Ints  # the hint of its most prominent name
    prominence: Ints
    bounds: Ints  # each slot's slice of `text`
    text: Ints  # UTF-8, with a line for each name: its hint, its prominence and its spelling


@cache
def shipped_gazetteer() -> Gazetteer:
    return map_tables(SHIPPED, Gazetteer)


@cache
def empty_gazetteer() -> Gazetteer:
    return build_gazetteer([])


def build_gazetteer(listings: Iterable[Listing]) -> Gazetteer:
    ranked = sorted(listings, key=lambda listing: (-listing.prominence, listing))
    text, bounds = tokenize_lines([listing.spelling for listing in ranked])
    beginnings, sizes = _beginnings(roots(text.tokens, text.spelling), bounds), np.diff(bounds)
    keys = np.unique(np.append(beginnings, EMPTY_KEY))
    slots, order = build_perfect_hash(keys)
    slot_by_key = dict(
        zip(
            keys[order[order != MISSING]].tolist(),
            np.flatnonzero(order != MISSING).tolist(),
            strict=True,
        )
    )
    rows = np.flatnonzero((sizes > 0) & (sizes <= LONGEST_NAME)).tolist()
    slot_of_row = {row: slot_by_key[beginnings.item(bounds[row + 1] - 1)] for row in rows}

    hints, best, prominence = np.zeros((3, len(order)), np.uint8)
    lines = [b""] * len(order)
    for slot, members in groupby(
        sorted(rows, key=slot_of_row.__getitem__), slot_of_row.__getitem__
    ):
        names = [ranked[row] for row in members]
        hints[slot] = sum({1 << name.hint for name in names})
        _, best[slot], prominence[slot] = names[0]
        lines[slot] = "\n".join(f"{n.hint:x}{n.prominence:x}{n.spelling}" for n in names).encode()
    ends = np.cumsum([0, *map(len, lines)], dtype=np.uint32)
    return Gazetteer(
        slots, hints, best, prominence, ends, np.array(bytearray().join(lines), np.uint8)
    )


def look_up(gazetteer: Gazetteer, name_roots: Ints) -> list[list[Listing]]:
    """The names with the root of each word, and last those with the roots of all the words."""
    return [
        [
            Listing(line[2:], int(line[0], 16), int(line[1], 16))
            for line in str(gazetteer.text.data[start:end], "utf-8").splitlines()
        ]
        for start, end in _slices(gazetteer.slots, gazetteer.bounds, name_roots).tolist()
    ]


@kernel
def _slices(slots: PerfectHash, bounds: Ints, name_roots: Ints) -> Ints:
    slices, whole = np.zeros((len(name_roots) + 1, 2), np.int64), EMPTY_KEY
    for row in range(len(slices)):
        if row < len(name_roots):
            key, whole = mix(EMPTY_KEY, name_roots[row]), mix(whole, name_roots[row])
        else:
            key = whole
        slot = slot_of(slots, key)
        if slot != MISSING:
            slices[row, 0], slices[row, 1] = bounds[slot], bounds[slot + 1]
    return slices


@kernel
def _beginnings(root: Ints, bounds: Ints) -> Ints:
    """For each token, the key of its name up to and with it."""
    keys = np.empty(len(root), np.int64)
    for name in range(len(bounds) - 1):
        key = EMPTY_KEY
        for token in range(bounds[name], bounds[name + 1]):
            keys[token] = key = mix(key, root[token])
    return keys
