"""Candidates: the noun phrases of a text, with their inflected mentions gathered."""

from typing import NamedTuple

import numpy as np

from kljuc.arrays.hashing import EMPTY_KEY, group, mix
from kljuc.arrays.kernel import Bools, Ints, inner, kernel, step
from kljuc.keyphrases.roles import Role
from kljuc.language.grammar import Case, Pos
from kljuc.language.lexicon import Kind
from kljuc.language.lines import Break
from kljuc.language.tagged import Words, agree
from kljuc.language.tokens import Shape, Tokens

_MOST_WORDS = 4  # nouns and adjectives; a name may have more
MOST_TOKENS = 9


class Parts(NamedTuple):
    """One entry per token; see `stems.stems` and `roles.roles`."""

    stem: Ints
    role: Ints
    capital: Bools
    glued: Bools


class Candidates(NamedTuple):
    """Candidates are numbered as they first appear, and own a slice of `start` and `end`."""

    key: Ints
    bounds: Ints
    start: Ints
    end: Ints


@inner
def mentions_of(found: Candidates, candidate: int) -> range:
    """Rows of `start` and `end`; none for `MISSING`."""
    return range(found.bounds[candidate], found.bounds[candidate + 1])


@step
def find_candidates(tokens: Tokens, words: Words, parts: Parts) -> Candidates:
    """Runs of adjectives and nouns that end in a noun and cut no name, with one link at most."""
    role, size = parts.role, len(parts.role)
    spans = np.empty((3, size * MOST_TOKENS), np.int64)
    count = 0
    for start in range(size):
        if parts.glued[start] or not Role.NOUN <= role[start] <= Role.ADJECTIVE:
            continue
        key, content, links = EMPTY_KEY, 0, 0
        for last in range(start, min(start + MOST_TOKENS, size)):
            if last > start and not _extends(tokens, words, parts, last):
                break
            links += role[last] == Role.LINK and not parts.glued[last]
            content += role[last] != Role.LINK and not parts.glued[last]
            if links > 1 or content > _MOST_WORDS:
                break
            key = mix(key, parts.stem[last])
            long_enough = last > start or tokens.end[last] - tokens.start[last] > 1
            if long_enough and _may_end(tokens, words, parts, last):
                spans[0, count], spans[1, count], spans[2, count] = key, start, last + 1
                count += 1
    return gather(spans[0, :count], spans[1, :count], spans[2, :count])


@inner
def _may_end(tokens: Tokens, words: Words, parts: Parts, last: int) -> bool:
    after = last + 1
    if parts.role[last] not in (Role.NOUN, Role.NUMBER) or parts.glued[after]:
        return False
    if after == len(parts.role) or tokens.before[after] != Break.NONE:
        return True
    # `Republike` is nothing without its `Hrvatske`.
    classifies = parts.capital[last] and words.kinds[last] & Kind.FEM.value and parts.capital[after]
    classifies = classifies and not words.kinds[last] & (Kind.PLACE.value | Kind.GIVEN.value)
    return not (classifies and words.strip[last] and agree(words, last, after))


@inner
def _extends(tokens: Tokens, words: Words, parts: Parts, token: int) -> bool:
    """Whether a token can follow the one before it in a noun phrase."""
    last, role = token - 1, parts.role
    if tokens.before[token] != Break.NONE or role[token] == Role.NONE or role[last] == Role.NUMBER:
        return False
    if role[token] == Role.NUMBER:
        return bool(parts.capital[last] and role[last] == Role.NOUN)
    if role[last] == Role.ADJECTIVE and words.pos[token] == Pos.ADP:
        return False
    if parts.glued[token] or role[token] == Role.LINK:
        return True
    if words.pos[last] == Pos.CCONJ:
        common = not (parts.capital[last - 1] or parts.capital[token])
        return bool(common and words.case[last - 1] == words.case[token])
    if role[last] == Role.LINK:
        return True
    same_case = words.case[last] == words.case[token]
    if role[last] == Role.ADJECTIVE:
        return bool(same_case or not words.case[last] or not words.case[token])
    if not same_case and parts.capital[token] and words.case[last] > Case.NOM and words.strip[last]:
        return bool(words.case[token] == Case.GEN)  # not `obrane Sergej Šojgu`
    attribute = words.strip[last] == 0 and (parts.capital[last] or words.pos[last] == Pos.X)
    foreign = words.pos[token] == Pos.X or tokens.shape[token] != Shape.LOWER
    return bool(words.case[token] == Case.GEN or same_case or attribute or foreign)


@kernel
def gather(keys: Ints, starts: Ints, ends: Ints) -> Candidates:
    """Mentions with one key become one candidate, and keep their order."""
    numbers, firsts = group(keys)
    bounds = np.zeros(len(firsts) + 1, np.int64)
    for number in numbers:
        bounds[number + 1] += 1
    bounds = np.cumsum(bounds)
    free = bounds.copy()
    start, end = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    for mention, number in enumerate(numbers):
        start[free[number]], end[free[number]] = starts[mention], ends[mention]
        free[number] += 1
    return Candidates(keys[firsts], bounds, start, end)
