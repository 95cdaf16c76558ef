"""Say whether a new model is better than the one that is serving, and how sure that is.

The new model learns from every document, so none can judge it. Each quarter of the documents is
therefore scored by a trial model, which is made in the same way without that quarter.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from typing import Any

from kljuc.evaluation.comparison import Difference, compare
from kljuc.evaluation.lenient import ANY_VOTE, OVER_FIVE_OF_EIGHT
from kljuc.evaluation.scoring import Scored, final_list, score_document
from kljuc.evaluation.strict import summarise
from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.options import Options
from kljuc.models.bundle import Bundle
from kljuc.taggers.protocol import Tagger
from kljuc.training.learner import Learner
from kljuc.training.sample import Sample, quarters, seen_in

Verdict = dict[str, Any]

_FEWEST, _ENOUGH = 10, 120  # documents
_MEASURES = ("F1@5", "R@10", "nDCG")  # the first decides
_SIGNIFICANCE = 0.05


def unmeasured(reason: str) -> Verdict:
    return {"better": None, "reason": reason}


def judge(
    learner: Learner, serving: Bundle, tagger: Tagger, progress: Callable[[float], None]
) -> Verdict:
    sample = learner.sample
    parts = _enough(quarters(sample, _seen(learner.base, learner) | _seen(serving, learner)))
    if sum(map(len, parts)) < _FEWEST:
        return unmeasured(f"It was not measured, since {_shortage(learner, serving)}.")
    new, current = list[Scored](), list[Scored]()
    for done, part in enumerate(parts):
        progress(done / len(parts))
        new += _scored(learner.trial(part), tagger, sample, part)
        current += _scored(serving.model, tagger, sample, part)
    if len(new) < _FEWEST:
        return unmeasured("It was not measured, since too few documents have a phrase for a tag.")
    differences = compare(new, current)
    figures = {"new": _summary(new), "current": _summary(current)}
    better, reason = _conclusion(figures, differences[_MEASURES[0]], serving.version)
    return figures | {
        "better": better,
        "reason": reason,
        "current_model": serving.version,
        "held_out_documents": len(new),
        "difference": {name: differences[name].model_dump() for name in _MEASURES},
    }


def _enough(parts: Sequence[set[int]]) -> Sequence[set[int]]:
    """The first few, since each takes a training."""
    return [part for at, part in enumerate(parts) if sum(map(len, parts[:at])) < _ENOUGH]


def _seen(bundle: Bundle, learner: Learner) -> set[str]:
    return seen_in(learner.sample, bundle, learner.stats.corpus_hash)


def _shortage(learner: Learner, serving: Bundle) -> str:
    tagged = {one.document.fingerprint for one in learner.sample.values()}
    if len(tagged) < _FEWEST:
        return f"fewer than {_FEWEST} documents have tags" if tagged else "no document has tags"
    for bundle in (serving, learner.base):
        if len(tagged - _seen(bundle, learner)) < _FEWEST:
            role = "the serving model" if bundle is serving else "its base"
            return f"{role}, {bundle.version}, was itself trained on these documents' tags"
    return "too few documents are new to both models and unlike the others"


def _scored(model: Model, tagger: Tagger, sample: Sample, rows: Collection[int]) -> list[Scored]:
    extractor, scored = Extractor(model, "", tagger), []
    for row in sorted(rows):
        document, analysis, _ = sample[row]
        listed = final_list(extractor.run_tagged(analysis.text, Options()))
        own = score_document(document, listed, (ANY_VOTE, OVER_FIVE_OF_EIGHT))
        scored.append(own.model_copy(update={"id": row}))  # two corpora may share an id
    return [own for own in scored if own.strict]


def _summary(documents: Sequence[Scored]) -> dict[str, Any]:
    estimates = summarise([{name: one.strict[name] for name in _MEASURES} for one in documents])
    return {name: asdict(estimate) for name, estimate in estimates.items()}


def _conclusion(figures: Verdict, gain: Difference, serving: str) -> tuple[bool | None, str]:
    new, current = (100 * figures[side][_MEASURES[0]]["mean"] for side in ("new", "current"))
    sure = gain.p_value < _SIGNIFICANCE and gain.low * gain.high > 0
    better = gain.mean > 0 if sure else None
    opening = {True: "It is better than", False: "It is worse than", None: "It cannot be told from"}
    return better, (
        f"{opening[better]} the serving model, {serving}. Trained without the {gain.documents} "
        f"documents that it was then scored on, it has {_MEASURES[0]} {new:.1f} against "
        f"{current:.1f}; the 95% interval of the difference is {100 * gain.low:+.1f} to "
        f"{100 * gain.high:+.1f} (p = {gain.p_value:.3f})."
    )
