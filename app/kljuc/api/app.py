"""The application: routes, guards and error replies around one `Service`."""

from importlib.metadata import version

from fastapi import FastAPI

from kljuc.api import corpora, evaluations, extraction, health, jobs, models, vocabularies
from kljuc.api.guards import BodyLimit, OwnSiteOnly
from kljuc.api.problems import DOCUMENTED, answer_errors
from kljuc.service import Service

_FORM_OVERHEAD = 10_000  # bytes


def create_app(service: Service) -> FastAPI:
    settings = service.settings
    app = FastAPI(
        title="Ključ",
        summary="Keyphrases of Croatian text, in dictionary form",
        version=version("kljuc"),
        responses=DOCUMENTED,
        redoc_url=None,
    )
    for feature in (extraction, corpora, jobs, models, evaluations, vocabularies, health):
        app.include_router(feature.router(service))
    answer_errors(app)
    limits = {"/corpora": settings.max_corpus_bytes + _FORM_OVERHEAD}
    app.add_middleware(
        BodyLimit, limit_of=lambda path: limits.get(path, settings.max_request_bytes)
    )
    app.add_middleware(OwnSiteOnly, hosts=settings.allowed_hosts)
    return app
