"""Fit a topic model with an engine that is given by name."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from kljuc.errors import InvalidInputError
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.engines import ENGINES, EngineName
from kljuc.topics.model import TopicModel

_MOST_DOCUMENTS, _MOST_TOPICS = 1_200, 100  # of a dense engine


def check_engine(engine: EngineName, documents: int, topics: int) -> None:
    if (extra := ENGINES[engine].extra) and not find_spec(extra):
        raise InvalidInputError(
            f"engine: {engine} needs {extra}; run `make {extra}` in Ključ's folder"
        )
    if ENGINES[engine].dense and (documents > _MOST_DOCUMENTS or topics > _MOST_TOPICS):
        limits = f"{_MOST_DOCUMENTS:,} documents and {_MOST_TOPICS} topics"
        raise InvalidInputError(f"engine: the limit of {engine} is {limits}")


def train_topics(
    corpus: BowCorpus, engine: EngineName, topics: int, seed: int, progress: Callable[[float], None]
) -> tuple[TopicModel, dict[str, Any]]:
    """The model, and the engine's diagnostics."""
    check_engine(engine, len(corpus.documents), topics)
    phi, diagnostics = import_module(f"kljuc.topics.engines.{engine}").train(
        corpus, topics, seed, progress
    )
    phi = np.ascontiguousarray(phi / phi.sum(axis=0), np.float32)
    return TopicModel(corpus.words, phi, corpus.stems), diagnostics
