"""`/capabilities`."""

from collections.abc import Mapping, Sequence

from fastapi import APIRouter
from pydantic import BaseModel

from kljuc.keyphrases.methods import METHODS
from kljuc.taggers import TAGGERS
from kljuc.topics.engines import ENGINES


class Choice(BaseModel):
    name: str
    summary: str


class MethodChoice(Choice):
    parameters: Sequence[str]
    sweep: Mapping[str, Sequence[float]]


class Capabilities(BaseModel):
    methods: list[MethodChoice]
    engines: list[Choice]
    taggers: list[Choice]


def router() -> APIRouter:
    routes = APIRouter(tags=["extraction"])

    @routes.get("/capabilities")
    async def read_capabilities() -> Capabilities:
        """The methods, topic engines and taggers that a request can name."""
        tables: dict[str, Mapping[str, object]] = {
            "methods": METHODS,
            "engines": ENGINES,
            "taggers": TAGGERS,
        }
        return Capabilities.model_validate(
            {
                kind: [{"name": name, **vars(spec)} for name, spec in table.items()]
                for kind, table in tables.items()
            }
        )

    return routes
