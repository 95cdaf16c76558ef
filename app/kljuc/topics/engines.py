"""The training engines by name. Each is a module with a `train` function."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal

import numpy as np

from kljuc.errors import InvalidInputError
from kljuc.topics.corpus import Bags
from kljuc.topics.model import TopicModel

Engine = Literal["gibbs", "variational", "pmm", "gmm"]

_DENSE_ENGINES = ("pmm", "gmm")
_MOST_DOCUMENTS, _MOST_TOPICS = 1_200, 100


def check_size(engine: Engine, documents: int, topics: int) -> None:
    if engine in _DENSE_ENGINES and (documents > _MOST_DOCUMENTS or topics > _MOST_TOPICS):
        limits = f"{_MOST_DOCUMENTS:,} documents and {_MOST_TOPICS} topics"
        raise InvalidInputError(f"engine: the limit of {engine} is {limits}")


def train_topics(
    bags: Bags, engine: Engine, topics: int, seed: int, progress: Callable[[float], None]
) -> tuple[TopicModel, dict[str, Any]]:
    """The model, and the engine's diagnostics."""
    check_size(engine, len(bags.documents), topics)
    # Imported on demand, since each brings a heavy library that extraction does not need.
    phi, diagnostics = import_module(f"kljuc.topics.{engine}").train(bags, topics, seed, progress)
    return TopicModel(
        bags.words, np.ascontiguousarray(phi / phi.sum(axis=0), np.float32)
    ), diagnostics
