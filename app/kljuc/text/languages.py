"""Find the sentences that are not Croatian, Serbian or Bosnian.

Each word is evidence for or against each foreign language, by how much commoner it is there. A
run of sentences is foreign when their evidence outweighs the cost of changing language.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.kernels.hashing import MISSING, build_index, find
from kljuc.kernels.jit import Bools, Floats, Ints, inner, kernel, step
from kljuc.text.alphabet import in_other_alphabet, plain_key
from kljuc.text.lines import Break
from kljuc.text.skipping import Skip
from kljuc.text.tokenizer import WORD_SHAPES, Shape, Spelling, Tokens

SHIPPED = Path(__file__).with_name("languages.npz")
SCALE = 10  # stored units in one unit of evidence, which is a tenfold frequency
MOST_FOR, MOST_AGAINST = 2, 3  # of one word; Croatian borrows words more often than it lends them

_NAME_WEIGHT = 0.25  # of a word with a capital inside a sentence, which may be a foreign name
_SENTENCE_COST = 1.5  # of each foreign one, so that a few borrowed words decide nothing
_PARAGRAPH_CHANGE, _SENTENCE_CHANGE = 3.0, 5.0  # the cost of a change of language at each
_NATIVE_WEIGHT = 2  # of evidence against, since to skip Croatian is worse than to read English


class WordEvidence(NamedTuple):
    rows: Ints  # an index by `plain_key`
    evidence: Ints  # a row for each word, and a column for each language


@cache
def _shipped() -> WordEvidence:
    with np.load(SHIPPED) as arrays:
        return WordEvidence(build_index(arrays["keys"]), arrays["evidence"])


def foreign_passages(tokens: Tokens, spelling: Spelling) -> list[Skip]:
    spans = _foreign_spans(tokens, spelling, _shipped()).tolist()
    return [Skip(start, end, "language") for start, end in spans]


@kernel
def _foreign_spans(tokens: Tokens, spelling: Spelling, words: WordEvidence) -> Ints:
    bounds = np.append(np.flatnonzero(tokens.before), len(tokens.start))
    gains = np.zeros((len(bounds) - 1, words.evidence.shape[1]), np.float32)
    for sentence in range(len(gains)):
        _weigh(tokens, spelling, words, bounds[sentence], bounds[sentence + 1], gains[sentence])
    foreign = np.flatnonzero(_is_foreign(gains, tokens.before[bounds[:-1]]))
    spans = np.empty((len(foreign), 2), np.int64)
    for row, number in enumerate(foreign):
        spans[row] = tokens.start[bounds[number]], tokens.end[bounds[number + 1] - 1]
    return spans


@inner
def _weigh(
    tokens: Tokens, spelling: Spelling, words: WordEvidence, first: int, stop: int, gains: Floats
) -> None:
    """Add up a sentence's evidence for each foreign language."""
    opening, all_capitals = True, True
    for token in range(first, stop):
        one_letter = tokens.end[token] - tokens.start[token] == 1
        all_capitals &= one_letter or tokens.shape[token] not in (Shape.LOWER, Shape.CAPITAL)
    for token in range(first, stop):
        shape, start, end = tokens.shape[token], tokens.start[token], tokens.end[token]
        if shape not in WORD_SHAPES or end - start == 1:
            continue
        row = find(words.rows, plain_key(spelling.bare, start, end))
        unlisted = MOST_FOR * (row == MISSING and in_other_alphabet(spelling.letters, start, end))
        name = (
            shape != Shape.LOWER and not all_capitals and not (opening and shape == Shape.CAPITAL)
        )
        best = -np.inf
        for language in range(len(gains)):
            evidence = unlisted if row == MISSING else words.evidence[row, language] / SCALE
            if name:
                evidence = _NAME_WEIGHT * max(evidence, 0)
            gains[language] += min(evidence, _NATIVE_WEIGHT * evidence) - _SENTENCE_COST * opening
            best = max(best, gains[language])
        if best < -2 * _SENTENCE_CHANGE:  # enough to be read even between two foreign sentences
            return
        opening = False


@step
def _is_foreign(gains: Floats, breaks: Ints) -> Bools:
    """For each sentence, by the Viterbi algorithm. The last state is the native language."""
    native = gains.shape[1]
    scores = np.full(native + 1, -np.inf)
    scores[native] = 0
    came_from = np.empty((len(gains), native + 1), np.int8)
    for sentence in range(len(gains)):
        leader = np.argmax(scores)
        cost = _PARAGRAPH_CHANGE if breaks[sentence] == Break.PARAGRAPH else _SENTENCE_CHANGE
        changed = scores[leader] - cost
        for state in range(native + 1):
            came_from[sentence, state] = leader if changed > scores[state] else state
            gain = gains[sentence, state] if state < native else 0
            scores[state] = max(scores[state], changed) + gain
    foreign, state = np.empty(len(gains), np.bool_), int(np.argmax(scores))
    for sentence in range(len(gains) - 1, -1, -1):
        foreign[sentence], state = state != native, came_from[sentence, state]
    return foreign
