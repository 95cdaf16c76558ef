"""`/corpora`."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile

from kljuc.documents.corpus import CorpusFile
from kljuc.documents.rows import ReadOptions
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.database.connection import Page
from kljuc.server.database.corpora import Corpus
from kljuc.server.database.jobs import Job
from kljuc.server.jobs.submission import submit_extraction
from kljuc.server.params import ExtractParams
from kljuc.server.service import Service
from kljuc.support.validation import checked

_MOST_REPORTED = 100


class Upload(ReadOptions):
    file: UploadFile


class NewCorpus(Corpus):
    skipped: int
    faults: list[str]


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
        corpus, faults = service.corpora.create(name, source), source.skipped
        faults = [fault.encode(errors="replace").decode() for fault in faults]
        return NewCorpus(**dict(corpus), skipped=len(faults), faults=faults[:_MOST_REPORTED])

    @routes.get("")
    def list_corpora(after: After = None, limit: Limit = PAGE) -> Page[Corpus]:
        return service.corpora.page(after, limit)

    @routes.get("/{corpus}")
    def get_corpus(corpus: str) -> Corpus:
        return service.corpora.get(corpus)

    @routes.delete("/{corpus}", status_code=204)
    def delete_corpus(corpus: str) -> None:
        """Also cancels its jobs, and deletes its tagged copies and extraction results."""
        service.delete_corpus(corpus)

    @routes.post("/{corpus}/extract", status_code=202)
    def extract_corpus(corpus: str, params: ExtractParams | None = None) -> Job:
        """Extract from every document, as a job."""
        return submit_extraction(service, corpus, params or ExtractParams())

    return routes
