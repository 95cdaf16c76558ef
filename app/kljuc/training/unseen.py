"""Treat a document of the archive as if the model had not seen it, and judge its ranking."""

import numpy as np

from kljuc.documents.document import Document
from kljuc.evaluation.strict import strict_measures
from kljuc.kernels.jit import Bools, Floats, Ints
from kljuc.kernels.sorting import best_first
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.features.table import feature_table
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.keyphrases.subjects.index import TEXT, SubjectIndex, Suggestions
from kljuc.keyphrases.termbase import Termbase
from kljuc.topics.model import TopicModel
from kljuc.training.archive_tags import text_hash
from kljuc.training.corpus_stats import leave_one_out
from kljuc.training.sample import Tagged


def unseen_table(
    analysis: Analysis,
    topics: TopicModel,
    phrases: PhraseTable,
    chosen: Bools,
    *,
    labelled: bool,
    suggestions: Suggestions | None = None,
    termbase: Termbase | None = None,
) -> Floats:
    """Its feature table, without its own share of the counts. See `leave_one_out`."""
    counts = leave_one_out(phrases.look_up(analysis.candidates.key), chosen, labelled=labelled)
    return feature_table(analysis, topics, phrases, None, suggestions, counts, termbase)


def table_without_itself(model: Model, tagged: Tagged) -> Floats:
    """As `unseen_table`, for a document whose tags the model has."""
    index, (document, analysis, chosen) = model.subjects, tagged
    suggestions = index.suggest(analysis, own_profiles(index, document)) if index else None
    return unseen_table(
        analysis, model.topics, model.phrases, chosen, labelled=True, suggestions=suggestions
    )


def own_profiles(index: SubjectIndex, document: Document) -> Ints:
    return np.flatnonzero(index.hashes[:, TEXT] == text_hash(document))


def measures(scores: Floats, chosen: Bools) -> dict[str, float]:
    best = best_first(scores)[:10].tolist()
    return strict_measures(best, set(np.flatnonzero(chosen).tolist()))
