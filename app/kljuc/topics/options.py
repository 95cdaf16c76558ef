"""The options with which topics are fitted."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from kljuc.topics.engines import EngineName


class TopicOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    engine: EngineName = "gibbs"
    topics: Annotated[int, Field(ge=1, le=32_000)] | None = Field(
        None, description="By default it grows with the corpus"
    )
    seed: int = Field(0, ge=0, lt=2**31)

    def topics_for(self, documents: int) -> int:
        return self.topics or min(max(round(2 * documents**0.5), 2), 100)
