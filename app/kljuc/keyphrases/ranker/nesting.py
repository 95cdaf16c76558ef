"""Features of how candidates lie inside one another."""

import numpy as np

from kljuc.arrays.hashing import MISSING
from kljuc.arrays.kernel import Floats, Ints, step
from kljuc.arrays.logarithm import log
from kljuc.keyphrases.candidates import Candidates, mentions_of

NESTING = ("absorbed", "extensions", "cohesion", "partner_count", "partner_first")


@step
def nesting(found: Candidates, partner: Ints, size: int, table: Floats) -> None:
    """`absorbed` is the greatest share of a candidate's mentions that lie in one longer candidate,
    and `cohesion` the greatest share of a shorter one's that lie in it."""
    counts = np.diff(found.bounds)
    longest = (found.end - found.start).max() if len(counts) else 0
    at = np.full((size, longest + 1), MISSING, np.int32)
    for candidate in range(len(counts)):
        for mention in mentions_of(found, candidate):
            at[found.start[mention], found.end[mention] - found.start[mention]] = candidate
    for outer, first in enumerate(found.bounds[:-1]):
        start, end = found.start[first], found.end[first]
        for inner_start in range(start, end):
            for length in range(1, min(end - inner_start, end - start - 1) + 1):
                inner = at[inner_start, length]
                if inner != MISSING:
                    share = min(counts[outer] / counts[inner], 1.0)
                    table[inner, 0] = max(table[inner, 0], share)
                    table[inner, 1] += length == end - start - 1
                    table[outer, 2] = max(table[outer, 2], share)
        if partner[outer] != MISSING:
            table[outer, 3] = log(1 + counts[partner[outer]])
            table[outer, 4] = 1 / np.log(3 + found.start[found.bounds[partner[outer]]])
    for row in table:
        row[1] = log(1 + int(row[1]))
