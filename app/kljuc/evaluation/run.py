"""One evaluation run, from a labelled archive to its report."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from kljuc.croatian.tagged import TaggedText
from kljuc.documents.archive import Archive
from kljuc.documents.document import Document
from kljuc.evaluation.misses import classify_misses
from kljuc.evaluation.plan import Plan, Sweep
from kljuc.evaluation.scoring import Scored, error_analysis, score_document, summary
from kljuc.evaluation.sweep import sweep_thresholds
from kljuc.evaluation.sweep_report import best, best_by_topics
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.features.table import NAMES, feature_table
from kljuc.keyphrases.methods import METHODS
from kljuc.topics.corpus import BowBuilder
from kljuc.topics.fitting import train_topics

Progress = Callable[[float], None]
Predict = Callable[[Document, TaggedText], list[str]]

_DOCUMENTS_FOR_IMPORTANCE = 100
_FEATURES_SHOWN = 20


@dataclass(frozen=True)
class Report:
    documents: list[Scored]
    summary: dict[str, Any]
    details: dict[str, Any]


def evaluate(
    archive: Archive,
    extractor: Extractor,
    plan: Plan,
    seen: Collection[str] = (),
    training: Archive | None = None,
    progress: Progress = lambda share: None,
) -> Report:
    """Run the plan on a labelled archive. `seen` has the fingerprints of the documents whose tags
    the extractor's ranker learnt from, and `training` is the separate corpus of a setting."""
    sweep, details = plan.sweep or Sweep(), dict[str, Any]()
    extractors = [extractor]
    if plan.setting:
        extractors, details["training"] = _train_for_setting(
            archive, training, extractor, plan, progress
        )
    options, extractor = plan.options(), extractors[0]
    if plan.sweep:
        points = []
        for done, variant in enumerate(extractors):
            progress(0.5 + 0.4 * done / len(extractors))
            points += sweep_thresholds(archive, variant, plan, sweep)
        top = best(points)
        options = plan.options(n=top["n"], t1=top["t1"], t2=top["t2"])
        extractor = next(
            variant for variant in extractors if variant.model.topics.size == top["topics"]
        )
        details["sweep"] = {"points": points, "table": best_by_topics(points), "best": top}
    if METHODS[options.method].supervised:
        details["importances"] = _importances(archive, extractor)

    def predict(_: Document, text: TaggedText) -> list[str]:
        return [found.phrase for found in extractor.run_tagged(text, options).keyphrases]

    report = score(archive, predict, plan, seen if METHODS[options.method].supervised else ())
    tuned = {"note": "the sweep's best point, chosen on these same documents"} if plan.sweep else {}
    return Report(report.documents, report.summary | tuned, report.details | details)


def evaluate_predictions(archive: Archive, by_id: Mapping[str, list[str]], plan: Plan) -> Report:
    """A document that the other tool left out counts as one for which it found nothing."""
    return score(archive, lambda document, _: by_id.get(str(document.id), []), plan, ())


def score(archive: Archive, predict: Predict, plan: Plan, seen: Collection[str]) -> Report:
    documents, known = [], set(seen)
    for document, text in archive:
        if any(document.panel):
            scored = score_document(document, predict(document, text), plan.shares)
            scored.seen = document.fingerprint in known
            scored.misses = classify_misses(analyse(text), document.tags, scored.predicted)
            documents.append(scored)
    return Report(documents, summary(documents), {"errors": error_analysis(documents)})


def _train_for_setting(
    archive: Archive, training: Archive | None, extractor: Extractor, plan: Plan, progress: Progress
) -> tuple[list[Extractor], list[dict[str, Any]]]:
    """An extractor for each number of topics. Only the documents' words are read."""
    sources: Sequence[Archive] = [training] if training else []
    words = BowBuilder()
    for _, text in chain(*sources, () if plan.setting == "held-out" else archive):
        words.add(text)
    corpus = words.corpus()
    sizes = dict.fromkeys(
        (plan.sweep or Sweep()).topics or [plan.topics_for(len(corpus.documents))]
    )
    extractors, reports = [], []
    for done, size in enumerate(sizes):
        topics, diagnostics = train_topics(
            corpus,
            plan.engine,
            size,
            plan.seed,
            lambda share, at=done: progress((at + share) / len(sizes) / 2),  # type: ignore[misc]
        )
        extractors.append(replace(extractor, model=replace(extractor.model, topics=topics)))
        reports.append({"topics": size, **diagnostics})
    return extractors, reports


def _importances(archive: Archive, extractor: Extractor) -> dict[str, float]:
    """Each feature's share of how far the trees move the texts' ten best candidates."""
    model, moved = extractor.model, np.zeros(len(NAMES))
    for _, text in islice(archive, _DOCUMENTS_FOR_IMPORTANCE):
        analysis = analyse(text, model.gazetteer)
        table = feature_table(analysis, model.topics, model.phrases)
        top = table[np.argsort(-model.ranker.score(analysis, table).log_odds)[:10]]
        moved += np.abs(model.ranker.contributions(top, np.arange(len(NAMES)))).sum(axis=1)
    shares = moved / (moved.sum() or 1)
    return {NAMES[row]: round(shares.item(row), 4) for row in np.argsort(-shares)[:_FEATURES_SHOWN]}
