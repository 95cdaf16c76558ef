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
    from kljuc.keyphrases.results import Extraction, Keyphrase, Occurrence, Reason, Skipped, Topic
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
    "TooLargeError",
    "Topic",
    "load",
    "train",
]

_HOMES = {
    "Bundle": "kljuc.models.bundle",
    "Extractor": "kljuc.keyphrases.extractor",
    **dict.fromkeys(
        ("Extraction", "Keyphrase", "Occurrence", "Reason", "Skipped", "Topic"),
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
    **options: Any,
) -> Bundle:
    """Learn from documents with `text` and, optionally, `title` and `keyphrases`.

    The options are `engine`, `topics` and `seed`. The ranker starts from that of `base`, by
    default the shipped model.
    """
    from kljuc.documents.archive import TaggedOnDemand
    from kljuc.documents.document import identified
    from kljuc.support.validation import checked
    from kljuc.taggers.crf.tagger import shipped_tagger
    from kljuc.topics.options import TopicOptions
    from kljuc.training.trainer import train_bundle

    archive = TaggedOnDemand(list(identified(documents)), shipped_tagger())
    if not archive.documents:
        raise InvalidInputError("documents: there are none")
    return train_bundle(archive, _open(base), checked(TopicOptions, options))


def _open(bundle: str | Path | Bundle | None) -> Bundle:
    from kljuc.models.bundle import Bundle, shipped_folder

    if isinstance(bundle, Bundle):
        return bundle
    return Bundle.open(shipped_folder() if bundle is None else Path(bundle))
