"""Keyphrases of Croatian text, in dictionary form.

>>> import kljuc
>>> kljuc.load().extract("Govorili su o cijenama goriva.").keyphrases
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from kljuc.errors import BadModelError, InvalidInputError, KljucError, TooLargeError

# The heavy modules load on first use, so that `kljuc --help` is quick.
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from kljuc.extractor import Extractor
    from kljuc.storage.bundle import Bundle

__all__ = ["BadModelError", "InvalidInputError", "KljucError", "TooLargeError", "load", "train"]


def load(bundle: str | Path | Bundle | None = None) -> Extractor:
    """An extractor with the shipped model, or with a bundle or the path that it was saved at."""
    from kljuc.extractor import Extractor
    from kljuc.language.builtin.tagger import shipped_tagger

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
    from kljuc.documents.document import identified
    from kljuc.language.builtin.tagger import shipped_tagger
    from kljuc.training.archive import TaggedOnDemand
    from kljuc.training.options import TrainingOptions
    from kljuc.training.trainer import train_bundle
    from kljuc.validation import checked

    archive = TaggedOnDemand(list(identified(documents)), shipped_tagger())
    return train_bundle(archive, _open(base), checked(TrainingOptions, options))


def _open(bundle: str | Path | Bundle | None) -> Bundle:
    from kljuc.storage.bundle import Bundle, shipped_folder

    return bundle if isinstance(bundle, Bundle) else Bundle.open(Path(bundle or shipped_folder()))
