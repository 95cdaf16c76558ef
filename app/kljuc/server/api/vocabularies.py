"""`/vocabularies`."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from kljuc.keyphrases.options import TermList
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.database.catalog import AliasName
from kljuc.server.database.connection import Page
from kljuc.server.database.vocabularies import Vocabulary, WholeVocabulary
from kljuc.server.service import Service


class TermsBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    terms: TermList


def router(service: Service) -> APIRouter:
    routes, stored = APIRouter(prefix="/vocabularies", tags=["vocabularies"]), service.vocabularies

    @routes.get("")
    def list_vocabularies(after: After = None, limit: Limit = PAGE) -> Page[Vocabulary]:
        return stored.page(after, limit)

    @routes.put("/{name}")
    def put_vocabulary(name: AliasName, body: TermsBody) -> Vocabulary:
        """Each term is a string, or an object with `term` and optional `id` and `synonyms`."""
        return stored.put(name, body.terms)

    @routes.get("/{name}")
    def get_vocabulary(name: str) -> WholeVocabulary:
        return stored.get(name)

    @routes.delete("/{name}", status_code=204)
    def delete_vocabulary(name: str) -> None:
        stored.delete(name)

    return routes
