"""Boosted decision trees, stored as one flat list of splits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kljuc.kernels.aligned import aligned_zeros
from kljuc.kernels.jit import Floats, Ints, inner, kernel

_BLOCK = 576  # candidates whose features stay in the processor's cache together
_LANES = 16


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
    def of(cls, columns: Iterable[ArrayLike]) -> Splits:
        flags = (np.int32, np.float32, np.int32, np.int32, np.float32, np.float32)
        pairs = zip(columns, flags, strict=True)
        return cls._make(np.ascontiguousarray(column, kind) for column, kind in pairs)


@dataclass(frozen=True, eq=False)
class Forest:
    features: tuple[str, ...]
    bias: float
    splits: Splits

    def log_odds(self, table: Floats) -> Floats:
        """Each candidate's score. `table` is candidate × feature, in the order of `features`."""
        return _log_odds(table, self.splits, self.bias)

    def contributions(self, table: Floats, groups: Ints) -> Floats:
        """Group × candidate: how far the splits on each group's features moved the log-odds."""
        return _walk(table, self.splits, groups, int(groups.max()) + 1)

    def over(self, features: tuple[str, ...]) -> Forest:
        """The same trees for a table with other columns, which must include the ones they use."""
        rows = np.array([features.index(name) for name in self.features], np.int32)
        return Forest(features, self.bias, self.splits._replace(feature=rows[self.splits.feature]))

    def plus(self, other: Forest) -> Forest:
        joined = (np.concatenate(pair) for pair in zip(self.splits, other.splits, strict=True))
        return Forest(self.features, self.bias + other.bias, Splits.of(joined))


@kernel
def _log_odds(table: Floats, splits: Splits, bias: float) -> Floats:
    totals: Floats = _walk(table, splits, np.zeros(table.shape[1], np.int64), 1)[0]
    return totals + np.float32(bias)


@kernel
def _walk(table: Floats, splits: Splits, groups: Ints, group_count: int) -> Floats:
    """Group × candidate: the sums of the splits on each group's features. Each block of
    candidates is transposed first, so that a feature's values lie side by side."""
    size, features = table.shape
    width = _whole_lanes(min(_BLOCK, size))
    totals = np.empty((group_count, size), np.float32)
    block, at = aligned_zeros(features, width, np.float32), aligned_zeros(1, width, np.int32)[0]
    for start in range(0, size, _BLOCK):
        count, sums = min(_BLOCK, size - start), aligned_zeros(group_count, width, np.float32)
        for item in range(count):
            for feature in range(features):
                block[feature, item] = table[start + item, feature]
        _apply(splits, groups, block, _whole_lanes(count), at, sums)
        for group in range(group_count):
            for item in range(count):
                totals[group, start + item] = sums[group, item]
    return totals


@inner
def _apply(splits: Splits, groups: Ints, block: Floats, count: int, at: Ints, sums: Floats) -> None:
    """Apply every split to a block. The inner loop has no branch, so that it is vectorised."""
    zero = np.float32(0)
    for split in range(len(splits.feature)):
        feature, threshold = np.uint32(splits.feature[split]), splits.threshold[split]
        node, high_node = splits.node[split], splits.high_node[split]
        low, high, same_tree = splits.low[split], splits.high[split], -np.int32(high_node != 1)
        values, totals = block[feature], sums[np.uint32(groups[feature])]
        for item in range(count):
            place, total = np.int32(at[item] & same_tree), totals[item]
            here, above = place == node, values[item] > threshold
            # Always stored: a masked store is four times as slow on some processors.
            totals[item] = total + np.float32(high if here & above else low if here else zero)
            at[item] = high_node if here & above else place


@inner
def _whole_lanes(count: int) -> int:
    """Rounded up, since a part of a vector takes longer than a whole one."""
    return (count + _LANES - 1) // _LANES * _LANES
