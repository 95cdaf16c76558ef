"""`/evaluations`."""

from typing import Any, Literal

from fastapi import APIRouter, Response

from kljuc.documents.results import csv_lines
from kljuc.errors import ConflictError, NotFoundError
from kljuc.evaluation.comparison import Difference, compare, measures
from kljuc.evaluation.scoring import Scored
from kljuc.evaluation.sweep_report import curve
from kljuc.server.api.paging import PAGE, After, Limit
from kljuc.server.api.problems import json_reply
from kljuc.server.database.connection import Page
from kljuc.server.database.evaluations import Evaluation, WholeEvaluation
from kljuc.server.database.jobs import Job
from kljuc.server.jobs.evaluating import submit_evaluation
from kljuc.server.params import EvaluateParams
from kljuc.server.service import Service


def router(service: Service) -> APIRouter:
    routes, runs = APIRouter(prefix="/evaluations", tags=["evaluations"]), service.evaluations

    def scored(run: str) -> list[Scored]:
        return list(map(Scored.model_validate, runs.documents(runs.get(run).id)))

    def sweep(run: str) -> Any:
        if found := runs.get(run).details.get("sweep"):
            return found
        raise NotFoundError("this run has no sweep")

    @routes.post("", status_code=202)
    def start_evaluation(request: EvaluateParams) -> Job:
        """The run gets the job's id."""
        return submit_evaluation(service, request)

    @routes.get("")
    def list_evaluations(
        after: After = None,
        limit: Limit = PAGE,
        model: str | None = None,
        method: str | None = None,
        corpus: str | None = None,
    ) -> Page[Evaluation]:
        version = model and service.catalog.aliases().get(model, model)
        return runs.page(after, limit, model=version, method=method, corpus=corpus)

    @routes.get("/{run}", response_model=WholeEvaluation)
    def get_evaluation(run: str) -> Response:
        """With its error analysis, feature importances and sweep."""
        found = runs.get(run)
        return json_reply(dict(found) | found.model_dump(mode="json", include={"created"}))

    @routes.delete("/{run}", status_code=204)
    def delete_evaluation(run: str) -> None:
        runs.delete(run)

    @routes.get("/{run}/documents", response_model=Page[Scored])
    def list_documents(run: str, after: After = None, limit: Limit = PAGE) -> Response:
        """Each document's hits, misses and figures, in the corpus's order."""
        rows = runs.documents(runs.get(run).id, after or 0, limit + 1)
        return json_reply(
            {"items": rows[:limit], "next": str((after or 0) + limit) if rows[limit:] else None}
        )

    @routes.get("/{run}/compare/{other}")
    def compare_evaluations(run: str, other: str) -> dict[str, Difference]:
        """A paired test of this run less the other, for each measure, over the `documents` that
        neither model was trained on."""
        if runs.get(run).corpus_hash != runs.get(other).corpus_hash:
            raise ConflictError("the two runs are not on the same corpus")
        if not (differences := compare(scored(run), scored(other))):
            raise ConflictError("no document can judge both: a model was trained on their tags")
        return differences

    @routes.get("/{run}/tables/{table}.csv", response_class=Response)
    def export_table(run: str, table: Literal["documents", "sweep", "points"]) -> Response:
        """Each document's figures, the best point for each number of topics, or every point."""
        if table == "documents":
            rows = [
                {"id": document.id, "seen": document.seen, **measures(document)}
                for document in scored(run)
            ]
        else:
            rows = sweep(run)["table" if table == "sweep" else "points"]
        header = list(dict.fromkeys(name for row in rows for name in row))
        lines = csv_lines([header, *([row.get(name) for name in header] for row in rows)])
        return Response(b"".join(lines), media_type="text/csv")

    @routes.get("/{run}/curves/{axis}.svg", response_class=Response)
    def export_curve(run: str, axis: Literal["t2", "n"]) -> Response:
        return Response(curve(sweep(run)["points"], axis), media_type="image/svg+xml")

    return routes
