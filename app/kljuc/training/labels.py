"""Which of a document's candidates its editors chose."""

from collections.abc import Sequence

import numpy as np

from kljuc.kernels.jit import Bools
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.terms import Terms


def chosen_mask(analysis: Analysis, tags: Sequence[str]) -> Bools:
    return np.isin(np.arange(len(analysis.candidates.key)), list(chosen_candidates(analysis, tags)))


def chosen_candidates(analysis: Analysis, tags: Sequence[str]) -> dict[int, str]:
    """The editors' spelling, by candidate. A tag that is not in the text has none."""
    terms, candidates = Terms(tags), analysis.candidates
    chosen: dict[int, str] = {}
    for term, start, end in zip(*terms.find(analysis.text, analysis.features.stem), strict=True):
        for mention in np.flatnonzero((candidates.start == start) & (candidates.end == end)):
            candidate = int(np.searchsorted(candidates.bounds, mention, "right")) - 1
            # A lone surname is the tag of the full name only if that has no tag of its own.
            if candidate not in chosen or len(terms.terms[term]) > len(chosen[candidate]):
                chosen[candidate] = terms.terms[term].strip()
    return chosen
