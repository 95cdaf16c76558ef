"""What a user can ask of the service, by HTTP or by command line."""

from typing import Annotated

from pydantic import Field

from kljuc.keyphrases.options import Options, TermList
from kljuc.language.taggers import TaggerName
from kljuc.storage.catalog import AliasName
from kljuc.training.options import TrainingOptions


class Choices(Options):
    model: str = Field("default", max_length=100, description="A version or an alias")
    tagger: TaggerName | None = None
    vocabulary: TermList | Annotated[str, Field(max_length=100)] | None = Field(  # type: ignore[assignment]
        None, description="Return only these terms, or those of the stored vocabulary of this name"
    )


class Training(TrainingOptions):
    tagger: TaggerName | None = None
    alias: AliasName | None = Field(None, description="Point this alias at the new model")
