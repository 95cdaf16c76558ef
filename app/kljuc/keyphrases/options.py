"""The options of an extraction, checked once for the library, the command line and HTTP."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from kljuc.croatian.phrase_types import PhraseType
from kljuc.errors import InvalidInputError
from kljuc.keyphrases.methods import METHODS, MethodName, methods_with

MOST_TERMS, LONGEST_TERM = 200_000, 300

Share = Annotated[float, Field(ge=0, le=1)]
VocabularyMode = Literal["only", "prefer"]
Term = Annotated[str, Field(max_length=LONGEST_TERM)]

_PARAMETERS = dict.fromkeys(name for method in METHODS.values() for name in method.parameters)


class Concept(BaseModel):
    """A vocabulary's term with other ways of saying it, and the id to return with it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    term: Term
    id: Term | int | None = None
    synonyms: tuple[Term, ...] = Field((), max_length=1_000)

    @classmethod
    def of(cls, term: str | Concept) -> Concept:
        return cls.model_construct(term=term) if isinstance(term, str) else term


class CheckedTerms(tuple[str | Concept, ...]):
    """A vocabulary that is not checked or indexed again, however often it is given."""


TermList = Annotated[tuple[Term | Concept, ...], Field(max_length=MOST_TERMS)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    method: MethodName = "ranker"
    top_k: Annotated[int, Field(ge=1)] | None = Field(10, description="null returns them all")
    min_score: Share = 0
    exclude: tuple[Term, ...] = Field(
        (), max_length=MOST_TERMS, description="Phrases to leave out, in any inflection"
    )
    vocabulary: TermList | None = Field(
        None, description="Terms to find, which are spelled as given"
    )
    vocabulary_mode: VocabularyMode = Field(
        "only", description="Return only the vocabulary's terms, or other phrases too"
    )
    types: tuple[PhraseType, ...] | None = Field(
        None, max_length=100, description="Return only phrases of these types"
    )
    explain: bool = Field(False, description="Give each phrase's main reasons")
    n: Annotated[int, Field(ge=1, le=100_000)] | None = Field(
        None, description="Words in a reduced topic: 20 for single-topic, 40 for multi-topic"
    )
    t1: Share = Field(0, description="single-topic: a word counts if φ is above this")
    t2: Share = Field(0, description="single-topic: a word counts if φ·θ is above this")
    genitive: bool = Field(True, description="Topic methods: join a noun with its genitive")

    @field_validator("vocabulary", mode="wrap")
    @classmethod
    def _check_once(cls, given: object, check: Callable[[object], object]) -> object:
        return given if isinstance(given, CheckedTerms) else check(given)

    @field_validator("types", mode="before")
    @classmethod
    def _split_at_commas(cls, given: object) -> object:
        """As a form field or a command line has them: `person,place`."""
        values = [given] if isinstance(given, str) else given
        if isinstance(values, list) and all(isinstance(value, str) for value in values):
            return [name.strip() for value in values for name in value.split(",")]
        return given

    @property
    def reduced_topic(self) -> int:
        """`n`, or else the topic method's default."""
        return self.n or METHODS[self.method].reduced_topic or 0

    @model_validator(mode="after")
    def _parameters_suit_the_method(self) -> Self:
        self.check_parameters(self.method)
        return self

    def check_parameters(self, method: str | None) -> None:
        """Refuse those that the method would ignore. The service's default is checked later."""
        for name in _PARAMETERS:
            given = method and name not in METHODS[method].parameters
            if given and getattr(self, name) != Options.model_fields[name].default:
                raise InvalidInputError(
                    f"{name} applies only to {' and '.join(methods_with(name))}"
                )
