"""Turn a method's ranking into the list that a user sees."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from kljuc.arrays.kernel import Bools
from kljuc.arrays.order import best_first
from kljuc.keyphrases.baselines import first_phrases, tfidf
from kljuc.keyphrases.entries import Rows, entries
from kljuc.keyphrases.multi_topic import multi_topic
from kljuc.keyphrases.options import Method
from kljuc.keyphrases.ranker.method import ranker
from kljuc.keyphrases.ranking import Ranking, Reason, Task
from kljuc.keyphrases.single_topic import single_topic
from kljuc.keyphrases.terms import Matches, Terms
from kljuc.language.dictionary_form import dictionary_form
from kljuc.language.tagged import TaggedText

METHODS: dict[Method, Callable[[Task], Ranking]] = {
    "ranker": ranker,
    "single-topic": single_topic,
    "multi-topic": multi_topic,
    "tfidf": tfidf,
    "first-phrases": first_phrases,
}


class Occurrence(NamedTuple):
    """`start` and `end` count code points in the field as it was sent."""

    field: Literal["title", "text"]
    start: int
    end: int


@dataclass(frozen=True)
class Keyphrase:
    phrase: str
    score: float
    occurrences: list[Occurrence]
    tag: str | None = None  # the desk's own spelling, if the model learnt one
    reasons: tuple[Reason, ...] | None = None
    id: str | int | None = None  # from the vocabulary


def list_keyphrases(task: Task, vocabulary: Terms | None, exclude: Terms | None) -> list[Keyphrase]:
    text, options, tags = task.analysis.text, task.options, task.model.phrases.tags
    ranking = METHODS[options.method](task)
    order = best_first(ranking.scores)
    if vocabulary:
        order = order[vocabulary.has(ranking.candidates.key[order])]
    if exclude:
        order = order[~_banned(ranking, exclude.find(text, task.analysis.parts.stem))[order]]
    # The other methods are references, and stay as their authors state them.
    distinct = options.method == "ranker" and not vocabulary
    shown: dict[str, Keyphrase] = {}
    for own, key, length, named, places, words in entries(task, ranking, order, distinct=distinct):
        score = round(ranking.scores.item(own), 4)
        if score < options.min_score:
            break
        concept = vocabulary.by_key[key] if vocabulary else None
        phrase = concept.term if concept else dictionary_form(text, words, length, bool(named))
        lower = phrase.lower()
        if lower not in shown and not (exclude and lower in exclude.lower_case):
            reasons = ranking.reasons(own) if options.explain else None
            occurrences, name = _occurrences(text, places), concept.id if concept else None
            shown[lower] = Keyphrase(phrase, score, occurrences, tags.get(key), reasons, name)
            if len(shown) == options.top_k:
                break
    return list(shown.values())


def _banned(ranking: Ranking, matches: Matches) -> Bools:
    """The candidates that have one of these mentions, or whose partner does."""
    found = ranking.candidates
    banned = np.zeros(len(found.key) + 1, np.bool_)
    banned[found.bounds.searchsorted(np.flatnonzero(matches.among(found)), "right") - 1] = True
    return banned if ranking.partner is None else banned[:-1] | banned[ranking.partner]


def _occurrences(text: TaggedText, places: Rows) -> list[Occurrence]:
    places.sort()
    if text.clean.changed:
        places = np.transpose(text.clean.original_span(*np.transpose(places))).tolist()
    offset = text.text_start
    return [
        Occurrence("title", start, end)
        if start < offset
        else Occurrence("text", start - offset, end - offset)
        for start, end in places
    ]
