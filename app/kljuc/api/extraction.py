"""`/extract` and `/extract/batch`."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field, SkipValidation
from starlette.concurrency import run_in_threadpool

from kljuc.api.problems import Problem, problem_of
from kljuc.documents.results import to_json
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.extractor import Extractor, Topic
from kljuc.keyphrases.choice import Reason
from kljuc.keyphrases.options import Options
from kljuc.requests import Choices
from kljuc.service import Service
from kljuc.validation import checked

# A hop to another thread costs more than a short text does.
_SHORT_TEXT = 20_000  # characters
_SHORT_LIST = 50


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(examples=["Rastu cijene goriva u Europskoj uniji."])
    title: str | None = None


class ExtractRequest(Choices, Text):
    pass


class BatchDocument(Text):
    model_config = ConfigDict(extra="ignore")

    id: str | int | None = None


class BatchRequest(Choices):
    documents: list[Annotated[BatchDocument, SkipValidation]]


class Occurrence(BaseModel):
    """`start` and `end` count code points in the field as it was sent."""

    field: Literal["title", "text"]
    start: int
    end: int


class Keyphrase(BaseModel):
    phrase: str
    score: float
    occurrences: list[Occurrence]
    tag: str | None = Field(None, description="The desk's own spelling, if the model learnt one")
    reasons: list[Reason] | None = None
    id: str | int | None = Field(None, description="The term's id in the vocabulary")


class Reply(BaseModel):
    keyphrases: list[Keyphrase]
    topics: list[Topic]
    model: str
    method: str
    tagger: str


class Result(Reply):
    id: str | int | None


class Failure(BaseModel):
    id: str | int | None
    error: Problem


class BatchReply(BaseModel):
    results: list[Result | Failure]


def router(service: Service) -> APIRouter:
    routes = APIRouter(tags=["extraction"])

    def reply(request: ExtractRequest) -> bytes:
        extractor = service.extractor(request.model, request.tagger)
        options = service.options(request)
        return to_json(extractor.run(request.text, request.title or "", options).as_dict())

    @routes.post("/extract", response_model=Reply)
    async def extract(request: ExtractRequest) -> Response:
        """The keyphrases of one text, best first."""
        quick = _is_quick(request) and request.model in service.models
        body = reply(request) if quick else await run_in_threadpool(reply, request)
        return Response(body, media_type="application/json")

    @routes.post("/extract/batch", response_model=BatchReply)
    def extract_batch(request: BatchRequest) -> Response:
        """Results come in the documents' order, and a bad document carries its own `error`."""
        if len(request.documents) > (limit := service.settings.max_batch_documents):
            raise TooLargeError(f"documents: there are more than the limit of {limit:,}")
        extractor = service.extractor(request.model, request.tagger)
        options = service.options(request)
        results = [_result(extractor, document, options) for document in request.documents]
        return Response(to_json({"results": results}), media_type="application/json")

    return routes


def _is_quick(request: ExtractRequest) -> bool:
    if isinstance(request.vocabulary, str):
        return False
    lists = len(request.exclude) + len(request.vocabulary or ()) + (request.top_k or _SHORT_TEXT)
    return len(request.text) + len(request.title or "") < _SHORT_TEXT and lists < _SHORT_LIST


def _result(extractor: Extractor, sent: object, options: Options) -> dict[str, Any]:
    try:
        document = checked(BatchDocument, sent)
        found = extractor.run(document.text, document.title or "", options)
    except InvalidInputError as error:
        name = sent.get("id") if isinstance(sent, dict) else None
        return {"id": name if type(name) in (str, int) else None, "error": problem_of(error)}
    return {"id": document.id} | found.as_dict()
