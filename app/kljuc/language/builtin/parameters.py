"""What the built-in tagger has learnt, and the file that holds it."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kljuc.arrays.kernel import Ints
from kljuc.language.builtin.decoding import Weights
from kljuc.language.builtin.rules import Rule
from kljuc.language.grammar import Gender, Pos
from kljuc.language.lexicon import Lexicon
from kljuc.language.tagged import Edit

SHIPPED = Path(__file__).with_name("parameters.npz")
SCALE = 32  # stored weights are whole numbers of this fraction of a unit


@dataclass(frozen=True)
class Parameters:
    tags: Ints  # a row for each tag, with the fields of `Tag` as columns
    rules: list[Rule]
    lexicon: Lexicon
    analysis_index: Ints  # from a feature's key to its row of weights
    context_index: Ints
    weights: Weights

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            tags=self.tags,
            rules=np.frombuffer(json.dumps(self.rules).encode(), np.uint8),
            analysis_index=self.analysis_index,
            context_index=self.context_index,
            **self.lexicon._asdict(),
            **self.weights._asdict(),
        )

    @classmethod
    def load(cls, path: Path) -> "Parameters":
        with np.load(path) as arrays:
            rules = [
                Rule._make((pattern, Edit(*edit), Pos(pos), Gender(gender), *rest, tuple(tags)))
                for pattern, edit, pos, gender, *rest, tags in json.loads(arrays["rules"].tobytes())
            ]
            return cls(
                arrays["tags"],
                rules,
                Lexicon(*(arrays[name] for name in Lexicon._fields)),
                arrays["analysis_index"],
                arrays["context_index"],
                Weights(*(arrays[name] for name in Weights._fields)),
            )
