"""Boosted decision trees, stored as one flat list of splits."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kljuc.arrays.kernel import Floats, Ints, kernel

_BLOCK = 512  # candidates whose features stay in the processor's cache together


class Splits(NamedTuple):
    """Within a tree, every candidate starts at node 0. A split acts on those at `node`: it adds
    `low` to the score, or, if the feature is above the threshold, adds `high` and moves the
    candidate to `high_node`. A `high_node` of 1 begins a new tree."""

    feature: Ints
    threshold: Floats
    node: Ints
    high_node: Ints
    low: Floats
    high: Floats

    @classmethod
    def of(cls, columns: Iterable[ArrayLike]) -> "Splits":
        kinds = (np.int32, np.float32, np.int32, np.int32, np.float32, np.float32)
        pairs = zip(columns, kinds, strict=True)
        return cls._make(np.ascontiguousarray(column, kind) for column, kind in pairs)


@dataclass(frozen=True, eq=False)
class Forest:
    features: tuple[str, ...]
    bias: float
    splits: Splits

    def log_odds(self, table: Floats) -> Floats:
        """`table` is feature × candidate, in the order of `features`."""
        totals = _walk(table, self.splits, self._one_group, 1)
        return np.asarray(totals[0] + np.float32(self.bias))

    def contributions(self, table: Floats, groups: Ints) -> Floats:
        """Group × candidate: how far the splits on each group's features moved the log-odds."""
        return _walk(table, self.splits, groups, int(groups.max()) + 1)

    def over(self, features: tuple[str, ...]) -> "Forest":
        """The same trees for a table with other rows, which must include the ones they use."""
        rows = np.array([features.index(name) for name in self.features], np.int32)
        return Forest(features, self.bias, self.splits._replace(feature=rows[self.splits.feature]))

    def plus(self, other: "Forest") -> "Forest":
        joined = (np.concatenate(pair) for pair in zip(self.splits, other.splits, strict=True))
        return Forest(self.features, self.bias + other.bias, Splits.of(joined))

    @cached_property
    def _one_group(self) -> Ints:
        return np.zeros(len(self.features), np.int64)


@kernel
def _walk(table: Floats, splits: Splits, groups: Ints, group_count: int) -> Floats:
    """Splits outside and candidates inside, with no branch, so that the loop is vectorised."""
    totals = np.zeros((group_count, table.shape[1]), np.float32)
    at = np.zeros(_BLOCK, np.int32)
    for start in range(0, table.shape[1], _BLOCK):
        end = min(start + _BLOCK, table.shape[1])
        for split, feature in enumerate(splits.feature):
            node, high_node = splits.node[split], splits.high_node[split]
            threshold, low, high = splits.threshold[split], splits.low[split], splits.high[split]
            if high_node == 1:
                at[:] = 0
            values, total = table[feature, start:end], totals[groups[feature], start:end]
            for item in range(end - start):
                here, above = at[item] == node, values[item] > threshold
                total[item] += (high if above else low) if here else np.float32(0)
                at[item] = high_node if here & above else at[item]
    return totals
