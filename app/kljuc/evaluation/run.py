"""One evaluation run, from a labelled archive to its report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, islice
from typing import Any

import numpy as np

from kljuc.croatian.tagged import TaggedText
from kljuc.documents.archive import Archive
from kljuc.documents.document import Document
from kljuc.evaluation.matching import gold_tags
from kljuc.evaluation.misses import classify_misses
from kljuc.evaluation.plan import Plan, Sweep
from kljuc.evaluation.scoring import Scored, error_analysis, final_list, score_document, summary
from kljuc.evaluation.seen import Trace, marks_of, seen_by
from kljuc.evaluation.sweep import sweep_thresholds
from kljuc.evaluation.sweep_report import best, best_by_topics
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.features.table import NAMES, feature_table
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.options import TermList
from kljuc.models.manifest import Manifest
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
    lineage: Manifest | None = None,
    training: Archive | None = None,
    progress: Progress = lambda share: None,
    vocabulary: TermList | None = None,
) -> Report:
    """Run the plan on a labelled archive. `lineage` tells which documents' tags the extractor's
    model learnt from, and `training` is the separate corpus of a setting."""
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
    options = options.model_copy(update={"vocabulary": vocabulary})

    def predict(_: Document, text: TaggedText) -> list[str]:
        found = extractor.run_tagged(text, options)
        return final_list(found if plan.subjects else replace(found, subjects=[]), options.top_k)

    report = score(archive, predict, plan, lineage if METHODS[options.method].supervised else None)
    tuned = {"note": "the sweep's best point, chosen on these same documents"} if plan.sweep else {}
    return Report(report.documents, report.summary | tuned, report.details | details)


def evaluate_predictions(archive: Archive, by_id: Mapping[str, list[str]], plan: Plan) -> Report:
    """A document that the other tool left out counts as one for which it found nothing."""
    return score(archive, lambda document, _: by_id.get(str(document.id), []), plan, None)


def score(archive: Archive, predict: Predict, plan: Plan, lineage: Manifest | None) -> Report:
    documents, traces, corpus_hash = [], [], sha256()
    for document, text in archive:
        corpus_hash.update(document.digest)
        if any(document.panel):
            scored = score_document(document, predict(document, text), plan.shares)
            scored.misses = classify_misses(analyse(text), gold_tags(document), scored.predicted)
            documents.append(scored)
            causes = set(scored.misses.values()) - {"absent from the text", "no candidate"}
            traces.append(Trace(marks_of(document), bool(scored.hits or causes)))
    if lineage:
        seen = seen_by(lineage, corpus_hash.hexdigest(), traces)
        for scored, was_seen in zip(documents, seen, strict=True):
            scored.seen = was_seen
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
        suggestions = model.subjects.suggest(analysis) if model.subjects else None
        table = feature_table(analysis, model.topics, model.phrases, None, suggestions)
        top = table[np.argsort(-model.ranker.score(analysis, table).log_odds)[:10]]
        moved += np.abs(model.ranker.contributions(top, np.arange(len(NAMES)))).sum(axis=1)
    shares = moved / (moved.sum() or 1)
    return {NAMES[row]: round(shares.item(row), 4) for row in np.argsort(-shares)[:_FEATURES_SHOWN]}
