"""Fit the ranker's trees with LightGBM."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kljuc.kernels.jit import Bools, Floats
from kljuc.keyphrases.features.table import NAMES
from kljuc.keyphrases.forest import Forest, Splits

_PARAMETERS = {
    "objective": "binary",  # so that the score is a probability
    "learning_rate": 0.03,
    "num_leaves": 16,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.3,
    "lambda_l2": 20,
    "max_bin": 31,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_TREES = 400
_TREES_ADDED = 150
_HOPELESS_KEPT = 0.15
_ONCE, _FIRST = NAMES.index("count_once"), NAMES.index("first")


class TrainingExample(NamedTuple):
    """The candidates of one labelled document."""

    table: Floats  # candidate × feature
    chosen: Bools
    weight: Floats


def training_example(table: Floats, chosen: Bools, random: np.random.Generator) -> TrainingExample:
    """Keep all candidates but the many that occur once and late, of which a weighted sample is
    kept."""
    hopeless = (table[:, _ONCE] == 1) & (table[:, _FIRST] > np.log(90)) & ~chosen
    kept = ~hopeless | (random.random(len(chosen)) < _HOPELESS_KEPT)
    return TrainingExample(
        table[kept], chosen[kept], np.where(hopeless, 1 / _HOPELESS_KEPT, 1)[kept]
    )


def fit_forest(
    examples: Sequence[TrainingExample],
    *,
    start: Forest | None = None,
    without: Collection[str] = (),
) -> Forest:
    """Fit trees, which with `start` are added to it. `without` names features to leave unused."""
    import lightgbm  # slow to import, and not needed by a process that only evaluates or serves

    table, chosen, weight = map(np.concatenate, zip(*examples, strict=True))
    prior = None if start is None else start.log_odds(table)
    table[:, [NAMES.index(name) for name in without]] = 0
    data = lightgbm.Dataset(table, chosen, weight=weight, init_score=prior)
    booster = lightgbm.train(_PARAMETERS, data, _TREES if start is None else _TREES_ADDED)

    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    rows = np.array([row for root in roots for row in _splits(root, 0, iter(range(1, 999)))])
    splits = Splits.of(rows.reshape(-1, len(Splits._fields)).T)
    forest = Forest(NAMES, sum(map(_value, roots)), splits)
    return forest if start is None else start.plus(forest)


def _splits(tree: dict[str, Any], node: int, free: Iterator[int]) -> Iterator[tuple[float, ...]]:
    if "split_feature" in tree:
        low, high, high_node = tree["left_child"], tree["right_child"], next(free)
        steps = (_value(child) - _value(tree) for child in (low, high))
        yield tree["split_feature"], tree["threshold"], node, high_node, *steps
        yield from _splits(low, node, free)
        yield from _splits(high, high_node, free)


def _value(tree: dict[str, Any]) -> float:
    """The mean of a subtree's leaves over the candidates that reach them."""
    if "leaf_value" in tree:
        return float(tree["leaf_value"])
    children = tree["left_child"], tree["right_child"]
    counts = [child.get("leaf_count", child.get("internal_count")) for child in children]
    return float(np.dot(counts, list(map(_value, children))) / sum(counts))
