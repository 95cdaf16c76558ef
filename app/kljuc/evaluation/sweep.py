"""Try a topic method's thresholds on one topic model."""

from itertools import product

import numpy as np

from kljuc.documents.archive import Archive
from kljuc.evaluation.plan import Plan, Sweep
from kljuc.evaluation.scoring import Scored, lenient_summary, score_document
from kljuc.evaluation.sweep_report import Point
from kljuc.keyphrases.extractor import Extractor


def sweep_thresholds(
    archive: Archive, extractor: Extractor, plan: Plan, sweep: Sweep
) -> list[Point]:
    sizes = sweep.n or (plan.options().reduced_topic,)
    t2 = (*sweep.t2, *_quantiles(archive, extractor, max(sizes), sweep.t2_quantiles))
    grid = [
        {"n": n, "t1": first, "t2": second}
        for n, first, second in product(sizes, sweep.t1 or (plan.t1,), t2 or (plan.t2,))
    ]
    options = [plan.options(**point) for point in grid]
    scored: list[list[Scored]] = [[] for _ in grid]
    for document, text in archive:
        if not any(document.panel):
            continue
        known: dict[tuple[str, ...], Scored] = {}  # neighbouring points often give one list
        for at_point, extraction in zip(scored, extractor.run_each(text, options), strict=True):
            found = tuple(keyphrase.phrase for keyphrase in extraction.keyphrases)
            if found not in known:
                known[found] = score_document(document, list(found), plan.shares)
            at_point.append(known[found])
    return [
        {"topics": extractor.model.topics.size, **point, **{m: means[m] for m in ("P", "R", "F1")}}
        for point, means in zip(grid, map(lenient_summary, scored), strict=True)
    ]


def _quantiles(
    archive: Archive, extractor: Extractor, size: int, shares: tuple[float, ...]
) -> list[float]:
    """These quantiles of φ·θ, over the tokens that are in a reduced topic."""
    if not shares:
        return []
    topics, weights = extractor.model.topics, []
    for _, text in archive:
        rows, theta = topics.mixture(text)
        topic = topics.reduced(size)[0][rows]
        weights.append((topics.phi[rows, topic] * theta[topic])[topic >= 0])
    found = np.concatenate(weights)
    return [
        float(f"{np.quantile(found, share):.3g}") if share and len(found) else 0 for share in shares
    ]
