"""Petkovski's multi-topic method: the keywords are the words that are in any reduced topic."""

from kljuc.keyphrases.methods.expansion import expand
from kljuc.keyphrases.ranking import Ranking, Task


def multi_topic(task: Task) -> Ranking:
    _, ranks = task.model.topics.reduced(task.options.reduced_topic)
    return expand(task, ranks[task.mixture.rows])
