"""The description that every model version carries."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 2
VERSION_PATTERN = "^[0-9a-f]{12}$"


class Source(BaseModel):
    """A corpus that a model learnt from. It may have been deleted since."""

    corpus: str | None = Field(description="Its id, if it was a stored one")
    name: str
    documents: int


class Origin(BaseModel):
    """How a model was made."""

    model_config = ConfigDict(frozen=True)

    parent: str | None = Field(description="The version that this one was built on")
    tagger: str
    engine: str
    topics: int
    seed: int
    documents: int
    corpus_hash: str
    scores: dict[str, Any]
    trained_on: list[Source] = Field([], description="With those of the models it was built on")


class Lineage(Origin):
    labelled: list[str] = Field(
        repr=False, description="Hashes of the documents whose tags it has seen"
    )


class Manifest(Lineage):
    format: int = Field(ge=1)
    analyser: str | None = Field(None, description="The version of the code that made its keys")
    version: str = Field(pattern=VERSION_PATTERN)
    created: datetime
    checksums: dict[str, str] = Field(description="SHA-256, by file name")

    def origin(self) -> dict[str, Any]:
        return self.model_dump(include=set(Origin.model_fields))
