"""Tell a phrase that adds nothing to a list from one that is another thing."""

import numpy as np

from kljuc.arrays.hashing import EMPTY_KEY, empty_index, extend, intern, mix
from kljuc.arrays.kernel import Ints, inner, step
from kljuc.keyphrases.candidates import MOST_TOKENS, Candidates, Parts, mentions_of
from kljuc.keyphrases.roles import Role
from kljuc.language.endings import Text, is_bare
from kljuc.language.grammar import Case, Pos
from kljuc.language.nominative import KEPT, head_of, plan_changes
from kljuc.language.tagged import Words


@step
def without_repeats(
    text: Text, parts: Parts, found: Candidates, partner: Ints, order: Ints, limit: int
) -> Ints:
    """The first `limit` of `order` that add something to those before them.

    Refuses a phrase that occurs only within or across listed ones (`unija`), one that only joins
    them, and one that names what is listed (`premijer Plenković`). But `nafta` and `cijena nafte`
    are two things.
    """
    lengths = np.zeros(len(parts.stem), np.int16)  # a bit for each listed mention that starts here
    listed, cores = np.empty(limit, np.int64), empty_index(limit)
    changes, count = np.empty(MOST_TOKENS, np.int64), 0
    for candidate in order:
        if count == limit:
            break
        adds = False
        for mention in mentions_of(found, candidate):
            start, end = found.start[mention], found.end[mention]
            adds = adds or not _covered(text[2], parts, lengths, start, end)
        if adds and intern(cores, _core(text, parts, found, candidate, changes), count) == count:
            listed[count], count = candidate, count + 1
            for own in (candidate, partner[candidate]):
                for mention in mentions_of(found, own):
                    lengths[found.start[mention]] |= 1 << found.end[mention] - found.start[mention]
    return listed[:count]


@inner
def _covered(words: Words, parts: Parts, lengths: Ints, start: int, end: int) -> bool:
    named, held = parts.capital[start] and words.pos[start] == Pos.PROPN, 0
    for other_start in range(max(start - MOST_TOKENS, 0), end):
        overlaps = False
        for length in range(1, MOST_TOKENS + 1 if lengths[other_start] else 0):
            other_end = other_start + length
            if lengths[other_start] >> length & 1 and other_end > start:
                holds = start <= other_start and other_end <= end
                inside = other_start <= start and end <= other_end
                if holds == inside or (inside and not named):
                    return True
                overlaps = True
        held += overlaps
    return held > 1 and end - start > 3


@inner
def _core(text: Text, parts: Parts, found: Candidates, candidate: int, changes: Ints) -> int:
    """The key of the name alone, if the rest only says what it is: `otok Pašman`. A name that
    keeps its case, as in `kupnja Ine`, has another key than the name itself."""
    words, first = text[2], found.bounds[candidate]
    start, end = found.start[first], found.end[first]
    name = end - 1
    while name > start and parts.glued[name]:
        name -= 1
    apposed = (
        name > start
        and parts.capital[name]
        and parts.role[name - 1] == Role.NOUN
        and words.pos[name - 1] == Pos.NOUN
        and not parts.capital[name - 1]
    )
    if not apposed:
        return int(found.key[candidate])
    plan_changes(text, start, end, head_of(text, start, end), False, changes)
    key = extend(EMPTY_KEY, parts.stem, name, end)
    inflected = changes[name - start] == KEPT and not is_bare(text, name)
    return mix(key, words.case[name]) if inflected and words.case[name] != Case.NOM else key
