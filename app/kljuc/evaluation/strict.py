"""The strict measures: a phrase is right only if it is a gold phrase, in any inflection."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from kljuc.kernels.jit import Floats

_RESAMPLES = 1_000
_DEPTH = 10


@dataclass(frozen=True)
class Estimate:
    """A mean over documents, with its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


def strict_measures(predicted: Sequence[Hashable], gold: set[Hashable]) -> dict[str, float]:
    """One document's figures, from 0 to 1. Precision divides by k however few were predicted, a
    repeated phrase uses up a place, and MAP and nDCG look at the first ten."""
    hits = np.zeros(_DEPTH)
    for place, phrase in enumerate(predicted[:_DEPTH]):
        hits[place] = phrase in gold and phrase not in predicted[:place]
    found, places = hits.cumsum(), np.arange(1, _DEPTH + 1)
    discounts = 1 / np.log2(places + 1)
    measures = {}
    for k in (5, 10):
        measures[f"P@{k}"] = found[k - 1] / k
        measures[f"R@{k}"] = found[k - 1] / len(gold)
        measures[f"F1@{k}"] = 2 * found[k - 1] / (k + len(gold))
    measures["MAP"] = (hits * found / places).sum() / min(len(gold), _DEPTH)
    measures["nDCG"] = hits @ discounts / discounts[: len(gold)].sum()
    return {name: float(value) for name, value in measures.items()}


def estimate(values: Sequence[float] | Floats) -> Estimate:
    figures = np.asarray(values)
    random = np.random.default_rng(0)
    means = [random.choice(figures, len(figures)).mean() for _ in range(_RESAMPLES)]
    low, high = np.quantile(means, [0.025, 0.975])
    return Estimate(*(round(float(value), 4) for value in (figures.mean(), low, high)))


def summarise(documents: Sequence[dict[str, float]]) -> dict[str, Estimate]:
    return {name: estimate([row[name] for row in documents]) for name in documents[0]}
