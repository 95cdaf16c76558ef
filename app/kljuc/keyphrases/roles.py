"""The part that each token can play in a phrase, and which tokens make one name."""

from enum import IntEnum

import numpy as np

from kljuc.arrays.hashing import MISSING, find, group, mix, word_index, word_keys
from kljuc.arrays.kernel import Bools, Ints, inner, step
from kljuc.keyphrases.institutions import join_institutions
from kljuc.language.grammar import Pos
from kljuc.language.lexicon import Kind
from kljuc.language.lines import Break
from kljuc.language.stems import is_adjective
from kljuc.language.tagged import Words, agree
from kljuc.language.tokens import ACRONYMS, Shape, Spelling, Tokens


class Role(IntEnum):
    NONE = 0
    NOUN = 1
    ADJECTIVE = 2
    LINK = 3  # a preposition or `i`, inside a phrase only
    NUMBER = 4  # after a name only: `Formula 1`


_ENGLISH_LINKS = word_index("of and for the in".split())
_ENGLISH_FILLERS = word_index(
    "is are was were be been has have had with that this it its by as at or an not from".split()
)
_GREEK, _LATIN_AGAIN = 0x370, 0x1E00  # other alphabets lie between
_AND = int(word_keys(["i"])[0])


@step
def roles(
    tokens: Tokens, spelling: Spelling, words: Words, stems: Ints
) -> tuple[Ints, Bools, Bools]:
    """Per token: its `Role`, whether it has a name's capital, and whether it continues a name."""
    role = _roles(tokens, spelling, words)
    capital = _capitals(tokens, words, role)
    glued = _continues_name(tokens, words, role, capital)
    _part_neighbours(words, stems, capital, glued)
    join_institutions(tokens, words, capital, glued)
    return role, capital, glued


@step
def _roles(tokens: Tokens, spelling: Spelling, words: Words) -> Ints:
    role = np.zeros(len(words.pos), np.uint8)
    for token, pos in enumerate(words.pos):
        shape, length = tokens.shape[token], tokens.end[token] - tokens.start[token]
        lemma, word = words.lemma[token], shape != Shape.UPPER
        if shape == Shape.NUMBER and length <= 4:
            role[token] = Role.NUMBER.value
        elif (
            shape >= Shape.NUMBER or _GREEK <= spelling.letters[tokens.start[token]] < _LATIN_AGAIN
        ):
            continue
        elif pos == Pos.ADP or lemma == _AND or (word and find(_ENGLISH_LINKS, lemma) != MISSING):
            role[token] = Role.LINK.value
        elif word and find(_ENGLISH_FILLERS, lemma) != MISSING:
            continue
        elif word and is_adjective(tokens, spelling, words, token):
            role[token] = Role.ADJECTIVE.value
        elif pos <= Pos.ADJ or pos == Pos.X or shape in ACRONYMS:
            letter = length == 1 and shape == Shape.LOWER
            role[token] = Role.NONE.value if letter else Role.NOUN.value
    return role


@step
def _capitals(tokens: Tokens, words: Words, role: Ints) -> Bools:
    capital = np.zeros(len(role), np.bool_)
    initial = True
    for token, shape in enumerate(tokens.shape):
        initial |= tokens.before[token] != Break.NONE
        if Shape.CAPITAL <= shape <= Shape.MIXED and Role.NOUN <= role[token] <= Role.ADJECTIVE:
            named = words.pos[token] == Pos.PROPN or words.pos[token] == Pos.X
            capital[token] = named or not initial or shape != Shape.CAPITAL
        initial &= shape == Shape.MARK
    return capital


@step
def _continues_name(tokens: Tokens, words: Words, role: Ints, capital: Bools) -> Bools:
    """Has one more entry than there are tokens."""
    glued = np.zeros(len(role) + 1, np.bool_)
    for token in range(1, len(role)):
        last = token - 1
        if tokens.before[token] != Break.NONE or not Role.NOUN <= role[token] <= Role.ADJECTIVE:
            continue
        if role[last] == Role.ADJECTIVE:
            # `Hrvatska narodna banka`, but not `Putinova vojska`, whose capital is the owner's.
            owner = words.kinds[last] & Kind.STANDARD.value == 0 and not capital[token]
            opens = tokens.shape[last] == Shape.CAPITAL and words.kinds[last] & Kind.STANDARD.value
            named = glued[last] or (capital[last] and not owner) or (opens != 0 and capital[token])
            glued[token] = named and agree(words, last, token)
        elif capital[last] and capital[token]:
            glued[token] = _same_name(tokens, words, last, token, glued[last])
    return glued


@inner
def _same_name(tokens: Tokens, words: Words, last: int, token: int, inside: bool) -> bool:
    """Not in `predsjednik Rusije Vladimir Putin`, where two names only meet."""
    if tokens.shape[last] != Shape.CAPITAL or tokens.shape[token] != Shape.CAPITAL:
        return False
    if words.pos[last] == Pos.NOUN or words.pos[token] == Pos.ADJ:
        return False
    if words.kinds[last] & Kind.GIVEN.value:
        return True
    if words.kinds[token] & Kind.GIVEN.value and (inside or words.strip[last] > 0):
        return False
    if inside and words.kinds[token] & Kind.PLACE.value and words.strip[token] > 0:
        return False
    if words.kinds[last] & Kind.PLACE.value and not words.kinds[last] & Kind.ENGLISH.value:
        return False
    return bool(words.strip[last] == 0 or words.case[last] == words.case[token])


@step
def _part_neighbours(words: Words, stems: Ints, capital: Bools, glued: Bools) -> None:
    """Two names that stand side by side once, and each by itself elsewhere, are two."""
    named = np.flatnonzero(capital | glued[:-1] | glued[1:])
    names, _ = group(stems[named])
    pairs, _ = group(np.array([mix(stems[token - 1], stems[token]) for token in named]))
    together, ends_name, opens_name = np.zeros((3, len(named)), np.int64)
    for at, token in enumerate(named):
        together[pairs[at]] += glued[token]
        ends_name[names[at]] += capital[token] and not glued[token + 1]
        opens_name[names[at]] += capital[token] and not glued[token]
    for at, token in enumerate(named):
        last = token - 1
        nouns = words.pos[last] != Pos.ADJ and not words.kinds[last] & Kind.GIVEN.value
        if glued[token] and nouns and together[pairs[at]] == 1 and ends_name[names[at - 1]]:
            known = words.kinds[token] & (Kind.PLACE.value | Kind.GIVEN.value)
            glued[token] = not (opens_name[names[at]] or known or words.strip[token])
