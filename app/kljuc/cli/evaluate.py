"""`kljuc evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kljuc.cli import options as shared


def evaluate(
    corpus: Annotated[Path, Argument(help="A labelled corpus, or a stored corpus's id.")],
    model: Annotated[str, Option(help="A version or an alias.")] = "default",
    method: Annotated[str | None, Option(help=shared.METHOD_HELP)] = None,
    tagger: shared.Tagger = None,
    predictions: Annotated[Path | None, Option(help="Another tool's phrases, as JSONL.")] = None,
    setting: Annotated[str | None, Option(help="test-only, held-out or combined.")] = None,
    train_corpus: Annotated[Path | None, Option(help="The setting's separate corpus.")] = None,
    engine: shared.Engine = "gibbs",
    topics: shared.Topics = None,
    seed: int = 0,
    sweep: Annotated[str | None, Option(help='As JSON, such as {"n": [10, 20]}.')] = None,
    subjects: Annotated[bool, Option(help="Merge the subjects into each list.")] = True,
    vocabulary: shared.TagVocabulary = None,
    vocabulary_mode: shared.VocabularyMode = "only",
    input_format: shared.InputFormat = None,
    id_column: shared.IdColumn = None,
    title_column: shared.TitleColumn = None,
    text_column: shared.TextColumn = None,
    keyphrases_column: shared.KeyphrasesColumn = None,
    date_column: shared.DateColumn = None,
    encoding: shared.Encoding = None,
    skip_broken: shared.SkipBroken = False,
) -> None:
    """Score a method on a labelled corpus, store the run and print its figures as JSON."""
    import json

    from kljuc.cli.foreground_job import run_in_foreground, stored_corpus
    from kljuc.cli.inputs import read_options
    from kljuc.documents.decoding import decoded
    from kljuc.server.jobs.evaluating import submit_evaluation
    from kljuc.server.params import EvaluateParams
    from kljuc.server.service import Service
    from kljuc.server.settings import read_settings
    from kljuc.support.validation import checked, checked_json

    rows = None
    if predictions:
        with predictions.open("rb") as file, decoded(file) as text:
            lines = ((number, line) for number, line in enumerate(text, 1) if line.strip())
            rows = [checked_json(line, f"{predictions}: line {number}") for number, line in lines]
    request = checked(
        EvaluateParams,
        {"corpus": str(corpus), "model": model, "method": method, "tagger": tagger}
        | {"setting": setting, "train_corpus": train_corpus and str(train_corpus)}
        | {"engine": engine, "topics": topics, "seed": seed, "predictions": rows}
        | {"subjects": subjects, "vocabulary": vocabulary, "vocabulary_mode": vocabulary_mode}
        | {"sweep": sweep and checked_json(sweep, "sweep")},
    )
    service = Service(read_settings())
    reading = read_options(
        id_column, title_column, text_column, keyphrases_column, date_column, encoding, skip_broken
    )
    stored = {
        name: stored_corpus(service, path, reading, input_format)
        for name, path in (("corpus", corpus), ("train_corpus", train_corpus))
        if path
    }
    request = request.model_copy(update=stored)
    print(
        json.dumps(
            run_in_foreground(service, lambda holder: submit_evaluation(service, request, holder)),
            indent=2,
        )
    )
