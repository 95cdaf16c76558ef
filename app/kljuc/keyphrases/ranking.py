"""What a method is given, and what it hands back."""

from collections.abc import Callable
from typing import NamedTuple

from kljuc.croatian.noun_phrases import Candidates
from kljuc.kernels.jit import Floats, Ints
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.options import Options
from kljuc.keyphrases.results import Reason
from kljuc.keyphrases.subjects.index import Suggestions
from kljuc.keyphrases.terms import Terms
from kljuc.keyphrases.vocabulary import Vocabulary
from kljuc.topics.model import Mixture


class Task(NamedTuple):
    analysis: Analysis
    model: Model
    options: Options
    mixture: Mixture  # the text's topics
    vocabulary: Vocabulary | None = None  # the options' two lists, indexed
    exclude: Terms | None = None

    @property
    def only_terms(self) -> bool:
        """Whether phrases outside the vocabulary are left out."""
        return bool(self.vocabulary) and self.options.vocabulary_mode == "only"


class Ranking(NamedTuple):
    candidates: Candidates  # usually `task.analysis.candidates`
    scores: Floats  # one each, from 0 to 1; of two that score the same, the earlier is listed first
    reasons: Callable[[int], tuple[Reason, ...]]  # of a candidate, by its number
    acronym_pair: Ints | None = None  # as in `Analysis`; a pair's mentions are shown together
    suggestions: Suggestions | None = None  # of the model's archive, if the method heeds it


def single_reason(reason: str, scores: Floats) -> Callable[[int], tuple[Reason, ...]]:
    """`Ranking.reasons` for a method that has the same reason for every phrase."""
    return lambda candidate: (Reason(reason, round(scores.item(candidate), 2)),)
