"""Extraction from end to end, as the library, the command line and the API all run it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from kljuc.arrays.kernel import Floats, Ints
from kljuc.errors import InvalidInputError
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.listing import Keyphrase, list_keyphrases
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.options import Options, TermList
from kljuc.keyphrases.ranking import Task
from kljuc.keyphrases.terms import Terms
from kljuc.language.tagged import TaggedText, Tagger
from kljuc.limits import Limits, check_document_size
from kljuc.topics.model import TopicModel, main_topics
from kljuc.validation import checked

_DEFAULTS = Options()


@dataclass(frozen=True)
class Topic:
    id: int
    weight: float
    words: list[str]


@dataclass(frozen=True)
class Extraction:
    keyphrases: list[Keyphrase]
    topics: list[Topic]
    model: str
    method: str
    tagger: str

    def as_dict(self) -> dict[str, Any]:
        """The body of the HTTP reply."""
        keyphrases = [_keyphrase_dict(keyphrase) for keyphrase in self.keyphrases]
        return vars(self) | {"keyphrases": keyphrases, "topics": list(map(vars, self.topics))}


def _keyphrase_dict(keyphrase: Keyphrase) -> dict[str, Any]:
    fields = {name: value for name, value in vars(keyphrase).items() if value is not None}
    fields["occurrences"] = [
        {"field": field, "start": start, "end": end} for field, start, end in keyphrase.occurrences
    ]
    if keyphrase.reasons is not None:
        fields["reasons"] = list(map(vars, keyphrase.reasons))
    return fields


@dataclass(frozen=True)
class Extractor:
    """One model with one tagger. Safe to share between threads."""

    model: Model
    version: str
    tagger: Tagger
    max_characters: int = Limits.max_document_characters

    def extract(self, text: str, *, title: str = "", **options: Any) -> Extraction:
        """The keyphrases of a text, best first. The options are those of `POST /extract`."""
        if not (isinstance(text, str) and isinstance(title, str)):
            raise InvalidInputError("text and title must be strings")
        return self.run(text, title, checked(Options, options) if options else _DEFAULTS)

    def run(self, text: str, title: str, options: Options) -> Extraction:
        check_document_size(text, title, self.max_characters)
        return self.run_tagged(self.tagger.tag(text, title), options)

    def run_tagged(self, text: TaggedText, options: Options) -> Extraction:
        return next(self.run_each(text, [options]))

    def run_each(self, text: TaggedText, variants: Sequence[Options]) -> Iterator[Extraction]:
        """One text under several options, which share the first one's vocabulary."""
        terms, topics = variants[0].vocabulary, self.model.topics
        vocabulary = None if terms is None else _vocabularies(terms)
        analysis, rows = analyse(text, vocabulary), topics.rows(text)
        theta = topics.infer(rows)
        shown = _main_topics(topics, rows, theta)
        for options in variants:
            exclude = _exclusions(options.exclude) if options.exclude else None
            task = Task(analysis, self.model, options, rows, theta)
            found = list_keyphrases(task, vocabulary, exclude)
            yield Extraction(found, shown, self.version, options.method, text.tagger)


def _main_topics(topics: TopicModel, rows: Ints, theta: Floats) -> list[Topic]:
    return [
        Topic(topic, round(theta.item(topic), 4), topics.top_words(topic))
        for topic in main_topics(rows, theta).tolist()
    ]


class _TermLists:
    """A desk sends the same list with every text. A stored list is even the same object, which
    spares reading it through."""

    def __init__(self) -> None:
        self._by_content = lru_cache(maxsize=8)(Terms)
        self._last: tuple[object, Terms | None] = (None, None)

    def __call__(self, listed: TermList) -> Terms:
        last, terms = self._last
        if terms is None or listed is not last:
            terms = self._by_content(listed)
            self._last = listed, terms
        return terms


_vocabularies, _exclusions = _TermLists(), _TermLists()
