"""Who may do what."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from kljuc.server.api.problems import problem, respond
from kljuc.server.database.keys import Keys

PUBLIC = ("/", "/healthz", "/readyz", "/docs", "/openapi.json")
# What a key other than an `admin` one may do.
_ALLOWED = {
    "extract": {
        ("POST", "/extract"), ("POST", "/extract/batch"), ("POST", "/extract/file"),
        ("POST", "/feedback"), ("GET", "/session"), ("GET", "/capabilities"),
    },
    "metrics": {("GET", "/metrics")},
}  # fmt: skip
_READS = ("GET", "HEAD", "OPTIONS")

Refusal = tuple[int, str] | None


class Access:
    """A route is closed to all but `admin` unless it is listed here."""

    def __init__(self, app: ASGIApp, keys: Keys, hosts: Collection[str], exposed: bool) -> None:
        self._app, self._keys, self._exposed = app, keys, exposed
        self._hosts = {host.strip("[]") for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            locked = self._exposed or self._keys.exist
            if refusal := (self._by_key if locked else self._by_site)(scope, Headers(scope=scope)):
                challenge = {"www-authenticate": "Bearer"} if refusal[0] == 401 else None
                app = respond(problem(*refusal), challenge)
        await app(scope, receive, send)

    def _by_key(self, scope: Scope, headers: Headers) -> Refusal:
        method, path = scope["method"], scope["path"]
        if method in _READS and (path in PUBLIC or path.startswith("/static/")):
            return None
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        granted = self._keys.grant_of(secret.strip()) if scheme.lower() == "bearer" else None
        if granted is None:
            return 401, "Authorization: send `Bearer KEY`; `kljuc keys create` makes a key"
        if granted.scope != "admin" and (method, path) not in _ALLOWED[granted.scope]:
            return 403, f"Authorization: a key with the scope {granted.scope} may not do this"
        scope["granted"] = granted
        return None

    def _by_site(self, scope: Scope, headers: Headers) -> Refusal:
        """Keeps web pages from driving a service that has no key: by DNS rebinding, which shows
        in `Host`, or by a form or script on another site, which shows in `Origin`."""
        host = headers.get("host", "").lower()
        try:
            name, origin = urlsplit(f"//{host}").hostname, urlsplit(headers.get("origin", ""))
        except ValueError:
            return 403, "Host or Origin: it is not an address"
        if name not in self._hosts or "@" in host:
            return 403, "Host: it is not one of this service's names; see KLJUC_ALLOWED_HOSTS"
        other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        other_origin = "origin" in headers and origin.netloc != host
        if scope["method"] not in _READS and (other_site or other_origin):
            return 403, "Origin: a page on another site may not write to this service"
        return None
