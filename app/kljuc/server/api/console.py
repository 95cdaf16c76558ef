"""The web console and `/docs`, with nothing loaded from another site."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

_WEB = Path(__file__).parents[1] / "web"
_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def add_console(app: FastAPI) -> None:
    app.mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.mount("/static", StaticFiles(directory=_WEB / "static"))

    @app.get("/", include_in_schema=False)
    async def console() -> FileResponse:
        return FileResponse(_WEB / "index.html", headers={"content-security-policy": _POLICY})

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        policy = f"{_POLICY}; style-src 'self' 'unsafe-inline'"  # Swagger UI styles its elements
        return FileResponse(_WEB / "docs.html", headers={"content-security-policy": policy})

    @app.get("/session", tags=["health"])
    async def session(request: Request) -> dict[str, str | bool]:
        """What the caller may do, and whether it took a key."""
        granted = request.scope.get("granted")
        return {"scope": granted.scope if granted else "admin", "key": bool(granted)}
