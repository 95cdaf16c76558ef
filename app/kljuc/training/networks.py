"""Fit a shortlist's network with PyTorch, which only the `neural` extra has."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np
import torch

from kljuc.kernels.jit import Floats
from kljuc.keyphrases.features.table import NAMES
from kljuc.keyphrases.ranker.network import Network
from kljuc.keyphrases.ranker.shortlist import RELATIONS, SHORTLISTED, Shortlist

_BATCH = 24  # texts
_WEIGHT_DECAY = 0.3
_DROPPED_FEATURES, _DROPPED_VECTORS, _DROPPED_UNITS = 0.05, 0.3, 0.15
_USUAL_LOG_ODDS = -2
_LEAST_DEVIATION = 0.01


class ShortlistExample(NamedTuple):
    shortlist: Shortlist
    grades: Floats  # of its phrases, from 0 to 1
    weight: float = 1
    others: Floats | float = 0  # log-odds that the network's are added to


class Schedule(NamedTuple):
    epochs: int
    learning_rate: float
    share: float = 1  # what the network's log-odds are multiplied by


def new_network(examples: Sequence[ShortlistExample], units: int) -> Network:
    """With random weights, and the means and deviations of these examples' inputs."""
    inputs = np.concatenate([example.shortlist.inputs for example in examples])
    random, deviation = np.random.default_rng(0), inputs.std(axis=0, dtype=np.float64)
    shapes = Network.shapes(inputs.shape[1], units)
    network = Network._make(random.normal(0, 0.25 / units**0.5, shape) for shape in shapes)
    return network._replace(
        mean=inputs.mean(axis=0, dtype=np.float64),
        scale=(deviation > 0) / (deviation + _LEAST_DEVIATION),
        bias=np.array([0, _USUAL_LOG_ODDS]),
    )


def fit_network(start: Network, examples: Sequence[ShortlistExample], plan: Schedule) -> Network:
    random = torch.Generator().manual_seed(0)
    network = Network._make(torch.tensor(array, dtype=torch.float32) for array in start)
    learnt = [array.requires_grad_() for array in network[Network._fields.index("first") :]]
    optimiser = torch.optim.AdamW(learnt, plan.learning_rate, weight_decay=_WEIGHT_DECAY)
    steps = plan.epochs * ceil(len(examples) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, plan.learning_rate, steps)
    input_rates = torch.full((len(start.mean),), _DROPPED_VECTORS)
    input_rates[: len(NAMES)] = _DROPPED_FEATURES

    def dropout(values: Any) -> Any:
        """All phrases of a text lose the same columns."""
        rates = input_rates if values.shape[-1] == len(input_rates) else _DROPPED_UNITS
        kept = torch.rand(len(values), 1, values.shape[-1], generator=random) > rates
        return values * (kept / (1 - rates))

    for _ in range(plan.epochs):
        for batch in torch.randperm(len(examples), generator=random).split(_BATCH):
            inputs, relations, grades, weights, others = _padded([examples[at] for at in batch])
            own = network.log_odds(inputs, relations, (weights > 0)[..., None], dropout)
            loss: Any = torch.nn.functional.binary_cross_entropy_with_logits(
                others + plan.share * own, grades, weights
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return Network._make(array.detach().numpy() for array in network)


def _padded(batch: Sequence[ShortlistExample]) -> list[torch.Tensor]:
    size, width = (len(batch), SHORTLISTED), batch[0].shortlist.inputs.shape[1]
    inputs = np.zeros((*size, width), np.float32)
    relations = np.zeros((len(batch), RELATIONS, SHORTLISTED, SHORTLISTED), np.float32)
    grades, weights, others = np.zeros((3, *size), np.float32)
    for row, example in enumerate(batch):
        own = slice(len(example.grades))
        inputs[row, own], relations[row, :, own, own] = example.shortlist[1:]
        grades[row, own], weights[row, own], others[row, own] = example[1:]
    return list(map(torch.from_numpy, (inputs, relations, grades, weights, others)))
