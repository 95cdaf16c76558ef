"""Score the candidates by the learnt model."""

from functools import partial

from kljuc.keyphrases.ranker.features import features
from kljuc.keyphrases.ranker.reasons import main_reasons
from kljuc.keyphrases.ranking import Ranking, Task


def ranker(task: Task) -> Ranking:
    analysis, model, found = task.analysis, task.model, task.analysis.candidates
    counts = model.phrases.look_up(found.key)
    table = features(analysis, model.topics, task.rows, task.theta, model.phrases, counts)
    scores = model.ranker.probabilities(table)
    return Ranking(found, scores, partial(main_reasons, model.ranker, table), analysis.partner)
