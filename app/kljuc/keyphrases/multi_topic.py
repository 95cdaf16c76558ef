"""Petkovski's multi-topic method: the keywords are the words that are in any reduced topic."""

from collections.abc import Iterator

from kljuc.keyphrases.choice import Choice, Task
from kljuc.keyphrases.expansion import expand


def multi_topic(task: Task) -> Iterator[Choice]:
    _, ranks = task.model.topics.reduced(task.options.reduced_topic)
    return expand(task, ranks[task.rows])
