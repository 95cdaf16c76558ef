"""Two simple orders of the candidates, against which the other methods are measured."""

from collections.abc import Iterator

import numpy as np

from kljuc.arrays.kernel import Floats
from kljuc.keyphrases.candidates import Candidates
from kljuc.keyphrases.choice import Choice, Reason, Task
from kljuc.keyphrases.phrase_table import FOUND


def tfidf(task: Task) -> Iterator[Choice]:
    """Mentions times inverse document frequency, as a share of the greatest."""
    found, table = task.analysis.candidates, task.model.phrases
    weights = np.diff(found.bounds) * table.rarity(table.look_up(found.key)[:, FOUND])
    return _best_first(found, weights / weights.max(initial=1e-9), "frequent here, rare elsewhere")


def first_phrases(task: Task) -> Iterator[Choice]:
    """By first mention; of those that begin together, the longest."""
    found = task.analysis.candidates
    start, end = found.start[found.bounds[:-1]], found.end[found.bounds[:-1]]
    ranks = np.argsort(np.lexsort((-end, start)))
    return _best_first(found, 1 / (1.0 + ranks), "early in the text")


def _best_first(found: Candidates, scores: Floats, reason: str) -> Iterator[Choice]:
    for candidate in np.argsort(-scores, kind="stable").tolist():
        score = scores.item(candidate)
        reasons = (Reason(reason, round(score, 2)),)
        yield Choice(found.key.item(candidate), score, found.mentions(candidate), (), reasons)
