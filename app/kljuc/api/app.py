"""The application: routes, guards and error replies around one `Service`."""

from importlib.metadata import version

from fastapi import FastAPI

from kljuc.api import extraction, health
from kljuc.api.guards import BodyLimit, OwnSiteOnly
from kljuc.api.problems import DOCUMENTED, answer_errors
from kljuc.service import Service


def create_app(service: Service) -> FastAPI:
    settings = service.settings
    app = FastAPI(
        title="Ključ",
        summary="Keyphrases of Croatian text, in dictionary form",
        version=version("kljuc"),
        responses=DOCUMENTED,
        redoc_url=None,
    )
    for feature in (extraction, health):
        app.include_router(feature.router(service))
    answer_errors(app)
    app.add_middleware(BodyLimit, limit_of=lambda _: settings.max_request_bytes)
    app.add_middleware(OwnSiteOnly, hosts=settings.allowed_hosts)
    return app
