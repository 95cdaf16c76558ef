"""What the built-in tagger has learnt, and the file that holds it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kljuc.arrays.fixed_index import FixedIndex
from kljuc.arrays.kernel import Ints
from kljuc.language.builtin.decoding import Weights
from kljuc.language.builtin.rules import Rule
from kljuc.language.grammar import Gender, Pos
from kljuc.language.lexicon import Lexicon
from kljuc.language.tagged import Edit

SHIPPED = Path(__file__).with_name("parameters.npz")
SCALE = 32  # stored weights are whole numbers of this fraction of a unit


class Parameters(NamedTuple):
    """The rules are kept apart, since compiled loops take only arrays."""

    tags: Ints  # a row for each tag, with the fields of `Tag` as columns
    factors: Ints  # a row for each tag; see `decoding.factors`
    lexicon: Lexicon
    analysis_index: FixedIndex  # from a feature's key to its row of weights
    context_index: FixedIndex
    weights: Weights


def save(path: Path, rules: list[Rule], learnt: Parameters) -> None:
    listed = np.frombuffer(json.dumps(rules).encode(), np.uint8)
    np.savez_compressed(path, listed, *_flattened(learnt))


def load(path: Path) -> tuple[list[Rule], Parameters]:
    with np.load(path) as file:
        listed, *arrays = file.values()
    rules = [
        Rule._make((pattern, Edit(*edit), Pos(pos), Gender(gender), *rest, tuple(tags)))
        for pattern, edit, pos, gender, *rest, tags in json.loads(listed.tobytes())
    ]
    return rules, _nested(Parameters, iter(arrays))


def _flattened(value: Any) -> list[Any]:
    nested = isinstance(value, tuple)
    return [array for field in value for array in _flattened(field)] if nested else [value]


def _nested(kind: Any, arrays: Iterator[Any]) -> Any:
    if not hasattr(kind, "_fields"):
        return next(arrays)
    return kind(*(_nested(field, arrays) for field in kind.__annotations__.values()))
