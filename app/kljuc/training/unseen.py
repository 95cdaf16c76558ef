"""Treat a document of the archive as if the model had not seen it, and judge its ranking."""

import numpy as np

from kljuc.evaluation.strict import strict_measures
from kljuc.kernels.jit import Bools, Floats
from kljuc.kernels.sorting import best_first
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.features.table import feature_table
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.keyphrases.termbase import Termbase
from kljuc.topics.model import TopicModel
from kljuc.training.corpus_stats import leave_one_out


def unseen_table(
    analysis: Analysis,
    topics: TopicModel,
    phrases: PhraseTable,
    chosen: Bools,
    *,
    labelled: bool,
    termbase: Termbase | None = None,
) -> Floats:
    """Its feature table, without its own share of the counts. See `leave_one_out`."""
    counts = leave_one_out(phrases.look_up(analysis.candidates.key), chosen, labelled=labelled)
    return feature_table(analysis, topics, phrases, counts=counts, termbase=termbase)


def measures(scores: Floats, chosen: Bools) -> dict[str, float]:
    best = best_first(scores)[:10].tolist()
    return strict_measures(best, set(np.flatnonzero(chosen).tolist()))
