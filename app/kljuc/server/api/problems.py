"""Errors as RFC 9457 problem details."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from kljuc import errors
from kljuc.documents.results import to_json
from kljuc.support.validation import describe

MEDIA_TYPE = "application/problem+json"
_STATUSES = {
    errors.TooLargeError: 413,
    errors.InvalidInputError: 422,
    errors.NotFoundError: 404,
    errors.BadModelError: 409,
    errors.ConflictError: 409,
    errors.BusyError: 429,
    errors.UnavailableError: 503,
    errors.StorageError: 507,
}


class Problem(BaseModel):
    type: str
    title: str
    status: int
    detail: str


def problem(status: int, detail: str) -> dict[str, Any]:
    title = HTTPStatus(status).phrase
    return {"type": "about:blank", "title": title, "status": status, "detail": detail}


def problem_of(error: errors.KljucError) -> dict[str, Any]:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    return problem(status, str(error))


def json_reply(body: object) -> Response:
    """Quicker than Pydantic's encoder, which also refuses the lone surrogates in users' text."""
    return Response(to_json(body), media_type="application/json")


def respond(body: dict[str, Any], headers: Mapping[str, str] | None = None) -> Response:
    again = {"retry-after": "5"} if body["status"] in (429, 503) else {}
    return Response(to_json(body), body["status"], {**again, **(headers or {})}, MEDIA_TYPE)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(errors.KljucError)
    async def refused(_: Request, error: errors.KljucError) -> Response:
        return respond(problem_of(error))

    @app.exception_handler(HTTPException)
    async def not_routed(_: Request, error: HTTPException) -> Response:
        return respond(problem(error.status_code, error.detail), error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return respond(problem(415, "body: send JSON, with Content-Type: application/json"))
        found = [{**item, "loc": item["loc"][1:] or item["loc"]} for item in error.errors()]
        if found[0]["type"] == "json_invalid":
            cause = f"{found[0]['ctx']['error']} at character {found[0]['loc'][0]}"
            return respond(problem(422, f"body: it is not valid JSON ({cause})"))
        return respond(problem(422, describe(found)))


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    codes: {"description": text, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for codes, text in (("4XX", "The request is refused"), ("5XX", "The service cannot answer"))
}
