"""`/models` and `/aliases`."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict

from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.database.catalog import Alias, Model
from kljuc.server.database.connection import Page
from kljuc.server.service import Service


class Target(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str


class TopicWords(BaseModel):
    id: int
    words: list[str]
    weights: list[float]


def router(service: Service) -> APIRouter:
    routes, catalog = APIRouter(tags=["models"]), service.catalog

    @routes.get("/models")
    def list_models(after: After = None, limit: Limit = PAGE) -> Page[Model]:
        return catalog.page(after, limit)

    @routes.get("/models/{version}")
    def get_model(version: str) -> Model:
        return catalog.get(version)

    @routes.get("/models/{version}/topics")
    def list_topics(
        version: str, words: Annotated[int, Query(ge=1, le=100)] = 10
    ) -> Page[TopicWords]:
        topics = service.models.get(version).model.topics
        items = [
            TopicWords(
                id=topic,
                words=topics.top_words(topic, words),
                weights=[round(weight, 5) for weight in topics.phi[rows[:words], topic].tolist()],
            )
            for topic, rows in enumerate(topics.ranked)
        ]
        return Page(items=items, next=None)

    @routes.delete("/models/{version}", status_code=204)
    def delete_model(version: str) -> None:
        """Refused while an alias points at it."""
        catalog.delete(version)
        service.models.refresh()

    @routes.get("/aliases")
    def list_aliases() -> Page[Alias]:
        items = [Alias(name=name, model=model) for name, model in catalog.aliases().items()]
        return Page(items=items, next=None)

    @routes.put("/aliases/{name}")
    def point_alias(name: str, target: Target) -> Alias:
        """Promote a model or roll back, with no restart."""
        alias = catalog.point(name, target.model)
        service.models.refresh()
        return alias

    @routes.delete("/aliases/{name}", status_code=204)
    def delete_alias(name: str) -> None:
        """`default` goes back to following the shipped model."""
        catalog.drop_alias(name)
        service.models.refresh()

    return routes
