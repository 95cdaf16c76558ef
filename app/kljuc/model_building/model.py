"""Fit the shipped ranker: first its trees, and then both networks on the trees' shortlists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kljuc.encoder import Encode
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import names_for
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.ranker.ensemble import Ranker
from kljuc.keyphrases.ranker.network import Network
from kljuc.keyphrases.ranker.word_vectors import WordVectors
from kljuc.model_building.background import Background
from kljuc.model_building.lessons import Lesson
from kljuc.models.bundle import Bundle
from kljuc.training.boosting import GENERAL, fit_forest, training_example
from kljuc.training.networks import Schedule, ShortlistExample, fit_network, new_network

# The people's sets are small, and would otherwise count for little.
_WEIGHTS = {"passage": 1, "sentence": 1, "news": 2.5, "abstracts": 3, "theses": 3}
_NETWORK_UNITS, _NETWORK = 64, Schedule(epochs=16, learning_rate=0.003)
_HEAD_UNITS, _HEAD = 96, Schedule(epochs=10, learning_rate=0.002)


def general_bundle(
    background: Background, lessons: Sequence[Lesson], vectors: WordVectors, encode: Encode | None
) -> Bundle:
    """Of the people's sets, only weights and a hash of each text remain. The model has a
    head only if there is an encoder."""
    random = np.random.default_rng(0)
    examples = [
        training_example(table, lesson.grades, random, weight=_weight(lesson))
        for lesson in lessons
        for table in lesson.tables
    ]
    trees = Ranker(fit_forest(examples, GENERAL, without=names_for(Why.HISTORY)), vectors)
    network = _fitted(list(_shortlists(trees, lessons, None)), _NETWORK_UNITS, _NETWORK)
    head = (
        _fitted(list(_shortlists(trees, lessons, encode)), _HEAD_UNITS, _HEAD) if encode else None
    )
    ranker = replace(trees, network=network, head=head)
    taught = {lesson.labelled.document.fingerprint for lesson in lessons}
    labelled = sorted(taught.union(background.lineage.labelled))
    lineage = background.lineage.model_copy(update={"labelled": labelled})
    return Bundle.seal(Model(background.topics, background.phrases, ranker), lineage)


def _weight(lesson: Lesson) -> float:
    return _WEIGHTS[lesson.labelled.source] / len(lesson.tables)


def _shortlists(
    trees: Ranker, lessons: Sequence[Lesson], encode: Encode | None
) -> Iterator[ShortlistExample]:
    for lesson in lessons:
        for table in lesson.tables:
            if shortlist := trees.score(lesson.analysis, table, encode).shortlist:
                yield ShortlistExample(
                    shortlist, lesson.grades[shortlist.candidates], _weight(lesson)
                )


def _fitted(examples: Sequence[ShortlistExample], units: int, schedule: Schedule) -> Network:
    return fit_network(new_network(examples, units), examples, schedule)
