"""The part that each token can play in a phrase, and which tokens make one name."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import NOMINALS, Pos
from kljuc.croatian.item_marks import follows_item_mark
from kljuc.croatian.lexicon import COMMON_NOUN, LexemeFlags
from kljuc.croatian.names.finder import Names
from kljuc.croatian.names.gazetteer import Hint
from kljuc.croatian.stems import is_adjective, stems
from kljuc.croatian.tagged import Morphology
from kljuc.croatian.word_lists import lemma_index, read_words
from kljuc.kernels.hashing import contains
from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.text.alphabet import in_other_alphabet, plain_keys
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

_POSSIBLE, _PROBABLE, _LIKELY = 0.12, 0.35, 0.5  # probabilities of a name
_E, _N, _T = map(ord, "ent")
_AND = plain_keys(["i"]).item()
_ENGLISH_LINKS = lemma_index(read_words("english_links.txt"))
_ENGLISH_STOP_WORDS = lemma_index(read_words("english_stop_words.txt"))


class TokenFeatures(NamedTuple):
    """What noun phrases are built from, with one entry per token."""

    stem: Ints  # see `stems.stems`
    role: Ints
    capital: Bools  # it has a name's capital, and not just a sentence's
    continues_name: Bools  # it and the token before it are one name; has one more entry, false
    name_lengths: Ints  # a bit for the length of each name that may start here
    name_end: Ints  # where a probable name ends, if one starts here
    person_end: Ints  # the same, if it is a person's


@step
def token_features(
    tokens: Tokens, spelling: Spelling, morphology: Morphology, names: Names
) -> TokenFeatures:
    role, size = _roles(tokens, spelling, morphology), len(tokens.start)
    inside, opens = np.zeros((2, size + 1), np.float32)
    name_lengths, name_end, person_end = np.zeros((3, size), np.int32)
    for name, start in enumerate(names.start):
        end, probability = names.end[name], names.probability[name].sum()
        opens[start] += probability
        inside[start + 1 : end] += probability
        name_lengths[start] |= (probability > _POSSIBLE) << (end - start)
        if probability > _PROBABLE:
            name_end[start] = end
        if names.probability[name, Hint.PERSON.value] > _LIKELY:
            person_end[start] = end
    for token in range(size):
        named = opens[token] + inside[token] > _LIKELY and tokens.shape[token] in CAPITALISED
        if named and role[token] == Role.NONE:
            role[token] = Role.NOUN.value
    capital = _capitals(tokens, spelling, morphology, role) | (opens[:size] > _LIKELY)
    stem = stems(tokens, spelling, morphology)
    return TokenFeatures(stem, role, capital, inside > _LIKELY, name_lengths, name_end, person_end)


@inner
def is_name(features: TokenFeatures, start: int, end: int) -> bool:
    """Whether the span may be a whole name."""
    return bool(features.name_lengths[start] >> min(end - start, 30) & 1)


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
        elif pos == Pos.ADP or lemma == _AND or (word and contains(_ENGLISH_LINKS, lemma)):
            role[token] = Role.LINK.value
        elif word and contains(_ENGLISH_STOP_WORDS, lemma):
            continue
        elif word and is_adjective(tokens, spelling, morphology, token):
            # A participle with no ending is a predicate: `Uhićen ministar` (Minister arrested).
            last = tokens.end[token] - 1
            verbal = (
                morphology.flags[token] & LexemeFlags.VERB.value or spelling.bare[last - 1] == _E
            )
            role[token] = (
                Role.NONE.value
                if verbal and spelling.bare[last] in (_N, _T)
                else Role.ADJECTIVE.value
            )
        elif pos in NOMINALS or pos == Pos.X or shape in ACRONYMS:
            letter = length == 1 and shape == Shape.LOWER
            role[token] = Role.NONE.value if letter else Role.NOUN.value
    return role


@step
def _capitals(tokens: Tokens, spelling: Spelling, morphology: Morphology, role: Ints) -> Bools:
    capital = np.zeros(len(role), np.bool_)
    initial = True
    for token, shape in enumerate(tokens.shape):
        initial |= tokens.before[token] != Break.NONE
        if shape in CAPITALISED and role[token] in CONTENT_ROLES:
            initial |= follows_item_mark(tokens, spelling, token)
            named = morphology.pos[token] == Pos.PROPN or morphology.pos[token] == Pos.X
            named = named and not morphology.flags[token] & COMMON_NOUN
            capital[token] = named or not initial or shape != Shape.CAPITAL
        initial &= shape == Shape.MARK
    return capital
