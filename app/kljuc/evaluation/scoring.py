"""Score each document's phrases, and sum the documents up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

from pydantic import BaseModel

from kljuc.documents.document import Document
from kljuc.evaluation.lenient import harmonic_mean, lenient_measures
from kljuc.evaluation.matching import gold_tags, group_votes, lemmas_of
from kljuc.evaluation.misses import Cause
from kljuc.evaluation.strict import strict_measures, summarise
from kljuc.keyphrases.results import Extraction, Keyphrase, Subject

_EXAMPLES = 5


class Scored(BaseModel):
    id: str | int | None
    seen: bool = False  # the model was trained on its labels
    predicted: list[str]
    hits: list[str]
    misses: dict[str, Cause] = {}
    lenient: dict[str, float | None]
    strict: dict[str, float]  # empty if no phrase has half of the votes


def final_list(extraction: Extraction, most: int | None = 10) -> list[str]:
    """The phrases and the subjects together, by their scores."""
    merged: list[Keyphrase | Subject] = [*extraction.keyphrases, *extraction.subjects]
    return [found.phrase for found in sorted(merged, key=lambda found: -found.score)[:most]]


def score_document(document: Document, predicted: list[str], shares: tuple[float, float]) -> Scored:
    lemmas, gold = list(map(lemmas_of, predicted)), set(map(lemmas_of, gold_tags(document))) - {()}
    groups = group_votes([list(map(lemmas_of, chosen)) for chosen in document.panel])
    return Scored(
        id=document.id,
        predicted=predicted,
        hits=[phrase for phrase, key in zip(predicted, lemmas, strict=True) if key in gold],
        lenient=lenient_measures(lemmas, groups, len(document.panel), *shares),
        strict=strict_measures(lemmas, set(gold)) if gold else {},
    )


def lenient_summary(documents: Sequence[Scored]) -> dict[str, Any]:
    values = {
        name: [value for scored in documents if (value := scored.lenient[name]) is not None]
        for name in ("P", "R", "kendall", "agreement")
    }
    means: dict[str, Any] = {name: fmean(each) if each else None for name, each in values.items()}
    means["F1"] = None if means["R"] is None else harmonic_mean(means["P"], means["R"])
    summary = {name: value and round(value, 4) for name, value in means.items()}
    summary |= {"recall_documents": len(values["R"]), "kendall_documents": len(values["kendall"])}
    if not values["kendall"]:
        summary["kendall_reason"] = (
            "no document has two matched phrases with different votes"
            if values["agreement"]
            else "one labeller gives no ranking"
        )
    return summary


def summary(documents: Sequence[Scored]) -> dict[str, Any]:
    """The headline figures, from the documents whose labels the model has not seen."""
    fair = [document for document in documents if not document.seen]
    counts = {"documents": len(fair), "seen_documents": len(documents) - len(fair)}
    if not fair:
        reason = "the model was trained on the labels of every document"
        return counts | {"lenient": None, "strict": None, "reason": reason}
    rows = [document.strict for document in fair if document.strict]
    strict = {name: asdict(figure) for name, figure in summarise(rows).items()} if rows else None
    return counts | {"lenient": lenient_summary(fair), "strict": strict}


def error_analysis(documents: Sequence[Scored]) -> dict[str, Any]:
    misses = [
        (scored.id, *miss)
        for scored in documents
        if not scored.seen
        for miss in scored.misses.items()
    ]
    return {
        cause: {
            "count": count,
            "examples": [{"id": i, "phrase": p} for i, p, why in misses if why == cause][
                :_EXAMPLES
            ],
        }
        for cause, count in Counter(cause for *_, cause in misses).most_common()
    }
