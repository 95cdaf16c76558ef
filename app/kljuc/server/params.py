"""What a user can ask of the service, by HTTP or by command line."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from kljuc.evaluation.plan import Plan
from kljuc.keyphrases.methods import MethodName
from kljuc.keyphrases.options import Options, Term, TermList
from kljuc.server.database.catalog import AliasName
from kljuc.taggers import TaggerName
from kljuc.topics.options import TopicOptions


class ExtractParams(Options):
    method: MethodName | None = Field(None, description="By default ranker, or KLJUC_METHOD")  # type: ignore[assignment]
    model: str = Field("default", max_length=100, description="A version or an alias")
    tagger: TaggerName | None = None
    vocabulary: TermList | Annotated[str, Field(max_length=100)] | None = Field(  # type: ignore[assignment]
        None, description="Return only these terms, or those of the stored vocabulary of this name"
    )


class TrainParams(TopicOptions):
    tagger: TaggerName | None = None
    alias: AliasName | None = Field(None, description="Point this alias at the new model")


class Prediction(BaseModel):
    """A row of `kljuc extract --format jsonl` is one, too."""

    class Found(BaseModel):
        phrase: Term

    id: str | int
    keyphrases: list[Term | Found] = Field(max_length=1_000)

    @property
    def phrases(self) -> list[str]:
        return [found if isinstance(found, str) else found.phrase for found in self.keyphrases]


class EvaluateParams(Plan):
    corpus: str
    model: str = "default"
    tagger: TaggerName | None = None
    train_corpus: str | None = Field(None, description="For the held-out and combined settings")
    predictions: list[Prediction] | None = Field(None, description="Score these, from another tool")

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if (self.setting in ("held-out", "combined")) != (self.train_corpus is not None):
            raise ValueError("train_corpus goes with the held-out and combined settings")
        if self.predictions is not None and (self.setting or self.sweep or self.method):
            raise ValueError("predictions go with no method, setting or sweep")
        return self
