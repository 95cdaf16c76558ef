"""What a method is given, and what it hands back."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from kljuc.arrays.kernel import Floats, Ints
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.options import Options
from kljuc.language.dictionary_form import Span


@dataclass(frozen=True)
class Task:
    analysis: Analysis
    model: Model
    options: Options
    rows: Ints  # see `TopicModel.rows`
    theta: Floats
    allowed: Container[int] | None  # the keys of a vocabulary's terms


@dataclass(frozen=True)
class Reason:
    reason: str
    weight: float


class Choice(NamedTuple):
    key: int
    score: float
    mentions: list[Span]  # those that are as long as the first spell the phrase
    other_mentions: tuple[Span, ...] = ()  # of its acronym, or of what it stands for
    reasons: tuple[Reason, ...] = ()
