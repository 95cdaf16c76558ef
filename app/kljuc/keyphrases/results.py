"""What an extraction returns. The same types describe the HTTP reply."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, make_dataclass
from typing import Any, Literal, NamedTuple

from pydantic import GetCoreSchemaHandler

from kljuc.croatian.phrase_types import PhraseType
from kljuc.text.skipping import SkipReason


class Occurrence(NamedTuple):
    """One mention. `start` and `end` count code points in the field as it was sent."""

    field: Literal["title", "text"]
    start: int
    end: int

    @classmethod
    def each(cls, spans: Iterable[Sequence[int]], text_start: int) -> list[Occurrence]:
        """From offsets that run on from the title into the text."""
        return [
            cls("title", start, end)
            if start < text_start
            else cls("text", start - text_start, end - text_start)
            for start, end in spans
        ]

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> Any:
        """In JSON it is an object, and not the array that a tuple would be."""
        fields = list(cls.__annotations__.items())
        return handler(make_dataclass(cls.__name__, fields, namespace={"__doc__": cls.__doc__}))


@dataclass(frozen=True)
class Skipped:
    """A passage that gave no phrases, with offsets as in `Occurrence`."""

    field: Literal["title", "text"]
    start: int
    end: int
    reason: SkipReason


@dataclass(frozen=True)
class Reason:
    """Why a phrase was chosen. For the ranker, `weight` is the gain in log-odds."""

    reason: str
    weight: float


@dataclass(frozen=True)
class Keyphrase:
    """A phrase in dictionary form, with a `score` from 0 to 1.

    `key` is the same for one thing in every text. `tag` is the desk's own spelling, if the model
    learnt one, and `id` is the term's id in the vocabulary. `reasons` come with `explain`.
    """

    phrase: str
    type: PhraseType
    key: str
    score: float
    occurrences: list[Occurrence]
    tag: str | None = None
    reasons: tuple[Reason, ...] | None = None
    id: str | int | None = None

    def as_dict(self) -> dict[str, Any]:
        """As in the HTTP reply, which leaves out what is `None`."""
        fields = {name: value for name, value in vars(self).items() if value is not None}
        fields["occurrences"] = [
            {"field": field, "start": start, "end": end} for field, start, end in self.occurrences
        ]
        if self.reasons is not None:
            fields["reasons"] = list(map(asdict, self.reasons))
        return fields


@dataclass(frozen=True)
class Subject:
    """A tag of the model's archive that suits the text, though the text does not contain it. The
    fields are as in `Keyphrase`."""

    phrase: str
    type: PhraseType
    key: str
    score: float
    id: str | int | None = None

    def as_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class Topic:
    """One of the model's topics, with its share of the text and its most probable words."""

    id: int
    weight: float
    words: list[str]


@dataclass(frozen=True)
class Extraction:
    """A text's keyphrases and subjects, best first, its main topics, what found them, and what was
    not read."""

    keyphrases: list[Keyphrase]
    subjects: list[Subject]
    topics: list[Topic]
    model: str
    method: str
    tagger: str
    skipped: list[Skipped]

    def as_dict(self) -> dict[str, Any]:
        """The body of the HTTP reply."""
        return vars(self) | {
            "keyphrases": [keyphrase.as_dict() for keyphrase in self.keyphrases],
            "subjects": [subject.as_dict() for subject in self.subjects],
            "topics": [vars(topic) | {"words": topic.words.copy()} for topic in self.topics],
            "skipped": [vars(passage).copy() for passage in self.skipped],
        }
