"""`/train` and `/jobs`."""

import json
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import Field, model_validator

from kljuc.documents.document import Document, identified
from kljuc.documents.results import csv_lines, keyphrase_table
from kljuc.errors import ConflictError
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.database.connection import Page
from kljuc.server.database.jobs import Job, Status
from kljuc.server.jobs.training import check_training, submit_training
from kljuc.server.params import Rows, TrainParams
from kljuc.server.service import Service

_MOST_CORPORA = 100
_MEDIA = {"jsonl": "application/x-ndjson", "csv": "text/csv"}


class TrainRequest(TrainParams):
    corpus: str | Annotated[list[str], Field(min_length=1, max_length=_MOST_CORPORA)] | None = (
        Field(None, description="A stored corpus's id, or several")
    )
    documents: Rows[Document] | None = Field(None, description="Stored as a new corpus")

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.corpus is None) == (self.documents is None):
            raise ValueError("give either corpus or documents")
        return self


def router(service: Service) -> APIRouter:
    routes = APIRouter(tags=["jobs"])

    @routes.post("/train", status_code=202)
    def train(request: TrainRequest) -> Job:
        """Train a new model version. No alias moves unless `alias` names one."""
        corpus = request.corpus
        if corpus is None:
            check_training(service, request)
            documents = identified(
                request.documents or [], service.settings.max_document_characters
            )
            corpus = service.corpora.create("inline", documents).id
        return submit_training(service, [corpus] if isinstance(corpus, str) else corpus, request)

    @routes.get("/jobs")
    def list_jobs(
        after: After = None, limit: Limit = PAGE, status: Status | None = None
    ) -> Page[Job]:
        return service.jobs.page(after, limit, status)

    @routes.get("/jobs/{job}")
    def get_job(job: str) -> Job:
        found = service.jobs.get(job)
        if (found.kind, found.status) == ("train", "succeeded"):
            service.models.refresh()  # so that whoever reads this is served by the alias it moved
        return found

    @routes.post("/jobs/{job}/cancel")
    def cancel_job(job: str) -> Job:
        return service.jobs.cancel(job)

    @routes.get("/jobs/{job}/result", response_class=StreamingResponse)
    def download_result(
        job: str, kind: Annotated[Literal["jsonl", "csv"], Query(alias="format")] = "jsonl"
    ) -> StreamingResponse:
        """The phrases that a bulk extraction found."""
        found = service.jobs.get(job)
        if (found.kind, found.status) != ("extract", "succeeded"):
            raise ConflictError(f"job {found.id} is not a bulk extraction that has succeeded")
        corpus = service.corpora.get(found.corpus)
        shards = map(service.corpora.results(corpus.id, found.id).require, range(corpus.shards))
        rows = (json.loads(line) for shard in shards for line in shard.splitlines())
        return StreamingResponse(
            shards if kind == "jsonl" else csv_lines(keyphrase_table(rows)),
            headers={"content-disposition": f'attachment; filename="{found.id}.{kind}"'},
            media_type=_MEDIA[kind],
        )

    return routes
