"""`/extract`, `/extract/batch` and `/extract/file`."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from kljuc.documents.results import to_json
from kljuc.documents.rows import Encoding
from kljuc.documents.single import read_document
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.results import Extraction
from kljuc.server.api.observation import Metrics
from kljuc.server.api.problems import Problem, json_reply, problem_of
from kljuc.server.api.turns import IN_TURN
from kljuc.server.params import ExtractParams
from kljuc.server.service import Service
from kljuc.support.parallel import in_threads
from kljuc.support.validation import checked
from kljuc.taggers import TAGGERS

_SHORT_LIST = 50
_LONG_TEXT = 100_000  # characters; a batch that has one goes a document at a time, to spare memory
_IN_MEMORY = 1 << 20  # bytes of a batch's reply
_ENCODING_AT_ONCE = 2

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
    encoder_turns = CapacityLimiter(_ENCODING_AT_ONCE)

    async def answer(
        request: Request,
        params: ExtractParams,
        reply: Callable[[], Response],
        *,
        quick: bool = False,
    ) -> Response:
        """In a thread, unless it is quick or has one already."""
        if request.scope.get(IN_TURN):
            return reply()
        if METHODS[params.method or settings.method].uses_encoder:
            return await to_thread.run_sync(reply, limiter=encoder_turns)
        return reply() if quick else await to_thread.run_sync(reply)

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
    async def extract(request: Request, body: ExtractRequest) -> Response:
        """The keyphrases of one text, best first."""

        def reply() -> Response:
            return json_reply(runner(body)(body.text, body.title))

        remote = TAGGERS[body.tagger or settings.tagger].uses_apertium
        quick = not remote and body.model in service.models and _has_short_lists(body)
        return await answer(request, body, reply, quick=quick)

    @routes.post("/extract/batch", response_model=BatchReply)
    async def extract_batch(request: Request, body: BatchRequest) -> Response:
        """Results come in the documents' order, and a bad document carries its own `error`."""
        if len(body.documents) > settings.max_batch_documents:
            raise TooLargeError(f"documents: the limit is {settings.max_batch_documents:,}")

        def reply() -> Response:
            run, file = runner(body), SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
            each = map if any(map(_is_long, body.documents)) else in_threads
            file.write(b'{"results":[')
            for place, result in enumerate(
                each(lambda sent: to_json(_result(run, sent)), body.documents)
            ):
                file.writelines((b"," * bool(place), result))
            file.write(b"]}")
            return StreamingResponse(_contents(file), media_type="application/json")

        return await answer(request, body, reply)

    @routes.post("/extract/file", response_model=FileReply)
    async def extract_file(
        request: Request,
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

        return await answer(request, form, reply)

    return routes


def _has_short_lists(params: ExtractParams) -> bool:
    terms = params.vocabulary or ()
    sizes = len(params.exclude) + len(terms) + (params.top_k or _SHORT_LIST)
    return not isinstance(terms, str) and sizes < _SHORT_LIST


def _is_long(sent: object) -> bool:
    fields = sent.values() if isinstance(sent, dict) else ()
    return sum(len(field) for field in fields if isinstance(field, str)) > _LONG_TEXT


async def _contents(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_IN_MEMORY):
            yield chunk


def _result(run: Run, sent: object) -> dict[str, Any]:
    try:
        document = checked(BatchDocument, sent)
        return {"id": document.id} | run(document.text, document.title)
    except InvalidInputError as error:
        name = sent.get("id") if isinstance(sent, dict) else None
        return {"id": name if type(name) in (str, int) else None, "error": problem_of(error)}
