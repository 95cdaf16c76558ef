"""Mentions that are short for a longer name: a surname, a first name or an acronym."""

import numpy as np

from kljuc.arrays.hashing import EMPTY_KEY, MISSING, empty_index, extend, find, intern, mix
from kljuc.arrays.kernel import Ints, inner, kernel, step
from kljuc.keyphrases.candidates import Candidates, Parts, gather, mentions_of
from kljuc.keyphrases.roles import Role
from kljuc.language.alphabet import VOWELS, Char, plain_key
from kljuc.language.grammar import Pos
from kljuc.language.lexicon import Kind
from kljuc.language.tagged import Words
from kljuc.language.tokens import ACRONYMS, Shape, Spelling, Tokens

_OPEN, _CLOSE = map(ord, "()")


@inner
def is_personal(tokens: Tokens, words: Words, parts: Parts, start: int, end: int) -> bool:
    """Whether the span is shaped like a person's full name."""
    for token in range(start, end):
        if tokens.shape[token] != Shape.CAPITAL or (token > start and not parts.glued[token]):
            return False
    last = words.kinds[end - 1]
    place = last & Kind.PLACE.value and not words.kinds[start] & Kind.GIVEN.value
    return bool(2 <= end - start <= 4 and parts.role[start] == Role.NOUN and not place)


@step
def join_surnames(
    tokens: Tokens, spelling: Spelling, words: Words, parts: Parts, found: Candidates
) -> Candidates:
    """Give each surname or lone first name to the full name that was last mentioned with it."""
    own_keys = np.repeat(found.key, np.diff(found.bounds))
    keys = own_keys.copy()
    mention_at, personal = np.full(len(parts.stem), MISSING), np.zeros(len(keys), np.bool_)
    for mention, start in enumerate(found.start):
        end = found.end[mention]
        personal[mention] = is_personal(tokens, words, parts, start, end)
        named = parts.capital[start] or words.kinds[start] & Kind.SURNAME.value
        if personal[mention] or (
            end - start == 1 and tokens.shape[start] == Shape.CAPITAL and named
        ):
            mention_at[start] = mention
    mentions = mention_at[mention_at != MISSING]

    short_forms, owners = empty_index(4 * len(mentions)), np.empty(4 * len(mentions), np.int64)
    count = 0
    # Backwards first, so that a surname that comes before any full name gets the first one.
    for turn, mention in enumerate(np.concatenate((mentions[::-1], mentions))):
        start, end = found.start[mention], found.end[mention]
        owner = find(short_forms, _loose_key(tokens, spelling, words, start, end))
        if owner != MISSING and turn >= len(mentions):
            keys[mention] = owners[owner]
        for cut in range(start, end if personal[mention] else start):
            if cut > start or words.kinds[start] & Kind.GIVEN.value:
                key = _loose_key(tokens, spelling, words, cut, end if cut > start else start + 1)
                row = intern(short_forms, key, count)
                owners[row], count = keys[mention], max(count, row + 1)
    # Full names come first, so that a candidate's first mention spells it.
    order = np.concatenate((np.flatnonzero(keys == own_keys), np.flatnonzero(keys != own_keys)))
    return gather(keys[order], found.start[order], found.end[order])


@inner
def _loose_key(tokens: Tokens, spelling: Spelling, words: Words, start: int, end: int) -> int:
    """A key that survives a wrong guess at a name's lemma."""
    key = EMPTY_KEY
    for token in range(start, end):
        stem_end = max(tokens.end[token] - words.strip[token], tokens.start[token] + 1)
        if words.strip[token] == 0 and spelling.bare[stem_end - 1] in VOWELS:
            stem_end -= 1
        key = mix(key, plain_key(spelling.bare, tokens.start[token], stem_end))
    return key


@kernel
def pair_acronyms(
    tokens: Tokens, spelling: Spelling, words: Words, parts: Parts, found: Candidates
) -> Ints:
    """For each candidate, its acronym or what it is the acronym of, or `MISSING`."""
    acronyms = empty_index(len(found.key))
    acronym_at = np.full(len(parts.stem) + 2, MISSING)
    for candidate in range(len(found.key)):
        first = found.bounds[candidate]
        token = found.start[first]
        if found.end[first] - token == 1 and tokens.shape[token] in ACRONYMS:
            end = tokens.start[token]
            while end < tokens.end[token] and spelling.chars[end] <= Char.UPPER:
                end += 1
            intern(acronyms, extend(EMPTY_KEY, spelling.bare, tokens.start[token], end), candidate)
            acronym_at[found.start[first : found.bounds[candidate + 1]]] = candidate

    partner, support = np.full(len(found.key), MISSING), np.zeros(len(found.key), np.int64)
    for candidate in range(len(found.key)):
        for mention in mentions_of(found, candidate):
            start, end = found.start[mention], found.end[mention]
            if end - start < 2 or parts.role[end - 1] == Role.NUMBER:
                continue
            acronym = _by_initials(tokens, spelling, parts, acronyms, start, end)
            bracketed = _in_brackets(tokens, spelling, end, acronym_at)
            named = tokens.shape[start] == Shape.CAPITAL and words.pos[start] != Pos.PROPN
            if bracketed != MISSING and (acronym == bracketed or named):
                acronym, strength = bracketed, 10 + 10 * (acronym == bracketed) + end - start
            else:
                strength = (
                    (parts.capital[start] and named)
                    + (end - start > 2)
                    + (tokens.shape[start] == Shape.CAPITAL) * 2
                    - 1
                )
            if acronym != MISSING and strength > support[acronym] and partner[candidate] < 0:
                if partner[acronym] != MISSING:
                    partner[partner[acronym]] = MISSING
                partner[acronym], partner[candidate] = candidate, acronym
                support[acronym] = strength
    return partner


@inner
def _by_initials(
    tokens: Tokens, spelling: Spelling, parts: Parts, acronyms: Ints, start: int, end: int
) -> int:
    with_links = without_links = EMPTY_KEY
    for token in range(start, end):
        if tokens.shape[token] == Shape.UPPER:
            return MISSING
        with_links = mix(with_links, spelling.bare[tokens.start[token]])
        if parts.role[token] != Role.LINK:
            without_links = mix(without_links, spelling.bare[tokens.start[token]])
    return max(find(acronyms, with_links), find(acronyms, without_links))


@inner
def _in_brackets(tokens: Tokens, spelling: Spelling, token: int, acronym_at: Ints) -> int:
    if token + 2 >= len(tokens.start):
        return MISSING
    opened = spelling.letters[tokens.start[token]] == _OPEN
    closed = spelling.letters[tokens.start[token + 2]] == _CLOSE
    return int(acronym_at[token + 1]) if opened and closed else MISSING
