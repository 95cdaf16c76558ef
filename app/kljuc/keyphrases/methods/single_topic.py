"""Petkovski's single-topic method: the keywords are the words of the document's best topic."""

import numpy as np

from kljuc.kernels.hashing import MISSING
from kljuc.keyphrases.methods.expansion import expand
from kljuc.keyphrases.ranking import Ranking, Task


def single_topic(task: Task) -> Ranking:
    topics, options = task.model.topics, task.options
    topic, rank = (column[task.mixture.rows] for column in topics.reduced(options.reduced_topic))
    phi = topics.phi[task.mixture.rows, topic]
    weight = phi * task.mixture.theta[topic]
    counts = (topic != MISSING) & (phi > options.t1) & (weight > options.t2)
    best = np.argmax(np.bincount(topic[counts], weight[counts], topics.size))
    return expand(task, np.where(counts & (topic == best), rank, MISSING))
