"""Score each token's readings and find the best path through them: a linear-chain CRF."""

from typing import Any, NamedTuple

import numpy as np

from kljuc.croatian.grammar import Msd, Pos
from kljuc.kernels.aligned import aligned_zeros
from kljuc.kernels.jit import Floats, Ints, kernel, step
from kljuc.kernels.prefetch import prefetch
from kljuc.taggers.crf.analysis import Forms
from kljuc.taggers.crf.features import ANALYSIS_FEATURES, CONTEXT_FEATURES
from kljuc.taggers.crf.rules import RuleTable
from kljuc.text.lines import Break

WIDTH = 64  # factors of an MSD; in bytes, one cache line
_PADDING = 32  # zeros after the factors, which also keep the rows aligned
_FACTORS = 5  # of one MSD
_AHEAD = 4  # tokens, by which weights are fetched before they are added
_DECLINED = (Pos.NOUN, Pos.PROPN, Pos.ADJ, Pos.DET)


class Weights(NamedTuple):
    """Fractions while they are fitted, and small whole numbers when stored. The last row of
    `analysis` and of `context` is zero, for features that have no weight."""

    analysis: Any
    context: Any  # feature × factor
    cell: Floats
    transition: Any  # MSD × MSD, with a last row for the start of a sentence


class Lattice(NamedTuple):
    """All but `bounds` have one entry per reading: an analysis with one of its MSDs."""

    bounds: Ints  # each token's slice
    analysis: Ints
    cell: Ints
    score: Floats


def factors(msd: Msd) -> tuple[int, ...]:
    """The columns of a context row that count for an MSD, where `WIDTH` stands for none.

    MSDs share columns, so that what is learnt of one genitive holds for all genitives.
    """
    pos, case, gender, number = msd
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
    msd_factors: Ints,
    weights: Weights,
    margin: float,
) -> Lattice:
    """A reading's score sums the weights of its analysis, its cell and its MSD in context.

    Readings more than `margin` below the token's best are left out.
    """
    options = _out_of_context(forms, rule_of, analysis_rows, rules, weights)
    firsts = options.bounds
    sums = _context_sums(firsts, forms.of_token, context_rows, weights)
    most = 0
    for form in forms.of_token:
        most += firsts[form + 1] - firsts[form]
    bounds = np.zeros(len(forms.of_token) + 1, np.uint32)
    analyses, cells = np.empty(most, np.uint32), np.empty(most, np.uint16)
    scores, kept = np.empty(most, np.float32), 0
    for token, form in enumerate(forms.of_token):
        start, shift, best = kept, firsts[form] - kept, np.float32(-np.inf)
        for option in range(firsts[form], firsts[form + 1]):
            score, msd = options.score[option], rules.msd[options.cell[option]]
            for factor in range(_FACTORS):
                score += sums[token, msd_factors[msd, factor]]
            scores[option - shift], best = score, max(best, score)
        for at in range(start, firsts[form + 1] - shift):
            analyses[kept], cells[kept] = options.analysis[at + shift], options.cell[at + shift]
            scores[kept] = score = scores[at]
            kept += score >= best - margin
        bounds[token + 1] = kept
    return Lattice(bounds, analyses[:kept], cells[:kept], scores[:kept])


@step
def _out_of_context(
    forms: Forms, rule_of: Ints, analysis_rows: Ints, rules: RuleTable, weights: Weights
) -> Lattice:
    """The readings of each form, with the part of their scores that is the same everywhere."""
    static, most = np.empty(len(rule_of), np.float32), 0
    for row, rule in enumerate(rule_of):
        total = 0
        for feature in range(ANALYSIS_FEATURES):
            total += weights.analysis[analysis_rows[row, feature]]
        static[row], most = total, most + rules.msd_bounds[rule + 1] - rules.msd_bounds[rule]
    bounds = np.zeros(len(forms.token) + 1, np.int32)
    analyses, cells = np.empty(most, np.uint32), np.empty(most, np.uint16)
    scores, count = np.empty(most, np.float32), 0
    for form in range(len(forms.token)):
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            for cell in range(rules.msd_bounds[rule_of[row]], rules.msd_bounds[rule_of[row] + 1]):
                analyses[count], cells[count] = row, cell
                scores[count], count = static[row] + weights.cell[cell], count + 1
        bounds[form + 1] = count
    return Lattice(bounds, analyses, cells, scores)


@step
def _context_sums(firsts: Ints, form_of: Ints, context_rows: Ints, weights: Weights) -> Floats:
    """Token × factor, for the tokens that have a choice. The transitions' type is wide enough."""
    sums = aligned_zeros(len(form_of), WIDTH + _PADDING, weights.transition.dtype)
    for token, form in enumerate(form_of):
        for feature in range(CONTEXT_FEATURES):
            ahead = context_rows[min(token + _AHEAD, len(form_of) - 1), feature]
            prefetch(np.int64(weights.context.ctypes.data) + ahead * weights.context.strides[0])
        if firsts[form + 1] - firsts[form] > 1:
            for feature in range(CONTEXT_FEATURES):
                row = context_rows[token, feature]
                for factor in range(WIDTH):
                    sums[token, factor] += weights.context[row, factor]
    return sums


@step
def best_path(lattice: Lattice, msds: Ints, before: Ints, transition: Floats) -> Ints:
    """Viterbi: the reading of each token that maximises the sum of scores and transitions."""
    bounds = lattice.bounds
    total = lattice.score.astype(np.float64)
    came_from = np.zeros(len(total), np.int64)
    for token in range(len(before)):
        first = token == 0 or before[token] != Break.NONE
        for reading in range(bounds[token], bounds[token + 1]):
            best = -np.inf if token else transition[-1, msds[reading]]
            for earlier in range(bounds[max(token - 1, 0)], bounds[token]):
                score = total[earlier] + transition[-1 if first else msds[earlier], msds[reading]]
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
