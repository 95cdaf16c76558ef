"""What a method is given, and what it hands back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from kljuc.arrays.kernel import Floats, Ints
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.candidates import Candidates
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.options import Options


class Task(NamedTuple):
    analysis: Analysis
    model: Model
    options: Options
    rows: Ints  # see `TopicModel.rows`
    theta: Floats


@dataclass(frozen=True)
class Reason:
    reason: str
    weight: float


class Ranking(NamedTuple):
    candidates: Candidates
    scores: Floats  # from 0 to 1; of two that score the same, the earlier is listed first
    reasons: Callable[[int], tuple[Reason, ...]]  # of a candidate
    partner: Ints | None = None  # another candidate whose mentions are shown with its own
