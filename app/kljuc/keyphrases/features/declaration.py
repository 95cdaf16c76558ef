"""How a ranker feature is declared: as one small function, in any module of `table.MODULES`.

    @per_candidate(Why.SHAPE)
    def two_words(doc: Doc, candidate: Candidate) -> bool:
        return candidate.end - candidate.start == 2

The function's name is the feature's, and `Why` is the reason that `explain` gives for it. Its body
is compiled by Numba, and may not allocate arrays; what needs one is worked out in `doc.py`.

Stored models refer to features by name. To rename one, or to change what it means, give
`models/upgrades.py` a step that mends the old trees.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from kljuc.kernels.jit import inner

Value = Callable[[Any, Any], Any]

AGGREGATES = ("min", "mean", "max")


class Why(StrEnum):
    """The reasons that an editor is shown. Each sums up several features."""

    HISTORY = "your editors often choose it"
    TOPICS = "fits the text's topics"
    HEADING = "in the title or a heading"
    EARLY = "early in the text"
    RARE = "rare in other texts"
    NAME = "a name"
    ESTABLISHED = "an established term"
    SUBJECT = "the kind of thing that a text is about"
    SPREAD = "runs through the text"
    WORDS_RECUR = "its words recur"
    FREQUENT = "mentioned often"
    STANDS_ALONE = "stands as a phrase of its own"
    SHAPE = "shaped like a tag"


class Scope(Enum):
    """What a feature's function is given after the `Doc`, and what becomes of its values."""

    CANDIDATE = auto()  # a `Candidate`; the value is the feature
    MENTION = auto()  # each `Mention`; the feature is the mean
    WORD = auto()  # each noun and adjective of one mention; gives `min_`, `mean_` and `max_`


@dataclass(frozen=True)
class Feature:
    scope: Scope
    reason: Why
    value: Value

    @property
    def names(self) -> tuple[str, ...]:
        """Of its columns in the feature table."""
        name = self.value.__name__
        return tuple(f"{way}_{name}" for way in AGGREGATES) if self.scope == Scope.WORD else (name,)


def per_candidate(reason: Why) -> Callable[[Value], Feature]:
    return partial(Feature, Scope.CANDIDATE, reason)


def per_mention(reason: Why) -> Callable[[Value], Feature]:
    return partial(Feature, Scope.MENTION, reason)


def per_word(reason: Why) -> Callable[[Value], Feature]:
    return partial(Feature, Scope.WORD, reason)


def combined(name: str, features: Sequence[Feature]) -> Value:
    """One compiled function that returns all these features' values, as a tuple of floats.

    Numba cannot loop over functions, so the calls are written out as source.
    """
    functions = {feature.value.__name__: inner(feature.value) for feature in features}
    calls = "".join(f"1.0 * {function}(doc, item), " for function in functions)
    scope: dict[str, Any] = {"__name__": __name__, **functions}
    exec(f"def {name}(doc, item): return ({calls})", scope)
    return inner(scope[name])  # type: ignore[no-any-return]
