"""What a user can ask of the service, by HTTP or by command line."""

from heapq import merge
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from kljuc.evaluation.plan import Plan
from kljuc.keyphrases.methods import MethodName
from kljuc.keyphrases.options import Options, Term, TermList
from kljuc.server.database.catalog import AliasName
from kljuc.support.validation import YIELDING
from kljuc.taggers import TaggerName
from kljuc.training.options import TrainingOptions

SHIPPED = "shipped"
type Rows[Row] = Annotated[
    list[Annotated[Row, YIELDING]], Field(max_length=100_000, fail_fast=True)
]
TagVocabulary = Annotated[
    str | None,
    Field(max_length=100, description="The stored vocabulary that the corpus takes its tags from"),
]


class ExtractParams(Options):
    method: MethodName | None = Field(None, description="By default ranker, or KLJUC_METHOD")  # type: ignore[assignment]
    model: str = Field("default", max_length=100, description="A version or an alias")
    tagger: TaggerName | None = None
    vocabulary: TermList | Annotated[str, Field(max_length=100)] | None = Field(  # type: ignore[assignment]
        None, description="Terms to find, or the name of a stored vocabulary"
    )


class TrainParams(TrainingOptions):
    tagger: TaggerName | None = None
    alias: AliasName | None = Field(None, description="Point this alias at the new model")
    base: str | None = Field(
        None,
        max_length=100,
        description=f"The model to build on: a version, an alias or `{SHIPPED}`. By default the "
        "serving one if every corpus is of corrections, and else the shipped one",
    )
    vocabulary: TagVocabulary = None


class Prediction(BaseModel):
    """A row of `kljuc extract --format jsonl` is one, too."""

    class Found(BaseModel):
        phrase: Term
        score: float = 0

    id: str | int
    keyphrases: list[Term | Found] = Field(max_length=1_000, fail_fast=True)
    subjects: list[Found] = Field([], max_length=1_000)

    def phrases(self, *, subjects: bool) -> list[str]:
        """Best first. Each subject comes before the first phrase that scores less."""
        listed = [
            self.Found(phrase=one) if isinstance(one, str) else one for one in self.keyphrases
        ]
        merged = merge(listed, self.subjects if subjects else (), key=lambda found: -found.score)
        return [found.phrase for found in merged]


class EvaluateParams(Plan):
    corpus: str
    model: str = "default"
    tagger: TaggerName | None = None
    train_corpus: str | None = Field(None, description="For the held-out and combined settings")
    vocabulary: TagVocabulary = None
    predictions: Rows[Prediction] | None = Field(None, description="Score these, from another tool")

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if (self.setting in ("held-out", "combined")) != (self.train_corpus is not None):
            raise ValueError("train_corpus goes with the held-out and combined settings")
        if self.predictions is not None and (self.setting or self.sweep or self.method):
            raise ValueError("predictions go with no method, setting or sweep")
        return self
