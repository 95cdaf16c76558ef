"""The `kljuc` command."""

import atexit
import gc
import os
import sys

import typer

from kljuc.cli import evaluate, extract, keys, models, serve, tag, train
from kljuc.errors import KljucError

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
app.add_typer(keys.app, name="keys")


def main() -> None:
    # Nothing here multiplies large matrices, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and little garbage, and ending needs no collection at all.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        app()
    except (KljucError, OSError) as error:
        sys.exit(f"kljuc: {error}")
