"""What the language at large says of phrases and words, whatever the model.

Entries are found by their roots, which owe nothing to the tagger. See the model card for sources.
"""

from enum import IntFlag
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.croatian.noun_phrases import Candidates
from kljuc.kernels.hashing import EMPTY_KEY, extend
from kljuc.kernels.jit import Ints, kernel
from kljuc.kernels.mapped import map_tables
from kljuc.kernels.perfect_hash import PerfectHash

SHIPPED = Path(__file__).with_name("learnt") / "termbase"

# Columns of `Termbase.entries`. After `Lists`, each counts documents: the open ones that have the
# entry, and that have it more than once; the labelled ones that have it, and in which it was chosen
# or, for a word, is part of what was chosen.
LISTS, FOUND, RECURS, OFFERED, CHOSEN = range(5)


class Lists(IntFlag):
    WIKIPEDIA = 1
    EUROVOC = 2
    IATE = 4
    WORDNET = 8


class Termbase(NamedTuple):
    slots: PerfectHash  # by a word's root, or by a phrase's key from `term_keys`
    entries: Ints  # the last row is zeros, and is what `MISSING` reads


@cache
def shipped_termbase() -> Termbase:
    return map_tables(SHIPPED, Termbase)


@kernel
def term_keys(root: Ints, candidates: Candidates) -> Ints:
    """The key of each candidate's roots, as a gazetteer also has it."""
    keys = np.empty(len(candidates.key), np.int64)
    for candidate, first in enumerate(candidates.bounds[:-1]):
        keys[candidate] = extend(EMPTY_KEY, root, candidates.start[first], candidates.end[first])
    return keys
