"""Gather the mentions of one name: its cases, and a person's surname or first name alone."""

import numpy as np

from kljuc.croatian.grammar import Gender, Pos
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.names.roots import root
from kljuc.croatian.noun_phrases import Candidates, gather
from kljuc.croatian.roles import Role, TokenFeatures, is_name
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.hashing import (
    EMPTY_KEY,
    MISSING,
    build_index,
    empty_index,
    find,
    group,
    intern,
    mix,
)
from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.text.tokenizer import Spelling, Tokens

_KNOWN = LexemeFlags.PLACE | LexemeFlags.GIVEN | LexemeFlags.STANDARD


@inner
def is_personal(features: TokenFeatures, start: int, end: int) -> bool:
    """Whether the span is a person's full name."""
    return bool(features.person_end[start] == end > start + 1)


@inner
def name_after_noun(morphology: Morphology, features: TokenFeatures, start: int, end: int) -> int:
    """Where the name begins in a span that ends with a common noun and a name, such as `otok
    Pašman` (the island of Pašman); or `MISSING`."""
    name = start if is_name(features, start, end) else end - 1
    while name > start and features.continues_name[name]:
        name -= 1
    if name == start or not features.capital[name] or features.capital[name - 1]:
        return MISSING
    common = features.role[name - 1] == Role.NOUN and morphology.pos[name - 1] == Pos.NOUN
    return name if common else MISSING


@step
def join_names(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    features: TokenFeatures,
    candidates: Candidates,
) -> Candidates:
    starts, ends = candidates.start, candidates.end
    names = np.flatnonzero(features.name_lengths[starts] >> ends - starts & 1)
    names = names[np.argsort(starts[names], kind="mergesort")]
    keys = _join_cases(tokens, spelling, morphology, features, candidates, names)
    short = _join_short_forms(tokens, spelling, morphology, features, candidates, names, keys)
    # Full names come first, so that a candidate's first mention spells it.
    order = np.concatenate((np.flatnonzero(~short), np.flatnonzero(short)))
    return gather(keys[order], starts[order], ends[order])


@step
def _join_cases(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    features: TokenFeatures,
    candidates: Candidates,
    names: Ints,
) -> Ints:
    """Each mention's key, which a name's cases share even where the tagger has guessed different
    lemmas for them. `names` has the mentions that are names."""
    keys, roots = np.repeat(candidates.key, np.diff(candidates.bounds)), np.empty_like(names)
    for row, mention in enumerate(names):
        start, end = candidates.start[mention], candidates.end[mention]
        # A woman's surname does not decline, which tells `Ivana Horvat` from `Ivan Horvat`.
        woman = morphology.gender[start] == Gender.FEM and is_personal(features, start, end)
        woman = woman and not morphology.strip[end - 1]
        # Known words are told apart by their lemmas: `Niger` and `Nigerija` have one root.
        known = end - start == 1 and morphology.flags[start] & _KNOWN
        roots[row] = keys[mention] if known else mix(_root_key(tokens, spelling, start, end), woman)
    alike, firsts = group(roots)
    old_keys, new_keys = build_index(keys[names]), keys[names[firsts[alike]]]
    for mention in range(len(keys)):
        name = find(old_keys, keys[mention])
        keys[mention] = keys[mention] if name == MISSING else new_keys[name]
    return keys


@step
def _join_short_forms(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    features: TokenFeatures,
    candidates: Candidates,
    names: Ints,
    keys: Ints,
) -> Bools:
    """Give each surname or lone first name the key of the full name that was last mentioned with
    it. Returns which mentions those are."""
    room = 2 * (candidates.end[names] - candidates.start[names]).sum()
    short_forms, owners = empty_index(room), np.empty(room, np.int64)
    count, short = 0, np.zeros(len(keys), np.bool_)
    # Backwards first, so that a surname that comes before any full name gets the first one.
    for turn, mention in enumerate(np.concatenate((names[::-1], names))):
        start, end = candidates.start[mention], candidates.end[mention]
        owner = find(short_forms, _root_key(tokens, spelling, start, end))
        place = morphology.flags[start] & LexemeFlags.PLACE.value and not features.person_end[start]
        if owner != MISSING and turn >= len(names) and not place:
            keys[mention], short[mention] = owners[owner], True
        for cut in range(start, end if is_personal(features, start, end) else start):
            key = _root_key(tokens, spelling, cut, end if cut > start else start + 1)
            row = intern(short_forms, key, count)
            owners[row], count = keys[mention], max(count, row + 1)
    return short


@inner
def _root_key(tokens: Tokens, spelling: Spelling, start: int, end: int) -> int:
    key = EMPTY_KEY
    for token in range(start, end):
        key = mix(key, root(tokens, spelling, token))
    return key
