"""Recognise people's names, and the mentions that are short for them."""

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.noun_phrases import Candidates, gather
from kljuc.croatian.roles import Role, TokenFeatures
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, empty_index, find, intern, mix
from kljuc.kernels.jit import inner, step
from kljuc.text.alphabet import VOWELS, plain_key
from kljuc.text.tokenizer import Shape, Spelling, Tokens


@inner
def is_personal(
    tokens: Tokens, morphology: Morphology, features: TokenFeatures, start: int, end: int
) -> bool:
    """Whether the span is shaped like a person's full name."""
    for token in range(start, end):
        if tokens.shape[token] != Shape.CAPITAL or (
            token > start and not features.continues_name[token]
        ):
            return False
    last = morphology.flags[end - 1]
    place = last & LexemeFlags.PLACE.value and not morphology.flags[start] & LexemeFlags.GIVEN.value
    return bool(2 <= end - start <= 4 and features.role[start] == Role.NOUN and not place)


@inner
def name_after_noun(morphology: Morphology, features: TokenFeatures, start: int, end: int) -> int:
    """Where the name begins in a span that ends with a common noun and a name, such as `otok
    Pašman` (the island of Pašman); or `MISSING`."""
    name = end - 1
    while name > start and features.continues_name[name]:
        name -= 1
    if name == start or not features.capital[name] or features.capital[name - 1]:
        return MISSING
    common = features.role[name - 1] == Role.NOUN and morphology.pos[name - 1] == Pos.NOUN
    return name if common else MISSING


@step
def join_surnames(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    features: TokenFeatures,
    candidates: Candidates,
) -> Candidates:
    """Give each surname or lone first name to the full name that was last mentioned with it."""
    written_keys = np.repeat(candidates.key, np.diff(candidates.bounds))
    keys = written_keys.copy()
    mention_at, personal = np.full(len(features.stem), MISSING), np.zeros(len(keys), np.bool_)
    for mention, start in enumerate(candidates.start):
        end = candidates.end[mention]
        personal[mention] = is_personal(tokens, morphology, features, start, end)
        named = features.capital[start] or morphology.flags[start] & LexemeFlags.SURNAME.value
        if personal[mention] or (
            end - start == 1 and tokens.shape[start] == Shape.CAPITAL and named
        ):
            mention_at[start] = mention
    mentions = mention_at[mention_at != MISSING]

    short_forms, owners = empty_index(4 * len(mentions)), np.empty(4 * len(mentions), np.int64)
    count = 0
    # Backwards first, so that a surname that comes before any full name gets the first one.
    for turn, mention in enumerate(np.concatenate((mentions[::-1], mentions))):
        start, end = candidates.start[mention], candidates.end[mention]
        owner = find(short_forms, _loose_key(tokens, spelling, morphology, start, end))
        if owner != MISSING and turn >= len(mentions):
            keys[mention] = owners[owner]
        for cut in range(start, end if personal[mention] else start):
            if cut > start or morphology.flags[start] & LexemeFlags.GIVEN.value:
                key = _loose_key(
                    tokens, spelling, morphology, cut, end if cut > start else start + 1
                )
                row = intern(short_forms, key, count)
                owners[row], count = keys[mention], max(count, row + 1)
    # Full names come first, so that a candidate's first mention spells it.
    order = np.concatenate(
        (np.flatnonzero(keys == written_keys), np.flatnonzero(keys != written_keys))
    )
    return gather(keys[order], candidates.start[order], candidates.end[order])


@inner
def _loose_key(
    tokens: Tokens, spelling: Spelling, morphology: Morphology, start: int, end: int
) -> int:
    """A key of a name that is the same even where the tagger guessed its lemma wrongly."""
    key = EMPTY_KEY
    for token in range(start, end):
        stem_end = max(tokens.end[token] - morphology.strip[token], tokens.start[token] + 1)
        if morphology.strip[token] == 0 and spelling.bare[stem_end - 1] in VOWELS:
            stem_end -= 1
        key = mix(key, plain_key(spelling.bare, tokens.start[token], stem_end))
    return key
