"""The `kljuc` command."""

import sys

import typer

from kljuc.cli import evaluate, extract, keys, models, serve, tag, train, vocabularies
from kljuc.errors import KljucError
from kljuc.support.runtime import tune_for_starting

app = typer.Typer(
    help="Keyphrases of Croatian text, in dictionary form.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    extract.extract,
    tag.tag,
    train.train,
    evaluate.evaluate,
    serve.serve,
    serve.worker,
):
    app.command()(command)
app.add_typer(models.app, name="models")
app.add_typer(vocabularies.app, name="vocabularies")
app.add_typer(keys.app, name="keys")


def main() -> None:
    tune_for_starting()
    try:
        app()
    except (KljucError, OSError) as error:
        sys.exit(f"kljuc: {error}")
