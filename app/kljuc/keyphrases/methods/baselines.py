"""Two simple orders of the candidates, against which the other methods are measured."""

import numpy as np

from kljuc.keyphrases.phrase_table import inverse_document_frequency
from kljuc.keyphrases.ranking import Ranking, Task, single_reason


def tfidf(task: Task) -> Ranking:
    """Mentions times inverse document frequency, as a share of the greatest."""
    candidates, phrases = task.analysis.candidates, task.model.phrases
    idf = inverse_document_frequency(phrases.documents, phrases.look_up(candidates.key))
    weights = np.diff(candidates.bounds) * idf
    scores = weights / weights.max(initial=1e-9)
    return Ranking(candidates, scores, single_reason("frequent here, rare elsewhere", scores))


def first_phrases(task: Task) -> Ranking:
    """By first mention; of those that begin together, the longest."""
    candidates = task.analysis.candidates
    start, end = candidates.start[candidates.bounds[:-1]], candidates.end[candidates.bounds[:-1]]
    scores = 1 / (1.0 + np.argsort(np.lexsort((-end, start))))
    return Ranking(candidates, scores, single_reason("early in the text", scores))
