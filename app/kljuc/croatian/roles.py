"""The part that each token can play in a phrase, and which tokens make one name."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import NOMINALS, Pos
from kljuc.croatian.institutions import AND, join_institutions
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.stems import is_adjective, stems
from kljuc.croatian.tagged import Morphology, agree
from kljuc.croatian.word_lists import lemma_index, read_words
from kljuc.kernels.hashing import contains, group, mix
from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.text.alphabet import in_other_alphabet
from kljuc.text.lines import Break
from kljuc.text.tokenizer import ACRONYMS, CAPITALISED, WORD_SHAPES, Shape, Spelling, Tokens


class Role(IntEnum):
    """What a token can be in a noun phrase."""

    NONE = 0
    NOUN = 1
    ADJECTIVE = 2
    LINK = 3  # a preposition or `i`, inside a phrase only
    NUMBER = 4  # after a name only: `Formula 1`


CONTENT_ROLES = (Role.NOUN, Role.ADJECTIVE)

_ENGLISH_LINKS = lemma_index(read_words("english_links.txt"))
_ENGLISH_STOP_WORDS = lemma_index(read_words("english_stop_words.txt"))


class TokenFeatures(NamedTuple):
    """What noun phrases are built from, with one entry per token."""

    stem: Ints  # see `stems.stems`
    role: Ints
    capital: Bools  # it has a name's capital, and not just a sentence's
    continues_name: Bools  # it and the token before it are one name; has one more entry, false


@step
def token_features(tokens: Tokens, spelling: Spelling, morphology: Morphology) -> TokenFeatures:
    stem = stems(tokens, spelling, morphology)
    role = _roles(tokens, spelling, morphology)
    capital = _capitals(tokens, morphology, role)
    continues_name = _name_continuations(tokens, morphology, role, capital)
    _split_adjacent_names(morphology, stem, capital, continues_name)
    join_institutions(tokens, morphology, capital, continues_name)
    return TokenFeatures(stem, role, capital, continues_name)


@step
def _roles(tokens: Tokens, spelling: Spelling, morphology: Morphology) -> Ints:
    role = np.zeros(len(morphology.pos), np.uint8)
    for token, pos in enumerate(morphology.pos):
        shape, start = tokens.shape[token], tokens.start[token]
        length = tokens.end[token] - start
        lemma, word = morphology.lemma[token], shape != Shape.UPPER
        if shape == Shape.NUMBER and length <= 4:
            role[token] = Role.NUMBER.value
        elif shape not in WORD_SHAPES or in_other_alphabet(spelling.letters, start, start + 1):
            continue
        elif pos == Pos.ADP or lemma == AND or (word and contains(_ENGLISH_LINKS, lemma)):
            role[token] = Role.LINK.value
        elif word and contains(_ENGLISH_STOP_WORDS, lemma):
            continue
        elif word and is_adjective(tokens, spelling, morphology, token):
            role[token] = Role.ADJECTIVE.value
        elif pos in NOMINALS or pos == Pos.X or shape in ACRONYMS:
            letter = length == 1 and shape == Shape.LOWER
            role[token] = Role.NONE.value if letter else Role.NOUN.value
    return role


@step
def _capitals(tokens: Tokens, morphology: Morphology, role: Ints) -> Bools:
    capital = np.zeros(len(role), np.bool_)
    initial = True
    for token, shape in enumerate(tokens.shape):
        initial |= tokens.before[token] != Break.NONE
        if shape in CAPITALISED and role[token] in CONTENT_ROLES:
            named = morphology.pos[token] == Pos.PROPN or morphology.pos[token] == Pos.X
            capital[token] = named or not initial or shape != Shape.CAPITAL
        initial &= shape == Shape.MARK
    return capital


@step
def _name_continuations(
    tokens: Tokens, morphology: Morphology, role: Ints, capital: Bools
) -> Bools:
    continues_name = np.zeros(len(role) + 1, np.bool_)
    for token in range(1, len(role)):
        last = token - 1
        if tokens.before[token] != Break.NONE or role[token] not in CONTENT_ROLES:
            continue
        if role[last] == Role.ADJECTIVE:
            # A capitalised adjective opens a name, as in `Hrvatska narodna banka`, unless it is a
            # person's possessive, as in `Putinova vojska` (Putin's army).
            owner = morphology.flags[last] & LexemeFlags.STANDARD.value == 0 and not capital[token]
            opens = (
                tokens.shape[last] == Shape.CAPITAL
                and morphology.flags[last] & LexemeFlags.STANDARD.value
            )
            named = (
                continues_name[last]
                or (capital[last] and not owner)
                or (opens != 0 and capital[token])
            )
            continues_name[token] = named and agree(morphology, last, token)
        elif capital[last] and capital[token]:
            continues_name[token] = _same_name(
                tokens, morphology, last, token, continues_name[last]
            )
    return continues_name


@inner
def _same_name(tokens: Tokens, morphology: Morphology, last: int, token: int, inside: bool) -> bool:
    """Whether two capitalised tokens in a row are one name. `Rusije` and `Vladimir` are not, in
    `predsjednik Rusije Vladimir Putin` (the president of Russia, Vladimir Putin)."""
    if tokens.shape[last] != Shape.CAPITAL or tokens.shape[token] != Shape.CAPITAL:
        return False
    if morphology.pos[last] == Pos.NOUN or morphology.pos[token] == Pos.ADJ:
        return False
    if morphology.flags[last] & LexemeFlags.GIVEN.value:
        return True
    if morphology.flags[token] & LexemeFlags.GIVEN.value and (inside or morphology.strip[last] > 0):
        return False
    if inside and morphology.flags[token] & LexemeFlags.PLACE.value and morphology.strip[token] > 0:
        return False
    if (
        morphology.flags[last] & LexemeFlags.PLACE.value
        and not morphology.flags[last] & LexemeFlags.ENGLISH.value
    ):
        return False
    return bool(morphology.strip[last] == 0 or morphology.case[last] == morphology.case[token])


@step
def _split_adjacent_names(
    morphology: Morphology, stem: Ints, capital: Bools, continues_name: Bools
) -> None:
    """Part two names that stand side by side only once, and each by itself elsewhere."""
    named = np.flatnonzero(capital | continues_name[:-1] | continues_name[1:])
    names, _ = group(stem[named])
    pairs, _ = group(np.array([mix(stem[token - 1], stem[token]) for token in named]))
    together, ends_name, opens_name = np.zeros((3, len(named)), np.int64)
    for at, token in enumerate(named):
        together[pairs[at]] += continues_name[token]
        ends_name[names[at]] += capital[token] and not continues_name[token + 1]
        opens_name[names[at]] += capital[token] and not continues_name[token]
    for at, token in enumerate(named):
        last = token - 1
        nouns = (
            morphology.pos[last] != Pos.ADJ and not morphology.flags[last] & LexemeFlags.GIVEN.value
        )
        if (
            continues_name[token]
            and nouns
            and together[pairs[at]] == 1
            and ends_name[names[at - 1]]
        ):
            known = morphology.flags[token] & (LexemeFlags.PLACE.value | LexemeFlags.GIVEN.value)
            continues_name[token] = not (opens_name[names[at]] or known or morphology.strip[token])
