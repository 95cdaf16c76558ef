"""`kljuc train`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from kljuc.cli import options as shared


def train(
    corpus: Annotated[Path, Argument(help="A corpus file or folder, or a stored corpus's id.")],
    alias: Annotated[str | None, Option(help="Point this alias at the new model.")] = None,
    engine: shared.Engine = "gibbs",
    topics: shared.Topics = None,
    seed: int = 0,
    tagger: shared.Tagger = None,
    input_format: shared.InputFormat = None,
    id_column: shared.IdColumn = None,
    title_column: shared.TitleColumn = None,
    text_column: shared.TextColumn = None,
    keyphrases_column: shared.KeyphrasesColumn = None,
    date_column: shared.DateColumn = None,
    encoding: shared.Encoding = None,
    skip_broken: shared.SkipBroken = False,
) -> None:
    """Train a model on an archive, and print its version."""
    from kljuc.cli.foreground_job import run_in_foreground, stored_corpus
    from kljuc.cli.inputs import read_options
    from kljuc.server.jobs.submission import check_training, submit_training
    from kljuc.server.params import TrainParams
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings
    from kljuc.support.validation import checked

    asked = {"alias": alias, "engine": engine, "topics": topics, "seed": seed, "tagger": tagger}
    training, service = checked(TrainParams, asked), Service(read_settings())
    check_training(service, training)
    reading = read_options(
        id_column, title_column, text_column, keyphrases_column, date_column, encoding, skip_broken
    )
    stored = stored_corpus(service, corpus, reading, input_format)
    result = run_in_foreground(
        service, lambda holder: submit_training(service, stored, training, holder)
    )
    print(_verdict(result["scores"]), file=sys.stderr)
    print(result["model"])


def _verdict(scores: dict[str, Any]) -> str:
    lines = [f"Coherence {scores['coherence']}; the ranker was {scores['ranker']}"]
    if "head" in scores:
        lines.append(f"The neural method's head was {scores['head']}")
    if "new" in scores:
        new, current = (100 * scores[side]["F1@5"]["mean"] for side in ("new", "current"))
        left_out = f"{scores['held_out_documents']} documents left out"
        lines.append(f"F1@5 on {left_out}: {new:.1f}, against {current:.1f} for the current model")
    return "\n".join([*lines, *(scores[key] for key in ("reason", "note") if key in scores)])
