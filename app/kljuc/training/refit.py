"""Refit the ranker on an archive's tags, if that proves better than keeping the one there is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from kljuc.documents.archive import Archive
from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.strict import estimate
from kljuc.kernels.jit import Bools, Floats
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import feature_table, names_for
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.ranker.ensemble import Ranker
from kljuc.keyphrases.ranker.forest import Forest
from kljuc.models.bundle import Bundle
from kljuc.training.boosting import (
    ADDED,
    FROM_SCRATCH,
    TrainingExample,
    fit_forest,
    training_example,
)
from kljuc.training.corpus_stats import CorpusStats
from kljuc.training.labels import chosen_mask
from kljuc.training.unseen import measures, unseen_table

_FEWEST_LABELLED = 30
_MOST_LABELLED = 2_000  # more hardly improve the trees; the tags' history counts every document
_FOLDS = 4

Figures = list[dict[str, float]]  # one entry per document


@dataclass(frozen=True)
class Refit:
    ranker: Ranker
    verdict: dict[str, Any]
    for_head: Collection[int] = ()  # the rows that the head can learn from
    held_out: Collection[int] = ()  # those among them that can judge it


class _TestDocument(NamedTuple):
    """A document that the trial fit leaves out."""

    chosen: Bools
    table: Floats
    prior: Floats  # its candidates' scores by the ranker that training starts from
    current: Floats  # and by the current model


def refit(
    archive: Archive, stats: CorpusStats, model: Model, base: Bundle, current: Bundle, seed: int
) -> Refit:
    """The ranker to use, and a verdict that compares it with that of `current`. `model` has the
    archive's topics and phrases, and the ranker of `base`."""
    if not stats.fingerprints:
        return Refit(model.ranker, {"ranker": "kept", "reason": "no tag occurs in its own text"})
    random = np.random.default_rng(seed)
    sample = set(random.permutation(list(stats.fingerprints))[:_MOST_LABELLED].tolist())
    enough = len(sample) >= _FEWEST_LABELLED
    # Trees that have seen these tags can be neither built upon nor judged by them.
    new_to_base = sample - _seen(stats, base)
    new_to_both = new_to_base - _seen(stats, current)
    base_is_fair = not enough or len(new_to_base) >= 0.8 * len(sample)
    current_is_fair = base_is_fair and len(new_to_both) >= min(_FEWEST_LABELLED, len(sample))
    pool = new_to_both if current_is_fair else new_to_base if base_is_fair else sample
    held_out = _held_out(archive, pool) if enough else pool
    final, trial, tests = _examples(archive, stats, model, current, sample, held_out, random)

    if base_is_fair:
        kept = [measures(test.prior, test.chosen) for test in tests]
    else:
        kept = _figures(fit_forest(trial, FROM_SCRATCH, without=names_for(Why.HISTORY)), tests)
    growth = ADDED if base_is_fair else FROM_SCRATCH
    new = _figures(fit_forest(trial, growth), tests, added=base_is_fair) if enough else kept
    wins = sum(row["nDCG"] for row in new) > sum(row["nDCG"] for row in kept)
    verdict: dict[str, Any] = {"ranker": "refitted" if wins else "kept"}
    if not enough:
        verdict["reason"] = (
            f"fewer than {_FEWEST_LABELLED} documents have a tag that is in their text"
        )
    if tests:
        served = [measures(test.current, test.chosen) for test in tests]
        verdict |= {
            "held_out_documents": len(tests),
            "new": _summary(new if wins else kept),
            "current": _summary(served if current_is_fair else kept),
            "current_model": current.version,
        }
    if not current_is_fair:
        verdict["note"] = (
            "the current model has seen these tags, so a general ranker stands in for it"
        )
    ranker = model.ranker
    if wins and base_is_fair:
        ranker = ranker.plus(fit_forest(final, ADDED))
    elif wins:
        ranker = replace(ranker, forest=fit_forest(final, FROM_SCRATCH), network=None, archive=None)
    # Neither can a head that has seen these tags be judged by them.
    for_head = sample if enough and base_is_fair else set()
    return Refit(ranker, verdict, for_head, held_out)


def _seen(stats: CorpusStats, bundle: Bundle) -> set[int]:
    known = set(bundle.manifest.labelled)
    return {row for row, fingerprint in stats.fingerprints.items() if fingerprint in known}


def _held_out(archive: Archive, pool: set[int]) -> set[int]:
    """The rows to test on: the last fold, since the first has the largest family of near copies."""
    documents: Mapping[int, Document] = {
        row: document for row, document in enumerate(archive.documents) if row in pool
    }
    folds = assign_folds(list(documents.values()), _FOLDS)
    rows = {row for row, fold in zip(documents, folds, strict=True) if fold == _FOLDS - 1}
    return rows or set(list(documents)[::_FOLDS])


def _examples(
    archive: Archive,
    stats: CorpusStats,
    model: Model,
    current: Bundle,
    sample: Collection[int],
    held_out: Collection[int],
    random: np.random.Generator,
) -> tuple[list[TrainingExample], list[TrainingExample], list[_TestDocument]]:
    """The examples of the final fit, those of the trial fit, and the trial's test documents. The
    trial's tag history leaves the test documents out."""
    trial_phrases = stats.phrase_table(unlabelled=held_out)
    final, trial, tests = [], [], []
    for row, (document, text) in enumerate(archive):
        if row not in sample:
            continue
        analysis = analyse(text)
        chosen = chosen_mask(analysis, document.tags)
        table = unseen_table(analysis, model.topics, model.phrases, chosen, labelled=True)
        prior = model.ranker.score(analysis, table).log_odds
        final.append(training_example(table, chosen, random, prior=prior))

        labelled = row not in held_out
        table = unseen_table(analysis, model.topics, trial_phrases, chosen, labelled=labelled)
        prior = model.ranker.score(analysis, table).log_odds
        if labelled:
            trial.append(training_example(table, chosen, random, prior=prior))
        else:
            served = feature_table(analysis, current.model.topics, current.model.phrases)
            scores = current.model.ranker.score(analysis, served).log_odds
            tests.append(_TestDocument(chosen, table, prior, scores))
    return final, trial, tests


def _figures(forest: Forest, tests: Sequence[_TestDocument], *, added: bool = False) -> Figures:
    return [
        measures(forest.log_odds(test.table) + added * test.prior, test.chosen) for test in tests
    ]


def _summary(documents: Figures) -> dict[str, Any]:
    return {
        measure: asdict(estimate([figures[measure] for figures in documents]))
        for measure in ("F1@5", "R@10", "nDCG")
    }
