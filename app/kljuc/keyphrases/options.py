"""The options of an extraction, checked once for the library, the command line and HTTP."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from kljuc.croatian.phrase_types import PhraseType
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.keyphrases.methods import METHODS, MethodName, methods_with

MOST_TERMS, LONGEST_TERM = 200_000, 300
LARGEST_LIST, _BESIDE_EACH = 8_000_000, 10  # see `size_of`

Share = Annotated[float, Field(ge=0, le=1)]
VocabularyMode = Literal["only", "prefer"]
Term = Annotated[str, Field(max_length=LONGEST_TERM)]

_MOST_TYPES = 100
_PARAMETERS = dict.fromkeys(name for method in METHODS.values() for name in method.parameters)


class Concept(BaseModel):
    """A vocabulary's term with other ways of saying it, and the id to return with it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    term: Term
    id: Term | int | None = None
    synonyms: tuple[Term, ...] = Field((), max_length=1_000, fail_fast=True)

    @classmethod
    def of(cls, term: str | Concept) -> Concept:
        return cls.model_construct(term=term) if isinstance(term, str) else term


class CheckedTerms(tuple[str | Concept, ...]):
    """A vocabulary that is not checked or indexed again, however often it is given."""


def size_of(terms: Iterable[str | Concept]) -> int:
    """A list's characters, with a few more for each wording, which is what its index grows with."""
    groups = ((one,) if isinstance(one, str) else (one.term, *one.synonyms) for one in terms)
    return sum(len(wording) + _BESIDE_EACH for group in groups for wording in group)


def not_too_long[Listed: Iterable[str | Concept]](terms: Listed) -> Listed:
    if size_of(terms) > LARGEST_LIST:
        raise TooLargeError(
            f"it has more than the limit of {LARGEST_LIST:,} characters, with each term and "
            f"synonym counted as {_BESIDE_EACH} more"
        )
    return terms


_BOUNDED = Field(max_length=MOST_TERMS, fail_fast=True)
TermList = Annotated[tuple[Term | Concept, ...], _BOUNDED, AfterValidator(not_too_long)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    method: MethodName = "ranker"
    top_k: Annotated[int, Field(ge=1)] | None = Field(10, description="null returns them all")
    min_score: Share = 0
    exclude: Annotated[tuple[Term, ...], _BOUNDED, AfterValidator(not_too_long)] = Field(
        (), description="Phrases to leave out, in any inflection"
    )
    vocabulary: TermList | None = Field(
        None, description="Terms to find, which are spelled as given"
    )
    vocabulary_mode: VocabularyMode = Field(
        "only", description="Return only the vocabulary's terms, or other phrases too"
    )
    types: tuple[PhraseType, ...] | None = Field(
        None, max_length=_MOST_TYPES, description="Return only phrases of these types"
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
            return list(map(str.strip, ",".join(values).split(",", _MOST_TYPES))) if values else []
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
