"""What the built-in tagger has learnt, and the file that holds it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kljuc.croatian.grammar import Gender, Pos
from kljuc.croatian.lemmas import Edit
from kljuc.croatian.lexicon import Lexicon
from kljuc.kernels.jit import Ints
from kljuc.kernels.perfect_hash import PerfectHash
from kljuc.taggers.crf.decoding import Weights
from kljuc.taggers.crf.rules import Rule

SHIPPED = Path(__file__).with_name("parameters.npz")
SCALE = 32  # stored weights are whole numbers of this fraction of a unit


class Parameters(NamedTuple):
    """The rules are kept apart, since compiled loops take only arrays."""

    msds: Ints  # a row for each MSD, with the fields of `Msd` as columns
    factors: Ints  # a row for each MSD; see `decoding.factors`
    lexicon: Lexicon
    analysis_index: PerfectHash  # from a feature's key to its row of weights
    context_index: PerfectHash
    weights: Weights


def save(path: Path, rules: list[Rule], parameters: Parameters) -> None:
    """Arrays are stored under their fields' names, such as `lexicon.rows.seeds`."""
    columns = {name: [getattr(rule, name) for rule in rules] for name in Rule._fields}
    listed = np.frombuffer(json.dumps(columns).encode(), np.uint8)
    np.savez_compressed(path, rules=listed, **dict(_named_arrays(parameters)))


def load(path: Path) -> tuple[list[Rule], Parameters]:
    with np.load(path) as file:
        arrays = dict(file)
    columns = json.loads(arrays["rules"].tobytes())
    kinds: dict[str, Any] = {"edit": Edit._make, "pos": Pos, "gender": Gender, "msds": tuple}
    for name, kind in kinds.items():
        columns[name] = map(kind, columns[name])
    rows = zip(*(columns[name] for name in Rule._fields), strict=True)
    return list(map(Rule._make, rows)), _assemble(Parameters, arrays)


def _named_arrays(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, field in value._asdict().items():
        if isinstance(field, tuple):
            yield from _named_arrays(field, f"{prefix}{name}.")
        else:
            yield prefix + name, field


def _assemble(kind: Any, arrays: dict[str, Any], name: str = "") -> Any:
    if not hasattr(kind, "_fields"):
        return arrays[name]
    prefix = name and f"{name}."
    fields = kind.__annotations__.items()
    return kind(*(_assemble(inner, arrays, prefix + field) for field, inner in fields))
