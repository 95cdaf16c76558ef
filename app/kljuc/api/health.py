"""Liveness and readiness."""

from fastapi import APIRouter

from kljuc.service import Service


def router(service: Service) -> APIRouter:
    routes = APIRouter(tags=["health"])

    @routes.get("/healthz")
    async def healthz() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @routes.get("/readyz")
    def readyz() -> dict[str, str]:
        """The default model is loaded."""
        return {"status": "ok", "model": service.extractor().version}

    return routes
