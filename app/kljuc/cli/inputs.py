"""The files that a command is given."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from kljuc.documents.corpus import CORPUS_SUFFIXES, CorpusFile
from kljuc.documents.document import Document
from kljuc.documents.rows import ReadOptions
from kljuc.documents.single import read_document
from kljuc.keyphrases.extractor import Extractor
from kljuc.models.bundle import MANIFEST, Bundle, shipped_folder
from kljuc.server.settings import Settings
from kljuc.taggers import TaggerName


@contextmanager
def seekable(path: Path) -> Iterator[Path]:
    """Standard input, given as `-`, and other pipes are copied to a file first."""
    if str(path) != "-" and (path.is_file() or path.is_dir()):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        pipe = sys.stdin.buffer if str(path) == "-" else path.open("rb")
        with pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy


def read_options(*given: str | bool | None) -> ReadOptions:
    """The fields in their order."""
    return ReadOptions.model_validate(dict(zip(ReadOptions.model_fields, given, strict=True)))


def read_one(path: Path, name: str, settings: Settings) -> Document:
    with path.open("rb") as file:
        return Document(id=name, text=read_document(file, name, settings.max_document_characters))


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
        with nullcontext(path) if path.is_dir() else path.open("rb") as source:
            corpus = CorpusFile(source, name, options, *limits)
            yield from corpus
        for fault in corpus.skipped:
            print(f"kljuc: skipped {name}: {fault}", file=sys.stderr)


def find_extractor(settings: Settings, model: str, tagger: TaggerName | None) -> Extractor:
    """The database is opened only if there is one and it could matter."""
    is_path = model.endswith(".zip") or Path(model, MANIFEST).is_file()
    unused = model == "default" and not (settings.database_url or settings.database_file.exists())
    if is_path or unused:
        bundle = Bundle.open(Path(model) if is_path else shipped_folder())
    else:
        from kljuc.server.service import Service

        bundle = Service(settings).catalog.load(model)
    chosen = settings.taggers.named(tagger or settings.tagger)
    return Extractor(bundle.model, bundle.version, chosen, settings.max_document_characters)
