"""Liveness, readiness and metrics."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kljuc.errors import BadModelError, UnavailableError
from kljuc.server.api.observation import Metrics
from kljuc.server.service import Service


def router(service: Service, metrics: Metrics) -> APIRouter:
    routes = APIRouter(tags=["health"])

    @routes.get("/healthz")
    async def healthz() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @routes.get("/readyz")
    def readyz() -> dict[str, str]:
        """The database answers, every background task works, and the default model is loaded."""
        service.catalog.aliases()
        if troubles := service.background.troubles:
            raise UnavailableError("; ".join(troubles))
        try:
            return {"status": "ok", "model": service.models.get("default").version}
        except BadModelError as error:
            raise UnavailableError(str(error)) from error

    @routes.get("/metrics", response_class=Response)
    def read_metrics() -> Response:
        """In Prometheus's format."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return routes
