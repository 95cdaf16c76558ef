"""Two simple orders of the candidates, against which the other methods are measured."""

import numpy as np

from kljuc.arrays.kernel import Floats
from kljuc.keyphrases.candidates import Candidates
from kljuc.keyphrases.phrase_table import rarity
from kljuc.keyphrases.ranking import Ranking, Reason, Task


def tfidf(task: Task) -> Ranking:
    """Mentions times inverse document frequency, as a share of the greatest."""
    found, table = task.analysis.candidates, task.model.phrases
    weights = np.diff(found.bounds) * rarity(table.documents, table.look_up(found.key))
    return _ranking(found, weights / weights.max(initial=1e-9), "frequent here, rare elsewhere")


def first_phrases(task: Task) -> Ranking:
    """By first mention; of those that begin together, the longest."""
    found = task.analysis.candidates
    start, end = found.start[found.bounds[:-1]], found.end[found.bounds[:-1]]
    ranks = np.argsort(np.lexsort((-end, start)))
    return _ranking(found, 1 / (1.0 + ranks), "early in the text")


def _ranking(found: Candidates, scores: Floats, reason: str) -> Ranking:
    return Ranking(found, scores, lambda own: (Reason(reason, round(scores.item(own), 2)),))
