"""Pair each acronym in a text with the phrase that it stands for."""

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.noun_phrases import Candidates, mentions_of
from kljuc.croatian.roles import Role, TokenFeatures
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, empty_index, extend, find, intern, mix
from kljuc.kernels.jit import Ints, inner, kernel
from kljuc.text.alphabet import LETTERS
from kljuc.text.tokenizer import ACRONYMS, Shape, Spelling, Tokens

_OPEN, _CLOSE = map(ord, "()")


@kernel
def pair_acronyms(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    features: TokenFeatures,
    candidates: Candidates,
) -> Ints:
    """For each candidate, its acronym or what it is the acronym of, or `MISSING`."""
    acronyms = empty_index(len(candidates.key))
    acronym_at = np.full(len(features.stem) + 2, MISSING)
    for candidate in range(len(candidates.key)):
        first = candidates.bounds[candidate]
        token = candidates.start[first]
        if candidates.end[first] - token == 1 and tokens.shape[token] in ACRONYMS:
            end = tokens.start[token]
            while end < tokens.end[token] and spelling.chars[end] in LETTERS:
                end += 1
            intern(acronyms, extend(EMPTY_KEY, spelling.bare, tokens.start[token], end), candidate)
            acronym_at[candidates.start[first : candidates.bounds[candidate + 1]]] = candidate

    acronym_pair, support = (
        np.full(len(candidates.key), MISSING),
        np.zeros(len(candidates.key), np.int64),
    )
    for candidate in range(len(candidates.key)):
        for mention in mentions_of(candidates, candidate):
            start, end = candidates.start[mention], candidates.end[mention]
            if end - start < 2 or features.role[end - 1] == Role.NUMBER:
                continue
            acronym = _by_initials(tokens, spelling, features, acronyms, start, end)
            bracketed = _in_brackets(tokens, spelling, end, acronym_at)
            named = tokens.shape[start] == Shape.CAPITAL and morphology.pos[start] != Pos.PROPN
            if bracketed != MISSING and (acronym == bracketed or named):
                acronym, strength = bracketed, 10 + 10 * (acronym == bracketed) + end - start
            else:
                strength = (
                    (features.capital[start] and named)
                    + (end - start > 2)
                    + (tokens.shape[start] == Shape.CAPITAL) * 2
                    - 1
                )
            if acronym != MISSING and strength > support[acronym] and acronym_pair[candidate] < 0:
                if acronym_pair[acronym] != MISSING:
                    acronym_pair[acronym_pair[acronym]] = MISSING
                acronym_pair[acronym], acronym_pair[candidate] = candidate, acronym
                support[acronym] = strength
    return acronym_pair


@inner
def _by_initials(
    tokens: Tokens,
    spelling: Spelling,
    features: TokenFeatures,
    acronyms: Ints,
    start: int,
    end: int,
) -> int:
    with_links = without_links = EMPTY_KEY
    for token in range(start, end):
        if tokens.shape[token] == Shape.UPPER:
            return MISSING
        with_links = mix(with_links, spelling.bare[tokens.start[token]])
        if features.role[token] != Role.LINK:
            without_links = mix(without_links, spelling.bare[tokens.start[token]])
    return max(find(acronyms, with_links), find(acronyms, without_links))


@inner
def _in_brackets(tokens: Tokens, spelling: Spelling, token: int, acronym_at: Ints) -> int:
    if token + 2 >= len(tokens.start):
        return MISSING
    opened = spelling.letters[tokens.start[token]] == _OPEN
    closed = spelling.letters[tokens.start[token + 2]] == _CLOSE
    return int(acronym_at[token + 1]) if opened and closed else MISSING
