"""Which of a document's candidates its editors chose."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Bools
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.terms import Terms


class Labels(NamedTuple):
    tags: Sequence[str]
    in_text: list[str]
    chosen: dict[int, str]  # the editors' spelling, by candidate


def labels_of(analysis: Analysis, tags: Sequence[str]) -> Labels:
    if not tags:
        return Labels(tags, [], {})
    matches = Terms(tags).find(analysis.text, analysis.features.stem)
    found = [tags[term] for term in matches.term.tolist()]
    chosen: dict[int, str] = {}
    for tag, candidate in zip(found, matches.candidates_in(analysis.candidates), strict=True):
        # A lone surname is the tag of the full name only if that has no tag of its own.
        if candidate != MISSING and len(tag) > len(chosen.get(candidate, "")):
            chosen[int(candidate)] = tag.strip()
    return Labels(tags, found, chosen)


def chosen_mask(analysis: Analysis, tags: Sequence[str]) -> Bools:
    return np.isin(np.arange(len(analysis.candidates.key)), list(labels_of(analysis, tags).chosen))
