"""Score each token's readings and find the best path through them: a linear-chain CRF."""

from typing import NamedTuple

import numpy as np

from kljuc.arrays.kernel import Floats, Ints, kernel
from kljuc.language.builtin.analysis import Forms
from kljuc.language.builtin.rules import RuleTable
from kljuc.language.grammar import Pos, Tag
from kljuc.language.lines import Break

WIDTH = 64  # factors of a tag; in bytes, one cache line
_DECLINED = (Pos.NOUN, Pos.PROPN, Pos.ADJ, Pos.DET)


class Weights(NamedTuple):
    """The last row of `analysis` and of `context` is zero, for features that have no weight."""

    analysis: Floats
    context: Floats  # feature × factor
    cell: Floats
    transition: Floats  # tag × tag, with a last row for the start of a sentence


class Lattice(NamedTuple):
    """All but `bounds` have one entry per reading: an analysis with one of its tags."""

    bounds: Ints  # each token's slice
    analysis: Ints
    cell: Ints
    score: Floats


def factors(tag: Tag) -> tuple[int, ...]:
    """The columns of a context row that count for a tag, where `WIDTH` stands for none.

    Tags share columns, so that what is learnt of one genitive holds for all genitives.
    """
    pos, case, gender, number = tag
    if pos == Pos.ADP:
        return pos, 30 + case, WIDTH, WIDTH, WIDTH
    return (
        pos,
        13 + 2 * case + number if case and number else WIDTH,
        35 + 2 * gender + number if gender and number else WIDTH,
        44 + case if case else WIDTH,
        51 + 3 * _DECLINED.index(pos) + gender if gender and pos in _DECLINED else WIDTH,
    )


@kernel
def score_readings(
    forms: Forms,
    rule_of: Ints,
    analysis_rows: Ints,
    context_rows: Ints,
    rules: RuleTable,
    tag_factors: Ints,
    weights: Weights,
    margin: float,
) -> Lattice:
    """A reading's score sums the weights of its analysis, its cell and its tag in context.

    Readings more than `margin` below the token's best are left out.
    """
    static = np.zeros(len(rule_of), np.float32)
    readings = np.zeros(len(forms.token), np.int64)
    for form in range(len(forms.token)):
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            readings[form] += rules.tag_bounds[rule_of[row] + 1] - rules.tag_bounds[rule_of[row]]
            for feature in range(analysis_rows.shape[1]):
                static[row] += weights.analysis[analysis_rows[row, feature]]

    most = readings[forms.of_token].sum()
    bounds = np.zeros(len(forms.of_token) + 1, np.int64)
    analyses, cells = np.empty(most, np.int32), np.empty(most, np.int32)
    scores, sums = np.empty(most, np.float32), np.zeros(WIDTH + 1, np.float32)
    for token, form in enumerate(forms.of_token):
        sums[:] = 0
        for feature in range(context_rows.shape[1] if readings[form] > 1 else 0):
            row = context_rows[token, feature]
            for factor in range(WIDTH):
                sums[factor] += np.float32(weights.context[row, factor])
        end, best = bounds[token], -np.inf
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            for cell in range(rules.tag_bounds[rule_of[row]], rules.tag_bounds[rule_of[row] + 1]):
                score = static[row] + weights.cell[cell]
                for factor in range(tag_factors.shape[1]):
                    score += sums[tag_factors[rules.tag[cell], factor]]
                if score >= best - margin:
                    analyses[end], cells[end], scores[end] = row, cell, score
                    end, best = end + 1, max(best, score)
        kept = bounds[token]
        for at in range(bounds[token], end):
            if scores[at] >= best - margin:
                analyses[kept], cells[kept], scores[kept] = analyses[at], cells[at], scores[at]
                kept += 1
        bounds[token + 1] = kept
    return Lattice(bounds, analyses[: bounds[-1]], cells[: bounds[-1]], scores[: bounds[-1]])


@kernel
def best_path(lattice: Lattice, tags: Ints, before: Ints, transition: Floats) -> Ints:
    """Viterbi: the reading of each token that maximises the sum of scores and transitions."""
    bounds = lattice.bounds
    total = lattice.score.astype(np.float64)
    came_from = np.zeros(len(total), np.int64)
    for token in range(len(before)):
        first = token == 0 or before[token] != Break.NONE
        for reading in range(bounds[token], bounds[token + 1]):
            best = -np.inf if token else transition[-1, tags[reading]]
            for earlier in range(bounds[max(token - 1, 0)], bounds[token]):
                score = total[earlier] + transition[-1 if first else tags[earlier], tags[reading]]
                if score > best:
                    best, came_from[reading] = score, earlier
            total[reading] += best
    path = np.empty(len(before), np.int64)
    for token in range(len(before) - 1, -1, -1):
        if token == len(before) - 1:
            path[token] = bounds[token] + np.argmax(total[bounds[token] :])
        else:
            path[token] = came_from[path[token + 1]]
    return path
