"""The default method: boosted trees score each candidate by its features."""

from functools import partial

import numpy as np

from kljuc.kernels.jit import Floats
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import NAMES, REASONS, feature_table
from kljuc.keyphrases.forest import Forest
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.results import Reason

_MOST_REASONS = 3
_WHYS = list(Why)
_WHY_OF_COLUMN = np.array([_WHYS.index(REASONS[name]) for name in NAMES])
_ONCE = NAMES.index("count_once")


def ranker(task: Task) -> Ranking:
    analysis, model = task.analysis, task.model
    table = feature_table(analysis, model.topics, model.phrases, task.mixture)
    scores, reasons = model.ranker.probabilities(table), partial(_reasons, model.ranker, table)
    return Ranking(analysis.candidates, scores, reasons, analysis.acronym_pair)


def _reasons(forest: Forest, table: Floats, candidate: int) -> tuple[Reason, ...]:
    """The groups of features that raised the candidate's log-odds most."""
    contributions = forest.contributions(table[candidate : candidate + 1], _WHY_OF_COLUMN)
    gains = dict(zip(_WHYS, contributions[:, 0].tolist(), strict=False))
    if table[candidate, _ONCE]:
        del gains[Why.FREQUENT]
    ranked = sorted(((gain, why.value) for why, gain in gains.items() if gain > 0), reverse=True)
    return tuple(Reason(reason, round(gain, 2)) for gain, reason in ranked[:_MOST_REASONS])
