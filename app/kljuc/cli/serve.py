"""`kljuc serve`."""

from ipaddress import ip_address
from typing import Annotated

from typer import Option

from kljuc.errors import InvalidInputError


def serve(
    host: Annotated[str, Option(help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
) -> None:
    """Run the HTTP API."""
    if not _is_loopback(host):
        raise InvalidInputError(f"--host {host}: the service has no keys, so only loopback is safe")

    import uvicorn

    from kljuc.api.app import create_app
    from kljuc.service import Service
    from kljuc.settings import read_settings
    from kljuc.warm_up import warm_up

    settings = read_settings()
    service = Service(
        settings.model_copy(update={"allowed_hosts": (*settings.allowed_hosts, host)})
    )
    warm_up(service.extractor())
    uvicorn.run(create_app(service), host=host, port=port, access_log=False)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
