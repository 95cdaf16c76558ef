"""Turn a method's choices into the list that a user sees."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from kljuc.keyphrases.baselines import first_phrases, tfidf
from kljuc.keyphrases.choice import Choice, Reason, Task
from kljuc.keyphrases.multi_topic import multi_topic
from kljuc.keyphrases.options import Method
from kljuc.keyphrases.ranker.method import ranker
from kljuc.keyphrases.repeats import Listed
from kljuc.keyphrases.single_topic import single_topic
from kljuc.keyphrases.terms import Terms
from kljuc.language.dictionary_form import Span, dictionary_form
from kljuc.language.tagged import TaggedText

METHODS: dict[Method, Callable[[Task], Iterator[Choice]]] = {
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
    return list(islice(_keyphrases(task, vocabulary, exclude), task.options.top_k))


def _keyphrases(task: Task, vocabulary: Terms | None, exclude: Terms | None) -> Iterator[Keyphrase]:
    text, options, table = task.analysis.text, task.options, task.model.phrases
    banned = exclude.spans(text, task.analysis.parts.stem) if exclude else set()
    # The other methods are references, and stay as their authors state them.
    listed = Listed(task.analysis) if options.method == "ranker" and not vocabulary else None
    shown = {term.lower() for term in exclude.terms} if exclude else set()
    for choice in METHODS[options.method](task):
        score, spans = round(choice.score, 4), [*choice.mentions, *choice.other_mentions]
        if score < options.min_score:
            return
        if not banned.isdisjoint(spans) or (vocabulary and choice.key not in vocabulary.by_key):
            continue
        concept = vocabulary.by_key[choice.key] if vocabulary else None
        phrase = concept.term if concept else _spell(task, choice)
        if phrase.lower() not in shown and (not listed or listed.admit(choice, phrase)):
            shown.add(phrase.lower())
            tag, reasons = table.tags.get(choice.key), choice.reasons if options.explain else None
            name = concept.id if concept else None
            yield Keyphrase(phrase, score, _occurrences(text, spans), tag, reasons, name)


def _spell(task: Task, choice: Choice) -> str:
    length = choice.mentions[0][1] - choice.mentions[0][0]
    whole = [(start, end) for start, end in choice.mentions if end - start == length]
    parts, first = task.analysis.parts, whole[0][0]
    one_name = length > 1 and parts.capital[first] and parts.glued[first + 1]
    known_name = bool(one_name or task.model.phrases.is_name(choice.key))
    return dictionary_form(task.analysis.text, whole, known_name=known_name)


def _occurrences(text: TaggedText, spans: list[Span]) -> list[Occurrence]:
    start_of, end_of = text.tokens.start.item, text.tokens.end.item
    places = [(start_of(first), end_of(after - 1)) for first, after in sorted(spans)]
    if text.clean.changed:
        starts, ends = text.clean.original_span(*np.array(places).T)
        places = list(zip(starts.tolist(), ends.tolist(), strict=True))
    offset = text.text_start
    return [
        Occurrence("title", start, end)
        if start < offset
        else Occurrence("text", start - offset, end - offset)
        for start, end in places
    ]
