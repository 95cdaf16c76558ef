"""Refit the ranker on an archive's tags, if that proves better than keeping the one there is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from kljuc.documents.archive import Archive
from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.strict import estimate, strict_measures
from kljuc.kernels.jit import Bools, Floats
from kljuc.kernels.sorting import best_first
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import feature_table, names_for
from kljuc.keyphrases.forest import Forest
from kljuc.keyphrases.model import Model
from kljuc.models.bundle import Bundle
from kljuc.training.boosting import TrainingExample, fit_forest, training_example
from kljuc.training.corpus_stats import CorpusStats, leave_one_out
from kljuc.training.labels import chosen_mask

_FEWEST_LABELLED = 30
_MOST_LABELLED = 2_000  # more hardly improve the trees; the tags' history counts every document
_FOLDS = 4

Figures = list[dict[str, float]]  # one entry per document


@dataclass(frozen=True)
class Refit:
    ranker: Forest
    verdict: dict[str, Any]


class _TestDocument(NamedTuple):
    """A document that the trial fit leaves out."""

    chosen: Bools
    table: Floats
    current: Floats  # its candidates' scores by the current model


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

    start = model.ranker if base_is_fair else None
    kept = _figures(start or fit_forest(trial, without=names_for(Why.HISTORY)), tests)
    new = _figures(fit_forest(trial, start=start), tests) if enough else kept
    wins = sum(row["nDCG"] for row in new) > sum(row["nDCG"] for row in kept)
    verdict: dict[str, Any] = {"ranker": "refitted" if wins else "kept"}
    if not enough:
        verdict["reason"] = (
            f"fewer than {_FEWEST_LABELLED} documents have a tag that is in their text"
        )
    if tests:
        served = [_measures(test.current, test.chosen) for test in tests]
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
    return Refit(fit_forest(final, start=start) if wins else model.ranker, verdict)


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
        keys, chosen = analysis.candidates.key, chosen_mask(analysis, document.tags)
        final_table, trial_table = (
            feature_table(
                analysis,
                model.topics,
                phrases,
                counts=leave_one_out(phrases.look_up(keys), chosen, labelled=labelled),
            )
            for phrases, labelled in ((model.phrases, True), (trial_phrases, row not in held_out))
        )
        final.append(training_example(final_table, chosen, random))
        if row in held_out:
            served = feature_table(analysis, current.model.topics, current.model.phrases)
            tests.append(_TestDocument(chosen, trial_table, current.model.ranker.log_odds(served)))
        else:
            trial.append(training_example(trial_table, chosen, random))
    return final, trial, tests


def _figures(forest: Forest, tests: Sequence[_TestDocument]) -> Figures:
    return [_measures(forest.log_odds(test.table), test.chosen) for test in tests]


def _measures(scores: Floats, chosen: Bools) -> dict[str, float]:
    best = best_first(scores)[:10].tolist()
    return strict_measures(best, set(np.flatnonzero(chosen).tolist()))


def _summary(documents: Figures) -> dict[str, Any]:
    return {
        measure: asdict(estimate([figures[measure] for figures in documents]))
        for measure in ("F1@5", "R@10", "nDCG")
    }
