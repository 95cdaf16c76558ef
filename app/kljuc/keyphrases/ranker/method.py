"""Score the candidates by the learnt model."""

from collections.abc import Iterator

import numpy as np

from kljuc.arrays.hashing import MISSING
from kljuc.keyphrases.choice import Choice, Task
from kljuc.keyphrases.ranker.features import features
from kljuc.keyphrases.ranker.reasons import main_reasons


def ranker(task: Task) -> Iterator[Choice]:
    analysis, model, found = task.analysis, task.model, task.analysis.candidates
    counts = model.phrases.look_up(found.key)
    table = features(analysis, model.topics, task.rows, task.theta, model.phrases, counts)
    scores = 1 / (1 + np.exp(-model.ranker.log_odds(table)))
    for candidate in np.argsort(-scores, kind="stable").tolist():
        key, partner = found.key.item(candidate), analysis.partner.item(candidate)
        # The list would drop other phrases too, but only after their reasons were worked out.
        if task.allowed is None or key in task.allowed:
            yield Choice(
                key,
                scores.item(candidate),
                found.mentions(candidate),
                () if partner == MISSING else tuple(found.mentions(partner)),
                main_reasons(model.ranker, table, candidate) if task.options.explain else (),
            )
