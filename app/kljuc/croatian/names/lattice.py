"""Every span that could be a name, and how likely each is beside the others: a semi-Markov CRF."""

from math import exp, log
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import NOMINALS, OPEN_CLASSES, Pos
from kljuc.croatian.names.gazetteer import LONGEST_NAME, TYPES
from kljuc.kernels.hashing import EMPTY_KEY, mix
from kljuc.kernels.jit import Floats, Ints, inner, kernel, step
from kljuc.text.alphabet import QUOTES, Char
from kljuc.text.lines import Break
from kljuc.text.tokenizer import CAPITALISED, Shape, Spelling, Tokens

_INNER_MARKS = tuple(map(ord, "&-–:/+.!?"))
_COMMA = ord(",")
_NOUN_PHRASE = (*NOMINALS, Pos.X, Pos.NUM)
_LINKS = (Pos.ADP, Pos.CCONJ)
_MOST_OTHER_WORDS = 1  # such as verbs, in a name that is not in quotation marks

# A span's score is a sum of parts: three for each token, and then one for each span.
OPENS, CONTINUES, CLOSES = range(3)
TOKEN_PARTS = 3


class Lattice(NamedTuple):
    """One entry per span, in the order of their starts and then of their ends."""

    start: Ints
    end: Ints
    key: Ints  # of its roots


@step
def possible_names(tokens: Tokens, spelling: Spelling, pos: Ints, root: Ints) -> Lattice:
    size, count = len(root), 0
    spans = np.empty((3, size * LONGEST_NAME), np.int64)
    for start in range(size):
        if not _may_open(tokens, spelling, pos, start):
            continue
        quoted = start > 0 and spelling.letters[tokens.start[start - 1]] in QUOTES
        key, others = EMPTY_KEY, 0
        for last in range(start, min(start + LONGEST_NAME, size)):
            lower, mark = tokens.shape[last] == Shape.LOWER, tokens.shape[last] == Shape.MARK
            if last > start and tokens.before[last] != Break.NONE:
                break
            if mark and not _may_join(tokens, spelling, pos, last, quoted):
                break
            if lower and not quoted and pos[last] not in _NOUN_PHRASE and pos[last] not in _LINKS:
                others += 1
                if others > _MOST_OTHER_WORDS or pos[last] in (Pos.AUX, Pos.SCONJ, Pos.DET):
                    break
            key = mix(key, root[last])
            if not mark and (not lower or quoted or pos[last] not in _LINKS):
                spans[0, count], spans[1, count], spans[2, count] = start, last + 1, key
                count += 1
    return Lattice(spans[0, :count].copy(), spans[1, :count].copy(), spans[2, :count].copy())


@inner
def _may_open(tokens: Tokens, spelling: Spelling, pos: Ints, token: int) -> bool:
    """A word with a capital, unless it is a sentence's first and of a closed class; an initial;
    or an ordinal, as in `4. gardijska brigada` (the 4th Guards Brigade)."""
    shape, start = tokens.shape[token], tokens.start[token]
    if shape == Shape.CAPITAL and tokens.before[token] != Break.NONE:
        return pos[token] in OPEN_CLASSES
    if shape == Shape.ORDINAL:
        return bool(tokens.end[token] - start <= 4)
    return shape in CAPITALISED or bool(spelling.chars[start] == Char.UPPER)


@inner
def _may_join(tokens: Tokens, spelling: Spelling, pos: Ints, mark: int, quoted: bool) -> bool:
    """A comma stands inside a name only in a list of nouns, or in a title."""
    letter = spelling.letters[tokens.start[mark]]
    if letter == _COMMA and not quoted and mark + 1 < len(pos):
        lower = tokens.shape[mark - 1] == tokens.shape[mark + 1] == Shape.LOWER
        return bool(lower and pos[mark + 1] in NOMINALS)
    return letter in _INNER_MARKS or letter == _COMMA


@kernel
def likelihoods(lattice: Lattice, size: int, parts: Floats) -> Floats:
    """Span × type: the probability that it is such a name, where no two names overlap. `parts` has
    a score for each part and type, and `size` counts the tokens."""
    count = len(lattice.start)
    odds, inside = np.empty((count, TYPES), np.float32), np.zeros(TYPES, np.float32)
    scores, summed = np.empty(count), 0
    for span in range(count):
        start, last = lattice.start[span], lattice.end[span] - 1
        if span == 0 or start != lattice.start[span - 1]:
            summed = start
            for kind in range(TYPES):
                inside[kind] = parts[TOKEN_PARTS * start + OPENS, kind]
        for token in range(summed + 1, last + 1):
            for kind in range(TYPES):
                inside[kind] += parts[TOKEN_PARTS * token + CONTINUES, kind]
        summed, total = last, 0.0
        for kind in range(TYPES):
            score = inside[kind] + parts[TOKEN_PARTS * last + CLOSES, kind]
            score += parts[TOKEN_PARTS * size + span, kind]
            odds[span, kind] = exp(min(max(score, -60), 60))
            total += odds[span, kind]
        scores[span] = log(total)

    before = _log_sums(lattice.start, lattice.end, scores, size)
    after = _log_sums(
        size - lattice.end[::-1], size - lattice.start[::-1], scores[::-1].copy(), size
    )
    for span in range(count):
        share = exp(before[lattice.start[span]] + after[size - lattice.end[span]] - before[size])
        for kind in range(TYPES):
            odds[span, kind] *= share
    return odds


@step
def _log_sums(starts: Ints, ends: Ints, scores: Floats, size: int) -> Floats:
    """For each place, the logarithm of the summed odds of all ways to mark the text before it."""
    latest, earlier = np.full(size + 1, -1), np.empty(len(starts), np.int64)
    for span, end in enumerate(ends):  # lists of the spans with one end
        earlier[span], latest[end] = latest[end], span
    sums = np.zeros(size + 1)
    for place in range(1, size + 1):
        total, span = 1.0, latest[place]
        while span >= 0:
            total += exp(scores[span] + sums[starts[span]] - sums[place - 1])
            span = earlier[span]
        sums[place] = sums[place - 1] + (log(total) if total > 1 else 0)
    return sums
