"""The training engines by name. Each is a module with a `train` function that returns φ."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal

import numpy as np

from kljuc.topics.corpus import Bags
from kljuc.topics.model import TopicModel

Engine = Literal["gibbs", "variational"]


def train_topics(
    bags: Bags, engine: Engine, topics: int, seed: int, progress: Callable[[float], None]
) -> TopicModel:
    # Imported on demand, since each brings a heavy library that extraction does not need.
    phi = import_module(f"kljuc.topics.{engine}").train(bags, topics, seed, progress)
    return TopicModel(bags.words, np.ascontiguousarray(phi / phi.sum(axis=0), np.float32))
