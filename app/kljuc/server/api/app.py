"""The application: routes, guards and error replies around one `Service`."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from kljuc.server.api import (
    capabilities,
    corpora,
    evaluations,
    extraction,
    feedback,
    health,
    jobs,
    models,
    vocabularies,
)
from kljuc.server.api.access import Access
from kljuc.server.api.console import add_console
from kljuc.server.api.guards import BodyLimit, OpenRequestLimit
from kljuc.server.api.observation import Metrics, Observe
from kljuc.server.api.problems import DOCUMENTED, answer_errors
from kljuc.server.api.turns import InTurns
from kljuc.server.service import Service

_FORM_OVERHEAD = 10_000  # bytes


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """`Access` checks keys before any route is reached, so FastAPI does not know of them."""
        schema = super().openapi()
        schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        return schema | {"security": [{"key": []}, {}]}


def create_app(service: Service, *, exposed: bool = False) -> FastAPI:
    """`exposed` says that other machines can reach it."""
    settings, metrics = service.settings, Metrics()
    app = _App(
        title="Ključ",
        summary="Keyphrases of Croatian text, in dictionary form",
        version=version("kljuc"),
        responses=DOCUMENTED,
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(extraction.router(service, metrics))
    app.include_router(capabilities.router())
    for feature in (corpora, jobs, models, evaluations, vocabularies, feedback):
        app.include_router(feature.router(service))
    app.include_router(health.router(service, metrics))
    add_console(app)
    answer_errors(app)
    # The last one added sees a request first.
    limits = {"/corpora": settings.max_corpus_bytes + _FORM_OVERHEAD}
    app.add_middleware(InTurns)
    app.add_middleware(
        BodyLimit, lambda path: limits.get(path, settings.max_request_bytes), settings.stall_seconds
    )
    app.add_middleware(OpenRequestLimit, settings.max_open_requests)
    app.add_middleware(Access, service.keys, settings.allowed_hosts, exposed)
    app.add_middleware(Observe, metrics)
    return app
