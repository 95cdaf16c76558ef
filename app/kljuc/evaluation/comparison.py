"""A paired test of two runs on the same documents."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

from kljuc.evaluation.scoring import Scored
from kljuc.evaluation.strict import estimate

_SHUFFLES = 2_000


class Difference(BaseModel):
    """The first run's mean less the second's, with its 95% interval."""

    mean: float
    low: float
    high: float
    p_value: float
    documents: int


def compare(first: Sequence[Scored], second: Sequence[Scored]) -> dict[str, Difference]:
    """By measure, over the documents whose labels neither model has seen."""
    gaps: dict[str, list[float]] = {}
    others = {str(document.id): document for document in second if not document.seen}
    for one in first:
        if not one.seen and (other := others.get(str(one.id))):
            theirs = measures(other)
            for name, value in measures(one).items():
                if value is not None and (rival := theirs.get(name)) is not None:
                    gaps.setdefault(name, []).append(value - rival)
    return {
        name: Difference(**vars(estimate(values)), p_value=p_value(values), documents=len(values))
        for name, values in gaps.items()
    }


def measures(document: Scored) -> dict[str, float | None]:
    return {**document.strict, **{f"lenient {name}": v for name, v in document.lenient.items()}}


def p_value(gaps: Sequence[float]) -> float:
    """Two-sided: how often flipping the gaps' signs at random gives as large a total."""
    random, values = np.random.default_rng(0), np.array(gaps)
    totals = (abs(values @ random.choice((-1, 1), len(values))) for _ in range(_SHUFFLES))
    reached = sum(total >= abs(values.sum()) - 1e-9 for total in totals)
    return round(float(reached + 1) / (_SHUFFLES + 1), 4)
