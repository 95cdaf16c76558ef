"""The files that a command is given."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kljuc.documents.corpus import CORPUS_SUFFIXES, CorpusFile
from kljuc.documents.document import Document
from kljuc.documents.rows import ReadOptions
from kljuc.documents.single import read_text
from kljuc.errors import InvalidInputError
from kljuc.limits import check_document_size
from kljuc.settings import Settings


@contextmanager
def seekable(path: Path) -> Iterator[Path]:
    """Standard input, given as `-`, and other pipes are copied to a file first."""
    if str(path) != "-" and (path.is_file() or path.is_dir()):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as pipe:
            with copy.open("wb") as file:
                shutil.copyfileobj(pipe, file)
        yield copy


def read_one(path: Path, name: str, settings: Settings) -> Document:
    try:
        with path.open("rb") as file:
            text = read_text(file, Path(name), settings.max_document_characters)
        check_document_size(text, "", settings.max_document_characters)
    except InvalidInputError as error:
        raise type(error)(f"{name}: {error}") from error
    return Document(id=name, text=text)


def read_documents(
    given: Path, options: ReadOptions, settings: Settings, kind: str | None = None
) -> Iterator[Document]:
    """A corpus or a single document, by the end of its name, or by `kind`."""
    name = f"{given}.{kind}" if kind else str(given)
    with seekable(given) as path:
        if not (path.is_dir() or name.lower().endswith(CORPUS_SUFFIXES)):
            yield read_one(path, name, settings)
            return
        limits = settings.max_corpus_bytes, settings.max_document_characters
        corpus = CorpusFile(path, name, options, *limits)
        yield from corpus
        for fault in corpus.skipped:
            print(f"kljuc: skipped {name}: {fault}", file=sys.stderr)
