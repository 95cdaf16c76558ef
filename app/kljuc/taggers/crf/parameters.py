"""What the built-in tagger has learnt, and the folder that holds it."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from kljuc.croatian.grammar import Gender, Pos
from kljuc.croatian.lemmas import Edit
from kljuc.croatian.lexicon import Lexicon
from kljuc.kernels.jit import Ints
from kljuc.kernels.mapped import map_tables, save_tables
from kljuc.kernels.perfect_hash import PerfectHash
from kljuc.taggers.crf.decoding import Weights
from kljuc.taggers.crf.rules import Rule

SHIPPED = Path(__file__).with_name("learnt")
SCALE = 32  # stored weights are whole numbers of this fraction of a unit


class Parameters(NamedTuple):
    """The rules are kept apart, since compiled loops take only arrays."""

    msds: Ints  # a row for each MSD, with the fields of `Msd` as columns
    factors: Ints  # a row for each MSD; see `decoding.factors`
    lexicon: Lexicon
    analysis_index: PerfectHash  # from a feature's key to its row of weights
    context_index: PerfectHash
    weights: Weights


def save(folder: Path, rules: list[Rule], parameters: Parameters) -> None:
    save_tables(folder, parameters)
    columns = {name: [getattr(rule, name) for rule in rules] for name in Rule._fields}
    (folder / "rules.json").write_text(json.dumps(columns))


def load(folder: Path) -> tuple[list[Rule], Parameters]:
    columns = json.loads((folder / "rules.json").read_bytes())
    kinds: dict[str, Any] = {"edit": Edit._make, "pos": Pos, "gender": Gender, "msds": tuple}
    for name, kind in kinds.items():
        columns[name] = map(kind, columns[name])
    rows = zip(*(columns[name] for name in Rule._fields), strict=True)
    return list(map(Rule._make, rows)), map_tables(folder, Parameters)
