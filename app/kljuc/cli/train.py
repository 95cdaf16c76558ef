"""`kljuc train`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from kljuc.cli import options as shared

_BASE_HELP = "The model to add to. By default the shipped one; for corrections, the serving one."


def train(
    corpora: Annotated[list[Path], Argument(help="Corpus files, folders or stored corpora's ids.")],
    alias: Annotated[str | None, Option(help="Point this alias at the new model.")] = None,
    base: Annotated[str | None, Option(help=_BASE_HELP)] = None,
    vocabulary: shared.TagVocabulary = None,
    engine: shared.Engine = "gibbs",
    topics: shared.Topics = None,
    seed: int = 0,
    head: Annotated[bool, Option(help="Refit the neural method too, if it is installed.")] = True,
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
    """Train a model on archives or corrections, and print its version."""
    from kljuc.cli.foreground_job import run_in_foreground, stored_corpus
    from kljuc.cli.inputs import read_options, tell
    from kljuc.server.jobs.training import check_training, submit_training
    from kljuc.server.params import TrainParams
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings
    from kljuc.support.validation import checked

    asked = {"alias": alias, "engine": engine, "topics": topics, "seed": seed, "tagger": tagger}
    asked |= {"base": base, "vocabulary": vocabulary, "head": head}
    training, service = checked(TrainParams, asked), Service(read_settings())
    check_training(service, training)
    reading = read_options(
        id_column, title_column, text_column, keyphrases_column, date_column, encoding, skip_broken
    )
    stored = [stored_corpus(service, corpus, reading, input_format) for corpus in corpora]
    result = run_in_foreground(
        service, lambda holder: submit_training(service, stored, training, holder)
    )
    for line in _report(result):
        tell(line)
    print(result["model"])


def _report(result: dict[str, Any]) -> Iterator[str]:
    scores = result["scores"]
    sources = (f"{source['name']} ({source['documents']:,})" for source in result["trained_on"])
    yield f"Built on {result['base']}, and trained on {', '.join(sources)}"
    if result["vocabulary"]:
        yield f"The tags were read by the vocabulary {result['vocabulary']}"
    ranker = scores.get("note", f"the ranker was {scores['ranker']}")
    yield f"Coherence {scores['coherence']}; {ranker}"
    if "head" in scores:
        yield f"The neural method's head was {scores['head']}"
    yield scores["reason"]
