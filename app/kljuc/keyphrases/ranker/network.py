"""A small graph network that scores each phrase of a shortlist in the light of the others.

So `plin` (gas) can lose to `inertni plin`, and a phrase that is good enough for a thin text can
lose in a rich one. The scoring uses only what NumPy and PyTorch share: the first serves it, and
the second fits it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from kljuc.kernels.jit import Floats, Ints
from kljuc.keyphrases.ranker.shortlist import RELATIONS

_FARTHEST = 5  # standard deviations
_SLICE = 64  # inputs
_SCANT = 0.5  # added to the weight of a phrase's relatives, so that weak ones say little


class Network(NamedTuple):
    mean: Any  # of each input
    scale: Any  # 1 over its standard deviation; 0 for an input that is not used
    first: Any  # input × unit
    first_bias: Any
    gate: Any  # unit × 1: how much a phrase counts for the others
    own: Any  # unit × unit
    related: Any  # relation × unit × unit
    everyone: Any  # unit × unit
    second_bias: Any
    last: Any  # one per unit
    bias: Any  # the gate's and the last layer's

    @staticmethod
    def shapes(inputs: int, units: int) -> Network:
        square = (units, units)
        return Network(
            mean=(inputs,),
            scale=(inputs,),
            first=(inputs, units),
            first_bias=(units,),
            gate=(units, 1),
            own=square,
            related=(RELATIONS, *square),
            everyone=square,
            second_bias=(units,),
            last=(units,),
            bias=(2,),
        )

    def log_odds(
        self,
        inputs: Any,
        relations: Any,
        present: Any = 1,
        dropout: Callable[[Any], Any] = lambda values: values,
    ) -> Any:
        """The first two are a `Shortlist`'s. In fitting they are padded batches, and `present` is 0
        for the padding."""
        standard = ((inputs - self.mean) * self.scale).clip(-_FARTHEST, _FARTHEST)
        alone = dropout((_product(dropout(standard), self.first) + self.first_bias).clip(0))
        gate = alone @ self.gate + self.bias[0]
        weight = (1 + gate / (1 + abs(gate))) / 2 * present
        weighted = weight * alone
        relatives = relations @ weighted[..., None, :, :]
        relatives = relatives / (relations @ weight[..., None, :, :] + _SCANT)
        everyone = weighted.sum(-2) / (weight.sum(-2) + _SCANT)
        together = (
            alone @ self.own
            + (relatives @ self.related).sum(-3)
            + (everyone @ self.everyone + self.second_bias)[..., None, :]
        )
        return (alone + dropout(together.clip(0))) @ self.last + self.bias[1]

    def over(self, columns: Ints, width: int) -> Network:
        """The same network for a feature table of this width, with its features in `columns`."""

        def moved(rows: Floats) -> Floats:
            features = np.zeros((width, *rows.shape[1:]), np.float32)
            features[columns] = rows[: len(columns)]
            return np.concatenate([features, rows[len(columns) :]])

        return self._replace(
            mean=moved(self.mean), scale=moved(self.scale), first=moved(self.first)
        )


def _product(inputs: Any, weights: Any) -> Any:
    """In slices too small for NumPy to share among threads, which would then spin on every core."""
    starts = range(0, len(weights), _SLICE)
    return sum(inputs[..., at : at + _SLICE] @ weights[at : at + _SLICE] for at in starts)
