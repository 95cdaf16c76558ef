"""`kljuc models`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Typer

if TYPE_CHECKING:
    from kljuc.server.database.catalog import Catalog

app = Typer(help="List, promote, export, import and delete model versions; get the encoder.")
Name = Annotated[str, Argument(help="A version or an alias.")]


def _catalog() -> Catalog:
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings

    return Service(read_settings()).catalog


@app.callback(invoke_without_command=True)
def models(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """List the versions, newest first, with their aliases."""
    catalog = _catalog()
    aliases = catalog.aliases()
    for model in catalog.page(None, len(catalog.versions())).items:
        made = model.lineage
        names = " ".join(name for name, version in aliases.items() if version == model.version)
        summary = f"{made.engine}, {made.topics} topics, {made.documents:,} documents"
        print(f"{model.version}  {model.created:%Y-%m-%d %H:%M}  {summary}  {names}".rstrip())


@app.command()
def show(model: Name) -> None:
    """Print a version's lineage and scores as JSON."""
    print(_catalog().get(model).model_dump_json(indent=2))


@app.command()
def promote(model: Name, alias: str = "default") -> None:
    """Point an alias at a version; this is also how to roll back."""
    print(_catalog().point(alias, model).model_dump_json())


@app.command()
def export(model: Name, path: Annotated[Path, Argument(help="A new folder or .zip file.")]) -> None:
    """Write a version's bundle."""
    _catalog().load(model).save(path)


@app.command("import")
def import_model(path: Annotated[Path, Argument(help="A bundle's folder or .zip file.")]) -> None:
    """Check a bundle, add it to the store and print its version."""
    from kljuc.models.bundle import Bundle

    bundle = Bundle.open(path)
    _catalog().publish(bundle)
    print(bundle.version)


@app.command()
def delete(model: Name) -> None:
    """Delete a version that no alias points at."""
    _catalog().delete(model)


@app.command()
def download() -> None:
    """Fetch the encoder that the neural method needs, 1.1 GB, and print its folder."""
    from kljuc.encoder import files

    print(files.download())
