"""The options of an extraction, checked once for the library, the command line and HTTP."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Method = Literal["ranker", "single-topic", "multi-topic", "tfidf", "first-phrases"]
Share = Annotated[float, Field(ge=0, le=1)]
Term = Annotated[str, Field(max_length=300)]

MOST_TERMS = 200_000
REDUCED_TOPIC = {"single-topic": 20, "multi-topic": 40}  # the default `n`
_PARAMETERS = {
    "n": ("single-topic", "multi-topic"),
    "genitive": ("single-topic", "multi-topic"),
    "t1": ("single-topic",),
    "t2": ("single-topic",),
}


class Concept(BaseModel):
    """A vocabulary's term with other ways of saying it, and the id to return with it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    term: Term
    id: Term | int | None = None
    synonyms: tuple[Term, ...] = Field((), max_length=100)


TermList = Annotated[tuple[Term | Concept, ...], Field(max_length=MOST_TERMS)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    method: Method = "ranker"
    top_k: Annotated[int, Field(ge=1)] | None = Field(10, description="null returns them all")
    min_score: Share = 0
    exclude: tuple[Term, ...] = Field(
        (), max_length=MOST_TERMS, description="Phrases to leave out, in any inflection"
    )
    vocabulary: TermList | None = Field(
        None, description="Return only these terms, spelled as given"
    )
    explain: bool = Field(False, description="Give each phrase's main reasons")
    n: Annotated[int, Field(ge=1, le=100_000)] | None = Field(
        None, description="Words in a reduced topic: 20 for single-topic, 40 for multi-topic"
    )
    t1: Share = Field(0, description="single-topic: a word counts if φ is above this")
    t2: Share = Field(0, description="single-topic: a word counts if φ·θ is above this")
    genitive: bool = Field(True, description="Topic methods: join a noun with its genitive")

    @property
    def reduced_topic(self) -> int:
        return self.n or REDUCED_TOPIC[self.method]

    @model_validator(mode="after")
    def _parameters_suit_the_method(self) -> Self:
        for name, methods in _PARAMETERS.items():
            given = name in self.model_fields_set and self.method not in methods
            if given and getattr(self, name) != Options.model_fields[name].default:
                raise ValueError(f"{name} applies only to {' and '.join(methods)}")
        return self
