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
from kljuc.text.alphabet import QUOTES, in_other_alphabet, plain_key
from kljuc.text.lines import Break
from kljuc.text.skipping import Skip
from kljuc.text.tokenizer import WORD_SHAPES, Shape, Spelling, Tokens

SHIPPED = Path(__file__).with_name("languages.npz")
SCALE = 10  # stored units in one unit of evidence, which is a tenfold frequency
MOST_FOR, MOST_AGAINST = 2, 3  # of one word; Croatian borrows words more often than it lends them

_LANGUAGES = 16  # columns of the table; a constant, so that they are added side by side
_OTHER_ALPHABET, _UNLISTED = -2, -1  # its last rows
_NATIVE_LETTERS = tuple(map(ord, "ćđ"))
_COMMA = ord(",")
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
        unlisted = np.full((2, _LANGUAGES), [[MOST_FOR * SCALE], [0]], np.int8)
        return WordEvidence(build_index(arrays["keys"]), np.vstack([arrays["evidence"], unlisted]))


def foreign_passages(tokens: Tokens, spelling: Spelling) -> list[Skip]:
    spans = _foreign_spans(tokens, spelling, _shipped()).tolist()
    return [Skip(start, end, "language") for start, end in spans]


@kernel
def _foreign_spans(tokens: Tokens, spelling: Spelling, words: WordEvidence) -> Ints:
    bounds = _sentence_bounds(tokens, spelling)
    gains = np.zeros((len(bounds) - 1, _LANGUAGES), np.float32)
    if not _weigh_all(tokens, spelling, words, bounds, gains):
        return np.empty((0, 2), np.int64)
    foreign = np.flatnonzero(_is_foreign(gains, tokens.before[bounds[:-1]]))
    spans = np.empty((len(foreign), 2), np.int64)
    for row, sentence in enumerate(foreign):
        spans[row] = tokens.start[bounds[sentence]], tokens.end[bounds[sentence + 1] - 1]
    return spans


@step
def _sentence_bounds(tokens: Tokens, spelling: Spelling) -> Ints:
    """What follows a quotation and a comma counts as a sentence: `"Thank you", rekao je`."""
    bounds, count = np.empty(len(tokens.start) + 1, np.int64), 0
    for token, before in enumerate(tokens.before):
        if before == Break.NONE and token > 1 and tokens.shape[token - 2] == Shape.MARK:
            marks = (
                spelling.letters[tokens.start[token - 2]],
                spelling.letters[tokens.start[token - 1]],
            )
            before = marks[0] in QUOTES and marks[1] == _COMMA
        bounds[count], count = token, count + (before != 0)
    bounds[count] = len(tokens.start)
    return bounds[: count + 1]


@inner
def _weigh_all(
    tokens: Tokens, spelling: Spelling, words: WordEvidence, bounds: Ints, gains: Floats
) -> bool:
    """Fill in sentence × language, and return whether any sentence seems foreign."""
    any_foreign = seems_foreign = False
    for sentence, row in enumerate(gains):
        first, stop = bounds[sentence], bounds[sentence + 1]
        # It takes two changes of language to read a sentence between foreign ones.
        enough = _SENTENCE_CHANGE * (1 + seems_foreign)
        if _has_native_letter(tokens, spelling, first, stop):
            row[:], seems_foreign = -2 * _SENTENCE_CHANGE, False
        else:
            seems_foreign = _weigh(tokens, spelling, words, first, stop, enough, row)
        any_foreign |= seems_foreign
    return any_foreign


@inner
def _has_native_letter(tokens: Tokens, spelling: Spelling, first: int, stop: int) -> bool:
    """A quick way to clear half of all sentences. Polish has `ć` too, but at a word's end."""
    for token in range(first, stop):
        if tokens.shape[token] == Shape.LOWER:
            for position in range(tokens.start[token], tokens.end[token] - 1):
                if spelling.letters[position] in _NATIVE_LETTERS:
                    return True
    return False


@inner
def _weigh(
    tokens: Tokens,
    spelling: Spelling,
    words: WordEvidence,
    first: int,
    stop: int,
    enough: float,
    gains: Floats,
) -> bool:
    """Add up a sentence's evidence for each foreign language, until there is `enough` against
    them all. Returns whether any has more for it than against."""
    opening, seems_foreign, all_capitals = True, False, _in_capitals(tokens, first, stop)
    for token in range(first, stop):
        shape, start, end = tokens.shape[token], tokens.start[token], tokens.end[token]
        if shape not in WORD_SHAPES or end - start == 1:
            continue
        row = find(words.rows, plain_key(spelling.bare, start, end))
        if row == MISSING:
            row = _OTHER_ALPHABET if in_other_alphabet(spelling.letters, start, end) else _UNLISTED
        ordinary = shape == Shape.LOWER or all_capitals or (opening and shape == Shape.CAPITAL)
        pro = np.float32((1 if ordinary else _NAME_WEIGHT) / SCALE)
        contra = np.float32(ordinary * _NATIVE_WEIGHT / SCALE)
        cost = np.float32(_SENTENCE_COST * opening)
        opening = undecided = seems_foreign = False
        for language in range(_LANGUAGES):
            evidence = np.float32(words.evidence[row, language])
            gains[language] += evidence * (pro if evidence > 0 else contra) - cost
            undecided |= gains[language] >= np.float32(-enough)
            seems_foreign |= gains[language] > 0
        if not undecided:
            break
    return seems_foreign


@inner
def _in_capitals(tokens: Tokens, first: int, stop: int) -> bool:
    for token in range(first, stop):
        one_letter = tokens.end[token] - tokens.start[token] == 1
        if tokens.shape[token] in (Shape.LOWER, Shape.CAPITAL) and not one_letter:
            return False
    return True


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
