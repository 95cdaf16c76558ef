"""Find a text's names, and the type of each."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.names.clues import Clues, gather_clues
from kljuc.croatian.names.gazetteer import TYPES, Gazetteer, Hint, shipped_gazetteer
from kljuc.croatian.names.lattice import TOKEN_PARTS, Lattice, likelihoods, possible_names
from kljuc.croatian.names.roots import roots
from kljuc.croatian.tagged import Morphology, TaggedText
from kljuc.kernels.jit import Floats, Ints, inner, kernel
from kljuc.kernels.mapped import map_tables
from kljuc.kernels.perfect_hash import PerfectHash, slot_of, slots_of
from kljuc.text.passages import joined, passages, rows
from kljuc.text.tokenizer import Shape, Spelling, Tokens

SHIPPED = Path(__file__).with_name("learnt") / "finder"
SCALE = 32  # stored weights are whole numbers of this fraction of a unit
_NEGLIGIBLE = 0.05
_NESTED = 0.45  # the probability that a name inside another is given
_LONG_LISTING = 3.0  # added to the log-odds
_KNOWN = 4  # a prominence


class Weights(NamedTuple):
    rows: PerfectHash  # by a clue's key
    table: Ints  # clue × type; the last row is zero


class Names(NamedTuple):
    """The spans that may be names, in order. Those that overlap are rival readings."""

    start: Ints
    end: Ints
    probability: Floats  # span × type


@cache
def shipped_weights() -> Weights:
    return map_tables(SHIPPED, Weights)


def find_names(text: TaggedText, archive: Gazetteer) -> Names:
    """`archive` has the names that a model has learnt."""
    tokens, morphology = text.tokens, text.morphology
    known, weights = (shipped_gazetteer(), archive), shipped_weights()
    return joined(
        [
            _find(
                rows(tokens, part),
                text.spelling,
                rows(morphology, part),
                known,
                weights,
                part.start,
            )
            for part in passages(tokens)
        ]
    )


@kernel
def prepare(
    tokens: Tokens, spelling: Spelling, morphology: Morphology, known: tuple[Gazetteer, Gazetteer]
) -> tuple[Lattice, Clues]:
    root = roots(tokens, spelling)
    lattice = possible_names(tokens, spelling, morphology.pos, root)
    return lattice, gather_clues(tokens, spelling, morphology, root, lattice, known)


@kernel
def part_scores(
    lattice: Lattice, size: int, parts: Ints, slots: Ints, table: Ints | Floats, unit: float
) -> Floats:
    """Part × type: the sum of its clues' rows of weights."""
    scores = np.zeros((TOKEN_PARTS * size + len(lattice.start), TYPES), np.float32)
    for clue, part in enumerate(parts):
        for kind in range(TYPES):
            scores[part, kind] += np.float32(unit) * table[slots[clue], kind]
    return scores


@kernel
def _find(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    known: tuple[Gazetteer, Gazetteer],
    weights: Weights,
    offset: int,
) -> Names:
    (lattice, clues), size = prepare(tokens, spelling, morphology, known), len(tokens.start)
    slots = slots_of(weights.rows, clues.key)
    scores = part_scores(lattice, size, clues.part, slots, weights.table, 1 / SCALE)
    _trust_long_listings(lattice, known[0], scores[TOKEN_PARTS * size :])
    probability, kept, outer_end = likelihoods(lattice, size, scores), 0, 0
    for span, (start, end, key) in enumerate(zip(lattice.start, lattice.end, lattice.key)):  # noqa: B905
        total = 0.0
        for kind in range(TYPES):
            probability[kept, kind] = probability[span, kind]
            total += probability[span, kind]
        nested = (
            _nested_type(tokens, morphology, known[0], start, key) if end == outer_end else TYPES
        )
        if nested < TYPES:
            probability[kept, nested] = max(probability[kept, nested], _NESTED)
            total = _NESTED
        elif total - probability[kept, Hint.PERSON.value] > 0.5:
            outer_end = end
        lattice.start[kept], lattice.end[kept] = start + offset, end + offset
        kept += total > _NEGLIGIBLE
    return Names(lattice.start[:kept], lattice.end[:kept], probability[:kept])


@inner
def _trust_long_listings(lattice: Lattice, gazetteer: Gazetteer, scores: Floats) -> None:
    """Three words seldom match a listing by chance, and the marked texts have too few such names
    to teach that."""
    for span, key in enumerate(lattice.key):
        if lattice.end[span] - lattice.start[span] > 2:
            slot = slot_of(gazetteer.slots, key)
            if gazetteer.hints[slot] and gazetteer.best[slot] < TYPES:
                scores[span, gazetteer.best[slot]] += _LONG_LISTING


@inner
def _nested_type(
    tokens: Tokens, morphology: Morphology, gazetteer: Gazetteer, start: int, key: int
) -> int:
    """The hint of a well-known name that ends a longer one, after a common word, as in `Vlada
    Republike Hrvatske` (the Government of the Republic of Croatia); otherwise no type."""
    after_word = tokens.shape[start - 1] == Shape.LOWER or morphology.pos[start - 1] == Pos.NOUN
    after_word = after_word and morphology.pos[start - 1] != Pos.CCONJ
    slot = slot_of(gazetteer.slots, key)
    return (
        int(gazetteer.best[slot]) if after_word and gazetteer.prominence[slot] >= _KNOWN else TYPES
    )
