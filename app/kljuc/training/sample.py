"""The tagged documents that a model's ranker is fitted and judged on."""

from collections.abc import Collection, Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np

from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.matching import gold_tags
from kljuc.evaluation.seen import Trace, marks_of, seen_by
from kljuc.kernels.jit import Bools
from kljuc.keyphrases.analysis import Analysis
from kljuc.models.bundle import Bundle
from kljuc.training.corpus_stats import CorpusStats
from kljuc.training.labels import chosen_mask

_MOST_DOCUMENTS = 1_200  # more hardly improve the trees; the tags' history counts every document
_MOST_CHARACTERS = 20_000_000
_FOLDS = 4


class Tagged(NamedTuple):
    document: Document
    analysis: Analysis
    chosen: Bools  # per candidate

    @classmethod
    def of(cls, document: Document, analysis: Analysis) -> Tagged:
        return cls(document, analysis, chosen_mask(analysis, gold_tags(document)))


Sample = Mapping[int, Tagged]  # by row of the archive


def sampled_rows(stats: CorpusStats, seed: int) -> set[int]:
    rows = np.random.default_rng(seed).permutation(list(stats.fingerprints))[:_MOST_DOCUMENTS]
    before = np.cumsum([0, *(stats.sizes[row] for row in rows.tolist())])[:-1]
    return set(rows[before < _MOST_CHARACTERS].tolist())


def seen_in(sample: Sample, bundle: Bundle, corpus_hash: str = "") -> set[str]:
    """The fingerprints of the documents whose tags a model has learnt."""
    traces = [Trace(marks_of(one.document), bool(one.chosen.any())) for one in sample.values()]
    return {
        trace.marks[0] for trace in compress(traces, seen_by(bundle.manifest, corpus_hash, traces))
    }


def quarters(sample: Sample, seen: Collection[str]) -> list[set[int]]:
    """The rows whose fingerprints are not in `seen`, in parts that keep near copies together. A
    part with most of the sample is left out, since nothing could be learnt without it."""
    documents = {row: tagged.document for row, tagged in sample.items()}
    folds = assign_folds(list(documents.values()), _FOLDS)
    parts = [
        {row for row, own in zip(documents, folds, strict=True) if own == fold}
        for fold in reversed(range(_FOLDS))  # the first has the largest family of near copies
    ]
    fair = (part for part in parts if 2 * len(part) <= len(sample))
    unseen = ({row for row in part if documents[row].fingerprint not in seen} for part in fair)
    return list(filter(None, unseen))
