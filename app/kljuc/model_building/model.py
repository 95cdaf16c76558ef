"""The shipped model: topics and phrases from the open articles, and a ranker from tagged ones."""

from collections.abc import Mapping, Sequence

import numpy as np

from kljuc.documents.archive import TaggedOnDemand
from kljuc.documents.document import Document
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import feature_table, names_for
from kljuc.keyphrases.model import Model
from kljuc.models.bundle import Bundle
from kljuc.taggers.protocol import Tagger
from kljuc.topics.engines import EngineName
from kljuc.topics.options import TopicOptions
from kljuc.training.boosting import TrainingExample, fit_forest, training_example
from kljuc.training.corpus_stats import leave_one_out
from kljuc.training.labels import chosen_mask
from kljuc.training.trainer import Background, learn_background

# The smaller sets would otherwise count for little.
SET_WEIGHTS = {"news": 1.0, "abstracts": 2.0, "theses": 2.0}


def open_background(
    articles: Sequence[Document], tagger: Tagger, engine: EngineName = "gibbs"
) -> Background:
    return learn_background(
        TaggedOnDemand(articles, tagger), TopicOptions(engine=engine, topics=40)
    )


def examples(
    sets: Mapping[str, Sequence[Document]], background: Background, tagger: Tagger
) -> list[tuple[Document, TrainingExample]]:
    """Each document teaches twice: beside the open articles, and beside its own set without the
    tags. So the same weights also serve a user who has trained on an untagged archive."""
    random = np.random.default_rng(0)
    found = []
    for name, documents in sets.items():
        unlabelled = [document.model_copy(update={"keyphrases": ()}) for document in documents]
        in_domain = open_background(unlabelled, tagger)
        for document, text in TaggedOnDemand(documents, tagger):
            analysis = analyse(text)
            if not (chosen := chosen_mask(analysis, document.keyphrases)).any():
                continue
            counts = leave_one_out(
                in_domain.phrases.look_up(analysis.candidates.key), chosen, labelled=False
            )
            for table in (
                feature_table(analysis, background.topics, background.phrases),
                feature_table(analysis, in_domain.topics, in_domain.phrases, counts=counts),
            ):
                table, kept, weight = training_example(table, chosen, random)
                found.append(
                    (document, TrainingExample(table, kept, weight * SET_WEIGHTS[name] / 2))
                )
    return found


def general_bundle(
    background: Background,
    taught: Sequence[tuple[Document, TrainingExample]],
    without: Sequence[str] = (),
) -> Bundle:
    """Of the tagged documents, only the trees' thresholds and a hash of each text remain."""
    ranker = fit_forest(
        [example for _, example in taught], without=(*names_for(Why.HISTORY), *without)
    )
    labelled = sorted({document.fingerprint for document, _ in taught})
    lineage = background.lineage.model_copy(update={"labelled": labelled})
    return Bundle.seal(Model(background.topics, background.phrases, ranker), lineage)
