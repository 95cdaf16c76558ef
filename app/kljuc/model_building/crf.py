"""Fit the tagger's weights: AdaGrad on the likelihood of the readings that match the labels."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kljuc.croatian.grammar import Msd, Pos
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Bools, Floats, Ints, kernel
from kljuc.model_building.weights import ascend
from kljuc.taggers.crf.analysis import Forms
from kljuc.taggers.crf.decoding import WIDTH, Lattice, Weights, factors, score_readings
from kljuc.taggers.crf.rules import RuleTable
from kljuc.text.lines import Break

_EPOCHS = 12
_RATE = 0.06
_DROPOUT = 0.3


class Example(NamedTuple):
    """A passage with its features as rows of weights, and which of all its readings are right."""

    forms: Forms
    rule_of: Ints
    analysis_rows: Ints
    context_rows: Ints
    before: Ints
    right: Bools
    uses: float  # the share of the epochs that it is in, at first


def fit(
    examples: Sequence[Example], rules: RuleTable, msds: list[Msd], features: tuple[int, int]
) -> Weights:
    random = np.random.default_rng(0)
    msd_factors = np.array([factors(msd) for msd in msds], np.uint8)
    pair_rows = _pair_features(msds)
    shapes = [(features[0] + 1, 1), (features[1] + 1, WIDTH), (len(rules.msd), 1)]
    tables = [np.zeros(shape, np.float32) for shape in (*shapes, (pair_rows.max() + 1, 1))]
    # The few analysis features must be able to outweigh the many of the context.
    rates = (3 * _RATE, _RATE, 2 * _RATE, _RATE)
    squares = [np.full_like(table, 0.1) for table in tables]

    def current() -> Weights:
        analysis, context, cell, pair = tables
        return Weights(analysis[:, 0], context, cell[:, 0], pair[:, 0][pair_rows].sum(axis=0))

    for number in _schedule(np.array([example.uses for example in examples]), random):
        forms, rule_of, *feature_rows, before, right, _ = examples[number]
        analysis_rows, context_rows = (
            np.where(random.random(rows.shape) < _DROPOUT, MISSING, rows) for rows in feature_rows
        )
        weights = current()
        lattice = score_readings(
            forms, rule_of, analysis_rows, context_rows, rules, msd_factors, weights, np.inf
        )
        msd_of, odds = rules.msd[lattice.cell], np.exp(weights.transition)
        expected, expected_pairs = _marginals(lattice, msd_of, before, odds, np.ones_like(right))
        wanted, wanted_pairs = _marginals(lattice, msd_of, before, odds, right)
        gain, pair_gain = wanted - expected, (wanted_pairs - expected_pairs).ravel()

        token_of = np.repeat(np.arange(len(before)), np.diff(lattice.bounds))
        factor_gain = np.zeros((len(before), WIDTH + 1))
        np.add.at(factor_gain, (token_of[:, None], msd_factors[msd_of]), gain[:, None])
        used = np.flatnonzero(pair_gain)
        updates: list[tuple[Any, Any]] = [
            (analysis_rows, np.bincount(lattice.analysis, gain, len(rule_of))[:, None]),
            (context_rows, factor_gain[:, :WIDTH]),
            (lattice.cell[:, None], gain[:, None]),
            (pair_rows.reshape(len(pair_rows), -1)[:, used].T, pair_gain[used, None]),
        ]
        for table, square, rate, (rows, gains) in zip(tables, squares, rates, updates, strict=True):
            rows, gains = rows.astype(np.int64, order="C"), np.ascontiguousarray(gains)
            ascend(table, square, rows, gains, rate)
    return current()


def _schedule(uses: Floats, random: np.random.Generator) -> Iterator[int]:
    """The examples that are not in every epoch fade out, so that the surest have the last word."""
    for epoch in range(_EPOCHS):
        fading = np.where(uses < 1, uses * (1 - epoch / _EPOCHS), 1)
        yield from random.permutation(np.flatnonzero(random.random(len(uses)) < fading))


def _pair_features(msds: list[Msd]) -> Ints:
    """Template × MSD × next MSD: the rows of weights whose sum is the transition's score."""
    rows: dict[tuple[object, ...], int] = {}

    def features(one: Msd, other: Msd) -> list[int]:
        agreement = [first == second for first, second in zip(one[1:], other[1:], strict=True)]
        templates = [
            (one.pos, other.pos, *agreement),
            (one.pos, other.pos, one.case, other.case),
            (one.pos, other.pos, *one[2:], *other[2:]),
            (one.pos, other),
            (one, other.pos),
            (one.case, other.case, one.pos == Pos.ADP, other.pos == Pos.ADP),
        ]
        return [rows.setdefault((row, *key), len(rows)) for row, key in enumerate(templates)]

    start = Msd(Pos.PUNCT, *msds[0][1:])  # no real token has such an MSD
    table = [[features(one, other) for other in msds] for one in [*msds, start]]
    return np.array(table, np.int32).transpose(2, 0, 1).copy()


@kernel
def _marginals(
    lattice: Lattice, msds: Ints, before: Ints, odds: Floats, allowed: Bools
) -> tuple[Floats, Floats]:
    """Forward-backward over the allowed readings: each one's probability, and each MSD pair's."""
    bounds = lattice.bounds
    emission = np.exp(lattice.score.astype(np.float64)) * allowed
    forward, backward = np.zeros(len(msds)), np.zeros(len(msds))
    scale, pairs = np.zeros(len(before)), np.zeros(odds.shape)
    for token in range(len(before)):
        for reading in range(bounds[token], bounds[token + 1]):
            if before[token] != Break.NONE:
                forward[reading] = odds[-1, msds[reading]]
            elif allowed[reading]:
                for earlier in range(bounds[token - 1], bounds[token]):
                    forward[reading] += forward[earlier] * odds[msds[earlier], msds[reading]]
            forward[reading] *= emission[reading]
            scale[token] += forward[reading]
        forward[bounds[token] : bounds[token + 1]] /= scale[token]
    for token in range(len(before) - 1, -1, -1):
        if token == len(before) - 1 or before[token + 1] != Break.NONE:
            backward[bounds[token] : bounds[token + 1]] = 1
        for reading in range(bounds[token], bounds[token + 1]):
            onward = emission[reading] * backward[reading] / scale[token]
            if before[token] != Break.NONE:
                pairs[-1, msds[reading]] += forward[reading] * backward[reading]
            elif allowed[reading]:
                for earlier in range(bounds[token - 1], bounds[token]):
                    step = odds[msds[earlier], msds[reading]] * onward
                    backward[earlier] += step
                    pairs[msds[earlier], msds[reading]] += forward[earlier] * step
    return forward * backward, pairs
