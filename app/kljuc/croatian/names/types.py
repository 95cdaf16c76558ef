"""What a phrase is the name of, if anything."""

import numpy as np

from kljuc.croatian.names.finder import Names
from kljuc.croatian.names.gazetteer import TYPES
from kljuc.croatian.noun_phrases import Candidates, mentions_of
from kljuc.croatian.phrase_types import CONCEPT
from kljuc.kernels.jit import Bools, Floats, Ints, kernel

# The mean probability that a name's mentions need. With a capital, the doubt is only over its ends.
_WITH_CAPITAL, _WITHOUT_CAPITAL = 0.12, 0.45


@kernel
def name_votes(names: Names, candidates: Candidates) -> Floats:
    """Candidate × type: the sum of its mentions' probabilities. The last row is for `MISSING`."""
    first_at = np.full(names.start[-1] + 2 if len(names.start) else 1, len(names.start))
    for row in range(len(names.start) - 1, -1, -1):
        first_at[names.start[row]] = row
    votes = np.zeros((len(candidates.key) + 1, TYPES), np.float32)
    for candidate in range(len(candidates.key)):
        for mention in mentions_of(candidates, candidate):
            start, end = candidates.start[mention], candidates.end[mention]
            row = first_at[min(start, len(first_at) - 1)]
            while row < len(names.start) and names.start[row] == start:
                for kind in range(TYPES if names.end[row] == end else 0):
                    votes[candidate, kind] += names.probability[row, kind]
                row += 1
    return votes


@kernel
def phrase_types(names: Names, capital: Bools, candidates: Candidates, pairs: Ints) -> Ints:
    """Each candidate's row of `PHRASE_TYPES`, by the votes of all its mentions. An acronym and what
    it stands for pool theirs."""
    votes, needed = name_votes(names, candidates), np.zeros(len(candidates.key) + 1)
    for candidate in range(len(candidates.key)):
        for mention in mentions_of(candidates, candidate):
            has_capital = capital[candidates.start[mention]]
            needed[candidate] += _WITH_CAPITAL if has_capital else _WITHOUT_CAPITAL
    types = np.full(len(candidates.key), CONCEPT, np.uint8)
    for candidate, pair in enumerate(pairs):
        total = best = np.float32(0)
        for kind in range(TYPES):
            total += votes[candidate, kind] + votes[pair, kind]
        if total > needed[candidate] + needed[pair]:
            for kind in range(TYPES):
                if votes[candidate, kind] + votes[pair, kind] > best:
                    types[candidate], best = kind, votes[candidate, kind] + votes[pair, kind]
    return types
