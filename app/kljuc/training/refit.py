"""Refit the ranker on an archive's tags, if that proves better than keeping the one there is."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from kljuc.arrays.kernel import Bools, Floats
from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.strict import estimate, strict_measures
from kljuc.keyphrases.analysis import Analysis, analyse
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.keyphrases.ranker.features import HISTORY, features
from kljuc.keyphrases.ranker.forest import Forest
from kljuc.storage.bundle import Bundle
from kljuc.topics.model import TopicModel
from kljuc.training.archive import Archive
from kljuc.training.boosting import Lesson, fit_forest, lesson
from kljuc.training.census import Census, without_own
from kljuc.training.labels import chosen_candidates

_FEWEST_TAGGED = 30
_MOST_TAGGED = 2_500  # more hardly improve the trees; the tags' history counts every document
_FOLDS = 4


@dataclass(frozen=True)
class Refit:
    ranker: Forest
    verdict: dict[str, Any]


def feature_table(
    analysis: Analysis, topics: TopicModel, phrases: PhraseTable, counts: np.ndarray | None = None
) -> Floats:
    rows = topics.rows(analysis.text)
    counts = phrases.look_up(analysis.candidates.key) if counts is None else counts
    return features(analysis, topics, rows, topics.infer(rows), phrases, counts)


def refit(
    archive: Archive, census: Census, model: Model, base: Bundle, random: np.random.Generator
) -> Refit:
    """`model` has the archive's topics and phrases, and the ranker of `base`."""
    if len(census.fingerprints) < _FEWEST_TAGGED:
        reason = f"fewer than {_FEWEST_TAGGED} documents have a tag that occurs in their text"
        return Refit(model.ranker, {"ranker": "kept", "reason": reason})
    sample = set(random.permutation(list(census.fingerprints))[:_MOST_TAGGED].tolist())
    documents = {row: document for row, (document, _) in enumerate(archive) if row in sample}
    seen = set(base.manifest.labelled)
    fresh = {row for row in sample if census.fingerprints[row] not in seen}
    # Trees that have seen these tags can be neither built upon nor judged by them.
    unbiased = len(fresh) >= max(_FEWEST_TAGGED, 0.8 * len(sample))
    held_out = _held_out({row: documents[row] for row in sorted(fresh if unbiased else sample)})
    trial_phrases = census.phrase_table(model.phrases.names, unread=held_out)

    final: list[Lesson] = []
    trial: list[Lesson] = []
    tests: list[tuple[Bools, Floats, Floats]] = []
    for row, (document, text) in enumerate(archive):
        if row not in sample:
            continue
        analysis = analyse(text)
        places = np.array(list(chosen_candidates(analysis, document.keyphrases, archive.tagger)))
        chosen = np.isin(np.arange(len(analysis.candidates.key)), places)
        tables = []
        for phrases, read in ((model.phrases, True), (trial_phrases, row not in held_out)):
            counts = without_own(phrases.look_up(analysis.candidates.key), places, read=read)
            tables.append(feature_table(analysis, model.topics, phrases, counts))
        final.append(lesson(tables[0], chosen, random))
        if row in held_out:
            current = feature_table(analysis, base.model.topics, base.model.phrases)
            tests.append((chosen, tables[1], base.model.ranker.log_odds(current)))
        else:
            trial.append(lesson(tables[1], chosen, random))

    start = model.ranker if unbiased else None
    rival = model.ranker if unbiased else fit_forest(trial, without=HISTORY)
    refitted = fit_forest(trial, start=start)
    kept_scores, new_scores = (
        [_measures(forest.log_odds(table), chosen) for chosen, table, _ in tests]
        for forest in (rival, refitted)
    )
    wins = _mean(new_scores, "nDCG") > _mean(kept_scores, "nDCG")
    current_scores = [_measures(scores, chosen) for chosen, _, scores in tests]
    verdict = {
        "ranker": "refitted" if wins else "kept",
        "held_out_documents": len(tests),
        "new": _summary(new_scores if wins else kept_scores),
        "current": _summary(current_scores if unbiased else kept_scores),
        "current_model": base.version,
    }
    if not unbiased:
        verdict["note"] = (
            "the current model has seen these tags, so a fit without their history stands in for it"
        )
    return Refit(fit_forest(final, start=start) if wins else model.ranker, verdict)


def _held_out(documents: dict[int, Document]) -> Collection[int]:
    """The last fold, since the first takes the largest family of near copies."""
    folds = assign_folds(list(documents.values()), _FOLDS)
    rows = {row for row, fold in zip(documents, folds, strict=True) if fold == _FOLDS - 1}
    return rows or set(list(documents)[::_FOLDS])


def _measures(scores: Floats, chosen: Bools) -> dict[str, float]:
    best = np.argsort(-scores, kind="stable")[:10].tolist()
    return strict_measures(best, set(np.flatnonzero(chosen).tolist()))


def _mean(documents: Sequence[dict[str, float]], measure: str) -> float:
    return float(np.mean([figures[measure] for figures in documents]))


def _summary(documents: Sequence[dict[str, float]]) -> dict[str, Any]:
    return {
        measure: asdict(estimate([figures[measure] for figures in documents]))
        for measure in ("F1@5", "R@10", "nDCG")
    }
