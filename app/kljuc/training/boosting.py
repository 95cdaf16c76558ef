"""Fit the ranker's trees with LightGBM."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kljuc.kernels.jit import Bools, Floats
from kljuc.keyphrases.features.table import NAMES
from kljuc.keyphrases.ranker.forest import Forest, Splits

_PARAMETERS = {
    "objective": "cross_entropy",  # so that the score is a probability
    "min_data_in_leaf": 60,
    "feature_fraction": 0.3,
    "lambda_l2": 20,
    "max_bin": 31,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_HOPELESS_KEPT = 0.15
_ONCE, _FIRST = NAMES.index("count_once"), NAMES.index("first")


class Growth(NamedTuple):
    trees: int
    learning_rate: float
    leaves: int
    added: bool = False  # to the log-odds of a ranker that is there already


GENERAL = Growth(300, 0.07, 20)
ADDED = Growth(150, 0.03, 16, added=True)


class TrainingExample(NamedTuple):
    """The candidates of one labelled document."""

    table: Floats  # candidate × feature
    grades: Floats  # 1 for a chosen phrase
    weight: Floats
    prior: Floats  # the log-odds that added trees start from


def training_example(
    table: Floats,
    grades: Bools | Floats,
    random: np.random.Generator,
    *,
    weight: float = 1,
    prior: Floats | None = None,
) -> TrainingExample:
    """Keep all candidates but the many that occur once and late, of which a weighted sample is
    kept."""
    hopeless = (table[:, _ONCE] == 1) & (table[:, _FIRST] > np.log(90)) & (grades == 0)
    kept = ~hopeless | (random.random(len(grades)) < _HOPELESS_KEPT)
    weights = weight * np.where(hopeless, 1 / _HOPELESS_KEPT, 1)
    prior = np.zeros(len(table)) if prior is None else prior
    return TrainingExample(table[kept], grades[kept].astype(float), weights[kept], prior[kept])


def fit_forest(
    examples: Sequence[TrainingExample], growth: Growth, *, without: Collection[str] = ()
) -> Forest:
    """`without` names features to leave unused."""
    import lightgbm  # slow to import, and not needed by a process that only evaluates or serves

    table, grades, weight, prior = map(np.concatenate, zip(*examples, strict=True))
    table[:, [NAMES.index(name) for name in without]] = 0
    data = lightgbm.Dataset(
        table, grades, weight=weight, init_score=prior if growth.added else None
    )
    own = {"learning_rate": growth.learning_rate, "num_leaves": growth.leaves}
    booster = lightgbm.train(_PARAMETERS | own, data, growth.trees)

    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    rows = np.array([row for root in roots for row in _splits(root, 0, iter(range(1, 999)))])
    splits = Splits.of(rows.reshape(-1, len(Splits._fields)).T)
    return Forest(NAMES, sum(map(_value, roots)), splits)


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
