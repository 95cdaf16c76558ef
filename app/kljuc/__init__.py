"""Keyphrases of Croatian text, in dictionary form.

>>> import kljuc
>>> kljuc.load().extract("Govorili su o cijenama goriva.").keyphrases
"""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kljuc.errors import BadModelError, InvalidInputError, KljucError, TooLargeError

# The heavy modules load on first use, so that `kljuc --help` is quick.
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from kljuc.keyphrases.extractor import Extractor
    from kljuc.keyphrases.options import TermList
    from kljuc.keyphrases.results import (
        Extraction,
        Keyphrase,
        Occurrence,
        Reason,
        Skipped,
        Subject,
        Topic,
    )
    from kljuc.models.bundle import Bundle

__all__ = [
    "BadModelError",
    "Bundle",
    "Extraction",
    "Extractor",
    "InvalidInputError",
    "Keyphrase",
    "KljucError",
    "Occurrence",
    "Reason",
    "Skipped",
    "Subject",
    "TooLargeError",
    "Topic",
    "load",
    "read_vocabulary",
    "train",
]

_HOMES = {
    "Bundle": "kljuc.models.bundle",
    "Extractor": "kljuc.keyphrases.extractor",
    **dict.fromkeys(
        ("Extraction", "Keyphrase", "Occurrence", "Reason", "Skipped", "Subject", "Topic"),
        "kljuc.keyphrases.results",
    ),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        if name not in _HOMES:
            raise AttributeError(f"module 'kljuc' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__


def load(bundle: str | Path | Bundle | None = None) -> Extractor:
    """An extractor with the shipped model, or with a bundle or the path that it was saved at."""
    from kljuc.keyphrases.extractor import Extractor
    from kljuc.taggers.crf.tagger import shipped_tagger

    opened = _open(bundle)
    return Extractor(opened.model, opened.version, shipped_tagger())


def train(
    documents: Iterable[Mapping[str, Any]],
    *,
    base: str | Path | Bundle | None = None,
    vocabulary: TermList | None = None,
    **options: Any,
) -> Bundle:
    """Learn from documents with `text` and, optionally, `title`, `keyphrases` and `rejected`.

    The options are `engine`, `topics`, `seed` and `head`. What is learnt is added to `base`, by
    default the shipped model. The tags may be the ids or synonyms of a `vocabulary`.
    """
    from kljuc.documents.archive import TaggedOnDemand
    from kljuc.documents.document import identified
    from kljuc.keyphrases.options import Options
    from kljuc.models.manifest import Source
    from kljuc.support.validation import checked
    from kljuc.taggers.crf.tagger import shipped_tagger
    from kljuc.thesauri.tags import PreferredTerms
    from kljuc.training.options import TrainingOptions
    from kljuc.training.trainer import train_bundle

    terms = PreferredTerms(checked(Options, {"vocabulary": vocabulary}).vocabulary or ())
    archive = TaggedOnDemand(list(map(terms.relabelled, identified(documents))), shipped_tagger())
    if not archive.documents:
        raise InvalidInputError("documents: there are none")
    sources, start = [Source(corpus=None, name="documents", documents=len(archive))], _open(base)
    return train_bundle(archive, sources, start, start, checked(TrainingOptions, options))


def read_vocabulary(path: str | Path, *, encoding: str | None = None) -> TermList:
    """The terms of a SKOS file, a table or a list, to give as `vocabulary`."""
    from kljuc.support.limits import Limits
    from kljuc.thesauri import files

    with Path(path).open("rb") as file:
        return files.read_vocabulary(file, str(path), Limits.max_corpus_bytes, encoding)


def _open(bundle: str | Path | Bundle | None) -> Bundle:
    from kljuc.models.bundle import Bundle, shipped_folder

    if isinstance(bundle, Bundle):
        return bundle
    return Bundle.open(shipped_folder() if bundle is None else Path(bundle))
