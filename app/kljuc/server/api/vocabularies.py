"""`/vocabularies`."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field
from starlette.datastructures import Headers
from starlette.routing import Match
from starlette.types import Scope

from kljuc.documents.rows import Encoding
from kljuc.keyphrases.options import TermList
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.database.catalog import AliasName
from kljuc.server.database.connection import Page
from kljuc.server.database.vocabularies import Vocabulary, WholeVocabulary
from kljuc.server.service import Service
from kljuc.thesauri.files import read_vocabulary

_FORM = "multipart/form-data"


class TermsBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    terms: TermList


class TermsFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: UploadFile = Field(description="SKOS as Turtle or RDF/XML, a table, or a term a line")
    encoding: Encoding = None


class _FormRoute(APIRoute):
    """Leaves a request that is no form to the next route with its path."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        is_form = Headers(scope=scope).get("content-type", "").lower().startswith(_FORM)
        return super().matches(scope) if is_form else (Match.NONE, {})


def router(service: Service) -> APIRouter:
    routes, stored = APIRouter(prefix="/vocabularies", tags=["vocabularies"]), service.vocabularies

    @routes.get("")
    def list_vocabularies(after: After = None, limit: Limit = PAGE) -> Page[Vocabulary]:
        return stored.page(after, limit)

    def put_file(name: AliasName, form: Annotated[TermsFile, Form()]) -> Vocabulary:
        file, limit = form.file, service.settings.max_request_bytes
        terms = read_vocabulary(file.file, file.filename or "file", limit, form.encoding)
        return stored.put(name, terms)

    routes.add_api_route(
        "/{name}",
        put_file,
        methods=["PUT"],
        include_in_schema=False,
        route_class_override=_FormRoute,
    )
    as_form = {"requestBody": {"content": {_FORM: {"schema": TermsFile.model_json_schema()}}}}

    @routes.put("/{name}", openapi_extra=as_form)
    def put_vocabulary(name: AliasName, body: TermsBody) -> Vocabulary:
        """A file, or JSON in which each term is a string or an object with `term` and optional
        `id` and `synonyms`."""
        return stored.put(name, body.terms)

    @routes.get("/{name}")
    def get_vocabulary(name: str) -> WholeVocabulary:
        return stored.get(name)

    @routes.delete("/{name}", status_code=204)
    def delete_vocabulary(name: str) -> None:
        stored.delete(name)

    return routes
