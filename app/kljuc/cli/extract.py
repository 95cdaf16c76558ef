"""`kljuc extract`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from kljuc.cli.options import (
    METHOD_HELP,
    Encoding,
    IdColumn,
    InputFormat,
    SkipBroken,
    Tagger,
    TextColumn,
    TitleColumn,
    VocabularyMode,
)
from kljuc.croatian.phrase_types import PHRASE_TYPES
from kljuc.keyphrases.methods import METHODS
from kljuc.support.runtime import load_numba_lightly
from kljuc.taggers import TAGGERS


def extract(
    files: Annotated[list[Path], Argument(help="Documents or corpora; - for standard input.")],
    title: Annotated[str | None, Option(help="The document's title.")] = None,
    method: Annotated[str | None, Option(help=METHOD_HELP)] = None,
    model: Annotated[str, Option(help="A version, an alias or a bundle's path.")] = "default",
    tagger: Tagger = None,
    top_k: Annotated[int, Option(help="Phrases per document.")] = 10,
    output: Annotated[Literal["table", "jsonl", "csv"], Option("--format")] = "table",
    min_score: Annotated[float, Option(help="Leave out phrases that score less.")] = 0,
    exclude: Annotated[list[str] | None, Option(help="A phrase to leave out; repeatable.")] = None,
    types: Annotated[
        list[str] | None,
        Option("--types", "--type", help=f"Only these, with commas: {', '.join(PHRASE_TYPES)}."),
    ] = None,
    vocabulary: Annotated[
        Path | None, Option(help="A file of terms, or a stored vocabulary's name.")
    ] = None,
    vocabulary_mode: VocabularyMode = "only",
    explain: Annotated[bool, Option("--explain", help="Give each phrase's reasons.")] = False,
    n: Annotated[int | None, Option("--n", help="Words in a reduced topic.")] = None,
    t1: Annotated[float, Option(help="single-topic's threshold on φ.")] = 0,
    t2: Annotated[float, Option(help="single-topic's threshold on φ·θ.")] = 0,
    genitive: Annotated[bool, Option(help="The topic methods' genitive rule.")] = True,
    input_format: InputFormat = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    skip_broken: SkipBroken = False,
) -> None:
    """Find the keyphrases of documents."""
    load_numba_lightly()
    from kljuc.cli.inputs import find_extractor, find_terms, read_documents, read_options, tell
    from kljuc.documents.document import Document
    from kljuc.documents.results import csv_lines, json_line, keyphrase_table
    from kljuc.keyphrases.options import Options
    from kljuc.server.settings import read_settings
    from kljuc.support.parallel import in_processes, in_threads
    from kljuc.support.validation import checked

    settings = read_settings()
    terms = vocabulary and find_terms(vocabulary, settings)
    options = checked(
        Options,
        {"method": method or settings.method, "top_k": top_k, "min_score": min_score}
        | {"exclude": exclude or (), "vocabulary": terms, "vocabulary_mode": vocabulary_mode}
        | {"types": types or None, "explain": explain}
        | {"n": n, "t1": t1, "t2": t2, "genitive": genitive},
    )
    reading = read_options(id_column, title_column, text_column, None, None, encoding, skip_broken)
    extractor = find_extractor(settings, model, tagger)
    extractor.check(options.method)
    renderers: dict[str, Callable[[Any], Any]] = {"table": _table, "jsonl": json_line, "csv": dict}

    def work(document: Document) -> Any:
        found = extractor.run(document.text, document.title, options)
        if not found.keyphrases and any(passage.reason == "language" for passage in found.skipped):
            tell(f"{document.id}: no phrases, since it is not in Croatian, Serbian or Bosnian")
        return renderers[output]({"id": document.id} | found.as_dict())

    forks = not (
        TAGGERS[extractor.tagger.name].uses_apertium or METHODS[options.method].uses_encoder
    )
    results = (in_processes if forks else in_threads)(
        work,
        (
            document
            for file in files
            for document in read_documents(file, reading, settings, input_format, title=title)
        ),
    )
    sys.stdout.buffer.writelines(
        csv_lines(keyphrase_table(results)) if output == "csv" else results
    )
    sys.stdout.buffer.flush()


def _table(result: dict[str, Any]) -> bytes:
    lines = [str(result["id"])]
    lines += map(_row, result["keyphrases"])
    if result["subjects"]:
        lines += ["  Subjects, which are not in the text:", *map(_row, result["subjects"])]
    # An id or a tag could hold a terminal's control codes.
    return "\n".join([*("".join(filter(str.isprintable, line)) for line in lines), "\n"]).encode()


def _row(found: dict[str, Any]) -> str:
    notes = [found["id"]] if "id" in found else []
    notes += (reason["reason"] for reason in found.get("reasons", ()))
    columns = f"{found['score']:.2f}  {found['phrase']:<36} {found['type']:<12}"
    return f"  {columns} {'; '.join(map(str, notes))}".rstrip()
