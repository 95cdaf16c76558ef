"""`/extract`, `/extract/batch` and `/extract/file`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from kljuc.documents.results import to_json
from kljuc.documents.rows import Encoding
from kljuc.documents.single import read_document
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.results import Extraction
from kljuc.server.api.observation import Metrics
from kljuc.server.api.problems import Problem, json_reply, problem_of
from kljuc.server.params import ExtractParams
from kljuc.server.service import Service
from kljuc.support.parallel import in_threads
from kljuc.support.validation import checked
from kljuc.taggers import TAGGERS

# A hop to another thread costs more than a short text does.
_SHORT_TEXT = 20_000  # characters
_SHORT_LIST = 50
_LARGE_AT_ONCE = 2

Run = Callable[[str, str | None], dict[str, Any]]


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(examples=["Govorili su o cijenama goriva."])
    title: str | None = None


class ExtractRequest(ExtractParams, Text):
    pass


class FileRequest(ExtractParams):
    file: UploadFile
    vocabulary: str | None = Field(None, max_length=100, description="A stored vocabulary's name")
    title: str | None = Field(None, description="By default, a web page's headline")
    encoding: Encoding = None


class BatchDocument(Text):
    model_config = ConfigDict(extra="ignore")

    id: str | int | None = None


class BatchRequest(ExtractParams):
    documents: list[Annotated[BatchDocument, SkipValidation]]


@dataclass(frozen=True)
class FileReply(Extraction):
    """An extraction, with the title and the text that its offsets refer to."""

    title: str
    text: str


@dataclass(frozen=True)
class Result(Extraction):
    """The extraction of one document of a batch."""

    id: str | int | None


class Failure(BaseModel):
    id: str | int | None
    error: Problem


class BatchReply(BaseModel):
    results: list[Result | Failure]


def router(service: Service, metrics: Metrics) -> APIRouter:
    routes, settings = APIRouter(tags=["extraction"]), service.settings
    # Large jobs take turns, which bounds memory and leaves threads for the small ones.
    turns = CapacityLimiter(_LARGE_AT_ONCE)
    encoder_turns = CapacityLimiter(_LARGE_AT_ONCE)

    def uses_encoder(params: ExtractParams) -> bool:
        return METHODS[params.method or settings.method].uses_encoder

    async def in_turn(params: ExtractParams, reply: Callable[[], Response]) -> Response:
        limiter = encoder_turns if uses_encoder(params) else turns
        return await to_thread.run_sync(reply, limiter=limiter)

    def runner(params: ExtractParams) -> Run:
        extractor, options = (
            service.extractor(params.model, params.tagger),
            service.options(params),
        )
        extractor.check(options.method)

        def run(text: str, title: str | None) -> dict[str, Any]:
            found = extractor.run(text, title or "", options)
            if found.tagger != (params.tagger or settings.tagger):
                metrics.fallbacks.inc()
            return found.as_dict()

        return run

    @routes.post("/extract", response_model=Extraction)
    async def extract(request: ExtractRequest) -> Response:
        """The keyphrases of one text, best first."""

        def reply() -> Response:
            return json_reply(runner(request)(request.text, request.title))

        if len(request.text) + len(request.title or "") > _SHORT_TEXT or uses_encoder(request):
            return await in_turn(request, reply)
        remote = TAGGERS[request.tagger or settings.tagger].uses_apertium
        local = not remote and request.model in service.models
        return reply() if local and _has_short_lists(request) else await to_thread.run_sync(reply)

    @routes.post("/extract/batch", response_model=BatchReply)
    async def extract_batch(request: BatchRequest) -> Response:
        """Results come in the documents' order, and a bad document carries its own `error`."""
        if len(request.documents) > settings.max_batch_documents:
            raise TooLargeError(f"documents: the limit is {settings.max_batch_documents:,}")

        def reply() -> Response:
            run = runner(request)
            results = in_threads(lambda sent: to_json(_result(run, sent)), request.documents)
            return Response(b'{"results":[%b]}' % b",".join(results), media_type="application/json")

        return await in_turn(request, reply)

    @routes.post("/extract/file", response_model=FileReply)
    async def extract_file(
        form: Annotated[FileRequest, Form(media_type="multipart/form-data")],
    ) -> Response:
        """Plain text, Markdown, HTML, MHTML, PDF, DOCX, ODT or RTF. The reply has the title and
        the text that the offsets refer to."""

        def reply() -> Response:
            run, name = runner(form), form.file.filename or "file"
            limit = settings.max_document_characters
            document = read_document(form.file.file, name, limit, form.encoding)
            title, text = form.title or document.title, document.text
            return json_reply(run(text, title) | {"title": title, "text": text})

        return await in_turn(form, reply)

    return routes


def _has_short_lists(params: ExtractParams) -> bool:
    terms = params.vocabulary or ()
    sizes = len(params.exclude) + len(terms) + (params.top_k or _SHORT_LIST)
    return not isinstance(terms, str) and sizes < _SHORT_LIST


def _result(run: Run, sent: object) -> dict[str, Any]:
    try:
        document = checked(BatchDocument, sent)
        return {"id": document.id} | run(document.text, document.title)
    except InvalidInputError as error:
        name = sent.get("id") if isinstance(sent, dict) else None
        return {"id": name if type(name) in (str, int) else None, "error": problem_of(error)}
