"""Extraction from end to end, as the library, the command line and the API all run it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from kljuc.croatian.tagged import TaggedText
from kljuc.encoder.files import encoder_folder
from kljuc.errors import InvalidInputError
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.list_cache import indexed
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.options import Options
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.results import Extraction, Keyphrase, Occurrence, Skipped, Subject, Topic
from kljuc.keyphrases.selection import select_keyphrases
from kljuc.keyphrases.subjects.selection import TagSelection
from kljuc.keyphrases.terms import Terms
from kljuc.keyphrases.vocabulary import Vocabulary
from kljuc.support.limits import Limits, check_document_size
from kljuc.support.resources import resolve
from kljuc.support.validation import checked
from kljuc.taggers.protocol import Tagger
from kljuc.topics.model import Mixture, TopicModel, main_topics

_DEFAULTS = Options()


@dataclass(frozen=True)
class Extractor:
    """One model with one tagger. Safe to share between threads."""

    model: Model = field(repr=False)
    version: str
    tagger: Tagger
    max_characters: int = Limits.max_document_characters

    def extract(self, text: str, *, title: str = "", **options: Any) -> Extraction:
        """The keyphrases of a text, best first. The options are those of `POST /extract`."""
        if not (isinstance(text, str) and isinstance(title, str)):
            raise InvalidInputError("text and title must be strings")
        return self.run(text, title, checked(Options, options) if options else _DEFAULTS)

    def run(self, text: str, title: str, options: Options) -> Extraction:
        """As `extract`, with options that are checked already."""
        check_document_size(text, title, self.max_characters)
        return self.run_tagged(self.tagger.tag(text, title), options)

    def check(self, method: str) -> None:
        """Raise an error that says what is missing, if this method cannot run."""
        if METHODS[method].uses_encoder:
            encoder_folder()
            if not self.model.ranker.head:
                raise InvalidInputError(
                    f"model {self.version} is older than the {method} method: train it again"
                )

    def run_tagged(self, text: TaggedText, options: Options) -> Extraction:
        """As `run`, for a text that is tagged already."""
        return next(self.run_each(text, [options]))

    def run_each(self, text: TaggedText, variants: Sequence[Options]) -> Iterator[Extraction]:
        """One text under several options, which share the first one's vocabulary."""
        terms, topics = variants[0].vocabulary, self.model.topics
        vocabulary = None if terms is None else indexed(Vocabulary, terms)
        analysis, mixture = analyse(text, self.model.gazetteer, vocabulary), topics.mixture(text)
        shown = _main_topics(topics, mixture)
        skipped = _skipped(text) if text.skipped else []
        for options in variants:
            self.check(options.method)
            exclude = indexed(Terms, options.exclude) if options.exclude else None
            found = _tags(Task(analysis, self.model, options, mixture, vocabulary, exclude))
            yield Extraction(*found, shown, self.version, options.method, text.tagger, skipped)


def _tags(task: Task) -> tuple[list[Keyphrase], list[Subject]]:
    method = resolve(f"kljuc.keyphrases.methods.{METHODS[task.options.method].function}")
    ranking: Ranking = method(task)
    keyphrases = select_keyphrases(task, ranking)
    if not (task.model.subjects and ranking.suggestions):
        return keyphrases, []
    selection = TagSelection(task, task.model.subjects, ranking.suggestions)
    keyphrases = selection.keyphrases(keyphrases)
    return keyphrases, selection.subjects(keyphrases)


def _skipped(text: TaggedText) -> list[Skipped]:
    places = Occurrence.each((skip[:2] for skip in text.skipped), text.text_start)
    return [Skipped(*place, skip.reason) for place, skip in zip(places, text.skipped, strict=True)]


def _main_topics(topics: TopicModel, mixture: Mixture) -> list[Topic]:
    return [
        Topic(topic, round(mixture.theta.item(topic), 4), list(topics.labels[topic]))
        for topic in main_topics(*mixture).tolist()
    ]
