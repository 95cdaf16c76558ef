"""Candidates: the noun phrases of a text, with their inflected mentions gathered."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import OBLIQUE_CASES, Case, Gender, Pos
from kljuc.croatian.names.gazetteer import LONGEST_NAME
from kljuc.croatian.roles import CONTENT_ROLES, Role, TokenFeatures
from kljuc.croatian.tagged import Morphology
from kljuc.croatian.word_lists import lemma_index, read_words
from kljuc.kernels.hashing import EMPTY_KEY, contains, group, mix
from kljuc.kernels.jit import Ints, inner, kernel, step
from kljuc.text.lines import Break
from kljuc.text.tokenizer import Shape, Tokens

_MOST_WORDS = 4  # nouns and adjectives; a name may have more
MOST_TOKENS = LONGEST_NAME
_NUMBERED = lemma_index(read_words("numbered_nouns.txt"))


class Candidates(NamedTuple):
    """Phrases, numbered as they first appear, with their mentions as ranges of tokens."""

    key: Ints  # per candidate: the hash of its stems
    bounds: Ints  # each candidate's slice of the mentions, whose first one spells it in full
    start: Ints  # per mention
    end: Ints


@inner
def mentions_of(candidates: Candidates, candidate: int) -> range:
    """A candidate's rows of `start` and `end`; none for `MISSING`."""
    return range(candidates.bounds[candidate], candidates.bounds[candidate + 1])


@inner
def first_noun(role: Ints, start: int, end: int) -> int:
    """The first token of a span that can be a noun, or else its last."""
    while role[start] != Role.NOUN and start < end - 1:
        start += 1
    return start


@step
def find_candidates(tokens: Tokens, morphology: Morphology, features: TokenFeatures) -> Candidates:
    """Find the names, and the runs of adjectives and nouns that end in a noun and cut no name in
    two. Each run may have one preposition or conjunction."""
    role, size = features.role, len(features.role)
    spans = np.empty((3, size * MOST_TOKENS), np.int64)
    count = 0
    for start in range(size):
        names = features.name_lengths[start]
        in_run = role[start] in CONTENT_ROLES and not features.continues_name[start]
        key, content, links = EMPTY_KEY, 0, 0
        for last in range(start, min(start + MOST_TOKENS, size)):
            if in_run and not features.continues_name[last]:
                links, content = (
                    links + (role[last] == Role.LINK),
                    content + (role[last] != Role.LINK),
                )
                in_run = links <= 1 and content <= _MOST_WORDS
                in_run = in_run and (last == start or _extends(tokens, morphology, features, last))
            names >>= 1
            if not (in_run or names):
                break
            key = mix(key, features.stem[last])
            long_enough = last > start or tokens.end[last] - tokens.start[last] > 1
            ends_run = (
                role[last] in (Role.NOUN, Role.NUMBER) and not features.continues_name[last + 1]
            )
            if long_enough and (names & 1 or (in_run and ends_run)):
                spans[0, count], spans[1, count], spans[2, count] = key, start, last + 1
                count += 1
    return gather(spans[0, :count], spans[1, :count], spans[2, :count])


@inner
def _extends(tokens: Tokens, morphology: Morphology, features: TokenFeatures, token: int) -> bool:
    """Whether a token can follow the one before it in a noun phrase."""
    last, role = token - 1, features.role
    if tokens.before[token] != Break.NONE or role[token] == Role.NONE or role[last] == Role.NUMBER:
        return False
    if role[token] == Role.NUMBER:
        numbered = features.capital[last] or contains(_NUMBERED, morphology.lemma[last])
        return bool(numbered and role[last] == Role.NOUN)
    if role[last] == Role.ADJECTIVE and (
        morphology.pos[token] == Pos.ADP or features.person_end[token]
    ):
        return False
    if role[token] == Role.LINK:
        return True
    if morphology.pos[last] == Pos.CCONJ:
        common = not (features.capital[last - 1] or features.capital[token])
        return bool(common and morphology.case[last - 1] == morphology.case[token])
    if role[last] == Role.LINK:
        return True
    same_case = morphology.case[last] == morphology.case[token]
    if role[last] == Role.ADJECTIVE:
        return bool(same_case or not morphology.case[last] or not morphology.case[token])
    if (
        not same_case
        and features.capital[token]
        and morphology.case[last] in OBLIQUE_CASES
        and morphology.strip[last]
    ):
        # After an inflected noun, a name in another case starts a new phrase unless it is a
        # genitive: `ministar obrane | Sergej Šojgu`.
        return bool(morphology.case[token] == Case.GEN)
    attribute = morphology.strip[last] == 0 and (
        features.capital[last] or morphology.pos[last] == Pos.X
    )
    foreign = morphology.pos[token] == Pos.X or tokens.shape[token] != Shape.LOWER
    # An action may govern the instrumental: `gospodarenje otpadom` (waste management).
    means = morphology.case[token] == Case.INS and morphology.gender[last] in (
        Gender.FEM,
        Gender.NEUT,
    )
    # Two common nouns in the accusative are seldom one phrase.
    apposition = same_case and morphology.case[token] != Case.ACC
    return bool(morphology.case[token] == Case.GEN or apposition or means or attribute or foreign)


@kernel
def gather(keys: Ints, starts: Ints, ends: Ints) -> Candidates:
    """Make one candidate of the mentions that share a key, keeping their order."""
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
