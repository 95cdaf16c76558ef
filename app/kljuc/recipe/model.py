"""The shipped model: topics and phrases from the open articles, and a ranker from tagged ones."""

from collections.abc import Mapping, Sequence

import numpy as np

from kljuc.documents.document import Document
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.ranker.features import HISTORY
from kljuc.language.tagged import Tagger
from kljuc.storage.bundle import Bundle
from kljuc.topics.engines import Engine
from kljuc.training.archive import TaggedOnDemand
from kljuc.training.boosting import Lesson, fit_forest, lesson
from kljuc.training.census import without_own
from kljuc.training.labels import chosen_mask
from kljuc.training.options import TrainingOptions
from kljuc.training.refit import feature_table
from kljuc.training.trainer import Background, learn_background

# The smaller sets would otherwise count for little.
SET_WEIGHTS = {"news": 1.0, "abstracts": 2.0, "theses": 2.0}


def open_background(
    articles: Sequence[Document], tagger: Tagger, engine: Engine = "gibbs"
) -> Background:
    no_names = np.empty(0, np.int64)
    return learn_background(
        TaggedOnDemand(articles, tagger), no_names, TrainingOptions(engine=engine, topics=40)
    )


def lessons(
    sets: Mapping[str, Sequence[Document]], background: Background, tagger: Tagger
) -> list[tuple[Document, Lesson]]:
    """Each document teaches twice: beside the open articles, and beside its own set without the
    tags. So the same weights also serve a user who has trained on an untagged archive."""
    random = np.random.default_rng(0)
    found = []
    for name, documents in sets.items():
        untagged = [document.model_copy(update={"keyphrases": ()}) for document in documents]
        own = open_background(untagged, tagger)
        for document, text in TaggedOnDemand(documents, tagger):
            analysis = analyse(text)
            if not (chosen := chosen_mask(analysis, document.keyphrases)).any():
                continue
            counts = without_own(own.phrases.look_up(analysis.candidates.key), chosen, read=False)
            for table in (
                feature_table(analysis, background.topics, background.phrases),
                feature_table(analysis, own.topics, own.phrases, counts),
            ):
                table, kept, weight = lesson(table, chosen, random)
                found.append((document, Lesson(table, kept, weight * SET_WEIGHTS[name] / 2)))
    return found


def general_bundle(
    background: Background, taught: Sequence[tuple[Document, Lesson]], without: Sequence[str] = ()
) -> Bundle:
    """Of the tagged documents, only the trees' thresholds and a hash of each text remain."""
    ranker = fit_forest([own for _, own in taught], without=(*HISTORY, *without))
    labelled = sorted({document.fingerprint for document, _ in taught})
    lineage = background.lineage.model_copy(update={"labelled": labelled})
    return Bundle.seal(Model(background.topics, background.phrases, ranker), lineage)
