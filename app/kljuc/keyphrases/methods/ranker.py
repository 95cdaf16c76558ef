"""The learnt methods: `ranker`, which is the default, and `neural`, which adds the encoder."""

from functools import partial
from math import log

import numpy as np

from kljuc.encoder import Encode
from kljuc.kernels.jit import Bools, Floats
from kljuc.kernels.logarithm import probabilities
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import NAMES, REASONS, feature_table
from kljuc.keyphrases.ranker.ensemble import Ranker, Scoring
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.results import Reason
from kljuc.keyphrases.subjects.index import LINEAR, Suggestions
from kljuc.keyphrases.subjects.selection import SIMILAR_TEXTS
from kljuc.support.resources import resolve

_MOST_REASONS = 3
_TRUST_IN_KEYWORDS = 0.95  # the least score of a keyword that the text lists
_CERTAIN = 1e-6  # a probability nearer to 0 or 1 has no useful odds
_WHYS = list(Why)
_WHY_OF_COLUMN = np.array([_WHYS.index(REASONS[name]) for name in NAMES])
_ONCE = NAMES.index("count_once")
_BY_NETWORKS = "stands out among the text's phrases"


def ranker(task: Task, encode: Encode | None = None) -> Ranking:
    analysis, model = task.analysis, task.model
    suggestions = model.subjects.suggest(analysis) if model.subjects else None
    table = feature_table(analysis, model.topics, model.phrases, task.mixture, suggestions)
    scoring = model.ranker.score(analysis, table, encode)
    reasons = partial(_reasons, model.ranker, table, scoring)
    scores = probabilities(scoring.log_odds)
    ranking = Ranking(analysis.candidates, scores, reasons, analysis.acronym_pair, suggestions)
    if suggestions:
        ranking = _with_suggestions(ranking, suggestions)
    keywords = analysis.keywords
    return _with_keywords(ranking, keywords.has(analysis.candidates.key)) if keywords else ranking


def neural(task: Task) -> Ranking:
    return ranker(task, resolve("kljuc.encoder.transformer:shared_encoder")().encode)


def _with_suggestions(ranking: Ranking, suggestions: Suggestions) -> Ranking:
    """Raise the tags of similar texts, and lower what editors have rejected. A few corrections
    are too little for the trees to learn from, and should still tell."""
    floor = suggestions.votes[:, LINEAR]

    def reasons(candidate: int) -> tuple[Reason, ...]:
        if floor[candidate] <= ranking.scores[candidate]:
            return ranking.reasons(candidate)
        return _raised(ranking, candidate, floor.item(candidate), SIMILAR_TEXTS)

    scores = np.maximum(ranking.scores, floor) * suggestions.kept
    return ranking._replace(scores=scores, reasons=reasons)


def _with_keywords(ranking: Ranking, listed: Bools) -> Ranking:
    """Raise the phrases that the text lists as its keywords. The trees cannot learn this, since
    such a list gives a training document's answer away."""
    scores = np.where(listed, 1 - (1 - ranking.scores) * (1 - _TRUST_IN_KEYWORDS), ranking.scores)

    def reasons(candidate: int) -> tuple[Reason, ...]:
        if not listed[candidate]:
            return ranking.reasons(candidate)
        return _raised(ranking, candidate, scores.item(candidate), "among the text's own keywords")

    return ranking._replace(scores=scores, reasons=reasons)


def _raised(ranking: Ranking, candidate: int, score: float, why: str) -> tuple[Reason, ...]:
    """The reasons of a candidate whose score was raised."""
    before, after = np.clip([ranking.scores.item(candidate), score], _CERTAIN, 1 - _CERTAIN)
    gain = log(after / (1 - after) * (1 - before) / before)
    return (Reason(why, round(gain, 2)), *ranking.reasons(candidate))[:_MOST_REASONS]


def _reasons(model: Ranker, table: Floats, scoring: Scoring, candidate: int) -> tuple[Reason, ...]:
    """The groups of features that raised the candidate's log-odds most."""
    contributions = model.contributions(table[candidate : candidate + 1], _WHY_OF_COLUMN)
    gains = dict(zip(map(str, _WHYS), contributions[:, 0].tolist(), strict=False))
    gains[_BY_NETWORKS] = scoring.general.item(candidate) - scoring.trees.item(candidate)
    if table[candidate, _ONCE]:
        del gains[Why.FREQUENT]
    ranked = sorted(((gain, why) for why, gain in gains.items() if gain > 0), reverse=True)
    return tuple(Reason(reason, round(gain, 2)) for gain, reason in ranked[:_MOST_REASONS])
