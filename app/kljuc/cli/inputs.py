"""The files that a command is given."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from kljuc.documents.corpus import CorpusFile, is_corpus
from kljuc.documents.document import Document
from kljuc.documents.kinds import kind_by_content
from kljuc.documents.report import Report
from kljuc.documents.rows import ReadOptions
from kljuc.documents.single import read_document
from kljuc.errors import InvalidInputError, NotFoundError
from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.options import TermList
from kljuc.models.bundle import MANIFEST, Bundle, shipped_folder
from kljuc.server.settings import Settings
from kljuc.support.validation import checked
from kljuc.taggers import TaggerName
from kljuc.thesauri.files import read_vocabulary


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
    return checked(ReadOptions, dict(zip(ReadOptions.model_fields, given, strict=True)))


def read_whole(path: Path, name: str, settings: Settings, encoding: str | None = None) -> Document:
    """One document, with a web page's headline as the first paragraph of its text."""
    document = _read_one(path, name, settings, encoding)
    return Document(id=name, text="\n\n".join(filter(None, (document.title, document.text))))


def read_terms(given: Path, settings: Settings, encoding: str | None = None) -> TermList:
    with seekable(given) as path, path.open("rb") as file:
        return read_vocabulary(file, str(given), settings.max_corpus_bytes, encoding)


def find_terms(given: Path, settings: Settings) -> TermList:
    """A file's terms, or else those of the stored vocabulary of that name."""
    if str(given) == "-" or (given.exists() and not given.is_dir()):
        return read_terms(given, settings)
    from kljuc.server.service import Service

    if _has_database(settings):
        with suppress(NotFoundError):
            return Service(settings).vocabularies.terms(str(given))
    raise NotFoundError(f"{given}: there is no such file or stored vocabulary")


def read_documents(
    given: Path,
    options: ReadOptions,
    settings: Settings,
    kind: str | None = None,
    *,
    title: str | None = None,
    show_columns: bool = False,
) -> Iterator[Document]:
    """A corpus or a single document, by the end of its name, or by `kind`.

    What was left out or guessed goes to standard error.
    """
    name = f"{given}.{kind}" if kind else str(given)
    with seekable(given) as path:
        if not _holds_a_corpus(path, name):
            document = _read_one(path, name, settings, options.encoding)
            yield document if title is None else document.model_copy(update={"title": title})
            return
        if title is not None:
            raise InvalidInputError(f"{name}: --title is for a document; try --title-column")
        limits = settings.max_corpus_bytes, settings.max_document_characters
        with nullcontext(path) if path.is_dir() else path.open("rb") as source:
            corpus = CorpusFile(source, name, options, *limits)
            yield from corpus
        _print_report(name, corpus.report, show_columns)


def _holds_a_corpus(path: Path, name: str) -> bool:
    if path.is_dir() or not name.lower().endswith(".xml"):
        return path.is_dir() or is_corpus(name)
    with path.open("rb") as file:
        return kind_by_content(file) is None  # it could be XHTML


def _read_one(path: Path, name: str, settings: Settings, encoding: str | None) -> Document:
    with path.open("rb") as file:
        return read_document(file, name, settings.max_document_characters, encoding)


def _print_report(name: str, report: Report, show_columns: bool) -> None:
    lines = [f"skipped {name}: {fault}" for fault in report.skipped]
    lines += [f"{name}: {warning}" for warning in report.warnings]
    if show_columns and report.columns:
        used = ", ".join(f"{heading} as {field}" for heading, field in report.used_columns.items())
        unused = ", ".join(report.unused_columns)
        lines.append(f"{name}: read {used}" + (f"; did not use {unused}" if unused else ""))
    for line in lines:
        tell(line)


def tell(line: str) -> None:
    """Print a remark on standard error, without the control codes that a file could hold."""
    print("kljuc:", "".join(filter(str.isprintable, line)), file=sys.stderr, flush=True)


def find_extractor(settings: Settings, model: str, tagger: TaggerName | None) -> Extractor:
    """The database is opened only if there is one and it could matter."""
    is_path = model.endswith(".zip") or Path(model, MANIFEST).is_file()
    if is_path or (model == "default" and not _has_database(settings)):
        bundle = Bundle.open(Path(model) if is_path else shipped_folder())
    else:
        from kljuc.server.service import Service

        bundle = Service(settings).catalog.load(model)
    chosen = settings.taggers.named(tagger or settings.tagger)
    return Extractor(bundle.model, bundle.version, chosen, settings.max_document_characters)


def _has_database(settings: Settings) -> bool:
    settings.check_data_dir()
    return bool(settings.database_url) or settings.database_file.exists()
