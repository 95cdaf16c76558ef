"""`kljuc vocabularies`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Typer

from kljuc.cli.options import Encoding

if TYPE_CHECKING:
    from kljuc.server.database.vocabularies import Vocabularies

app = Typer(help="Store, list and delete vocabularies, which --vocabulary can then name.")

_MOST_LISTED = 100_000


def _stored() -> Vocabularies:
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings

    return Service(read_settings()).vocabularies


@app.callback(invoke_without_command=True)
def vocabularies(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_vocabularies()


@app.command("list")
def list_vocabularies() -> None:
    """List them, newest first."""
    for found in _stored().page(None, _MOST_LISTED).items:
        print(f"{found.name}  {found.created:%Y-%m-%d %H:%M}  terms: {found.size:,}")


@app.command()
def put(
    name: str,
    file: Annotated[Path, Argument(help="SKOS, CSV, a workbook, or a term a line.")],
    encoding: Encoding = None,
) -> None:
    """Store a file under a name, in place of any that has it."""
    from kljuc.cli.inputs import read_terms
    from kljuc.server.settings import read_settings

    terms = read_terms(file, read_settings(), encoding)
    print(_stored().put(name, terms).model_dump_json())


@app.command()
def delete(name: str) -> None:
    """Delete one."""
    _stored().delete(name)
