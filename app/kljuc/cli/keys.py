"""`kljuc keys`."""

import time
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

if TYPE_CHECKING:
    from kljuc.server.database.keys import Keys

app = Typer(help="Create, list and revoke API keys.", no_args_is_help=True)

_TAKES_EFFECT = 0.6  # seconds, within which a running service notices


def _keys() -> Keys:
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings

    return Service(read_settings()).keys


@app.command()
def create(
    scope: Literal["extract", "metrics", "admin"] = "admin",
    name: Annotated[str, Option(help="Who or what will use it.")] = "",
) -> None:
    """Print a new key, which cannot be shown again. From then on, requests need a key."""
    print(_keys().create(name, scope))
    time.sleep(_TAKES_EFFECT)


@app.command("list")
def list_keys() -> None:
    """List the keys' ids, scopes and names."""
    for key in _keys().all():
        scope = "revoked" if key.revoked else key.scope
        print(f"{key.id}  {key.created:%Y-%m-%d}  {scope:<7}  {key.name}".rstrip())


@app.command()
def revoke(key: Annotated[str, Argument(help="An id from the list.")]) -> None:
    """Refuse a key from now on."""
    _keys().revoke(key)
    time.sleep(_TAKES_EFFECT)
