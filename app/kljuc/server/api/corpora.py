"""`/corpora`."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import Field

from kljuc.documents.corpus import CorpusFile
from kljuc.documents.document import Document
from kljuc.documents.rows import ReadOptions
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.api.problems import json_reply
from kljuc.server.database.connection import Page
from kljuc.server.database.corpora import Corpus
from kljuc.server.database.jobs import Job
from kljuc.server.jobs.submission import submit_extraction
from kljuc.server.params import ExtractParams
from kljuc.server.service import Service
from kljuc.support.validation import checked

_MOST_REPORTED = 100
_JSON_LINES = "application/x-ndjson"


class Upload(ReadOptions):
    file: UploadFile


class NewCorpus(Corpus):
    columns: dict[str, str] = Field(description="The field that each column became")
    unused_columns: list[str]
    skipped: int = Field(description="How many rows and files were left out")
    faults: list[str] = Field(description=f"The first {_MOST_REPORTED} of those, with the cause")
    warnings: list[str] = Field(description="What was read only in part, or by a guess")


def router(service: Service) -> APIRouter:
    routes, settings = APIRouter(prefix="/corpora", tags=["corpora"]), service.settings

    @routes.post("", status_code=201)
    def upload(
        request: Request, form: Annotated[Upload, Form(media_type="multipart/form-data")]
    ) -> NewCorpus:
        """Store a corpus file. The options may also be given in the query."""
        given = form.model_dump(exclude={"file"}, exclude_defaults=True)
        options, name = (
            checked(ReadOptions, {**request.query_params, **given}),
            form.file.filename or "",
        )
        limits = settings.max_corpus_bytes, settings.max_document_characters
        source = CorpusFile(form.file.file, name, options, *limits)
        corpus, report = service.corpora.create(name, source), source.report
        return NewCorpus(
            **dict(corpus),
            columns=report.used_columns,
            unused_columns=report.unused_columns,
            skipped=len(report.skipped),
            faults=report.skipped[:_MOST_REPORTED],
            warnings=report.warnings,
        )

    @routes.get("")
    def list_corpora(after: After = None, limit: Limit = PAGE) -> Page[Corpus]:
        return service.corpora.page(after, limit)

    @routes.get("/{corpus}")
    def get_corpus(corpus: str) -> Corpus:
        return service.corpora.get(corpus)

    @routes.get(
        "/{corpus}/documents",
        response_model=Page[Document],
        responses={200: {"content": {_JSON_LINES: {}}}},
    )
    def list_documents(
        corpus: str,
        after: After = None,
        limit: Limit = PAGE,
        kind: Annotated[Literal["json", "jsonl"], Query(alias="format")] = "json",
    ) -> Response:
        """The documents as they were read. `jsonl` has them all, and can be uploaded again."""
        found = service.corpora.get(corpus)
        if kind == "json":
            return json_reply(service.corpora.document_page(found, after, limit).model_dump())
        return StreamingResponse(
            service.corpora.json_lines(found),
            headers={"content-disposition": f'attachment; filename="{found.id}.jsonl"'},
            media_type=_JSON_LINES,
        )

    @routes.delete("/{corpus}", status_code=204)
    def delete_corpus(corpus: str) -> None:
        """Also cancels its jobs, and deletes its tagged copies and extraction results."""
        service.delete_corpus(corpus)

    @routes.post("/{corpus}/extract", status_code=202)
    def extract_corpus(corpus: str, params: ExtractParams | None = None) -> Job:
        """Extract from every document, as a job."""
        return submit_extraction(service, corpus, params or ExtractParams())

    return routes
