"""Liveness and readiness."""

from fastapi import APIRouter

from kljuc.errors import BadModelError, UnavailableError
from kljuc.service import Service


def router(service: Service) -> APIRouter:
    routes = APIRouter(tags=["health"])

    @routes.get("/healthz")
    async def healthz() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @routes.get("/readyz")
    def readyz() -> dict[str, str]:
        """The database answers, and the default model is loaded."""
        service.catalog.aliases()
        try:
            return {"status": "ok", "model": service.models.get("default").version}
        except BadModelError as error:
            raise UnavailableError(str(error)) from error

    return routes
