"""The part that each token can play in a phrase, and which tokens make one name."""

from enum import IntEnum

import numpy as np

from kljuc.arrays.hashing import MISSING, build_index, find, group, mix, word_keys
from kljuc.arrays.kernel import Bools, Ints, inner, kernel
from kljuc.keyphrases.institutions import join_institutions
from kljuc.language.grammar import Pos
from kljuc.language.lexicon import Kind
from kljuc.language.lines import Break
from kljuc.language.stems import is_adjective
from kljuc.language.tagged import TaggedText, Words, agree
from kljuc.language.tokens import Shape, Spelling, Tokens


class Role(IntEnum):
    NONE = 0
    NOUN = 1
    ADJECTIVE = 2
    LINK = 3  # a preposition or `i`, inside a phrase only
    NUMBER = 4  # after a name only: `Formula 1`


_ENGLISH_LINKS = word_keys("of and for the in".split())
_ENGLISH_FILLERS = word_keys(
    "is are was were be been has have had with that this it its by as at or an not from".split()
)
_GREEK, _LATIN_AGAIN = 0x370, 0x1E00  # other alphabets lie between
_AND = int(word_keys(["i"])[0])


def roles(text: TaggedText, stems: Ints) -> tuple[Ints, Bools, Bools]:
    """Per token: its `Role`, whether it has a name's capital, and whether it continues a name."""
    role = _roles(text.tokens, text.spelling, text.words, _ENGLISH_LINKS, _ENGLISH_FILLERS)
    capital = _capitals(text.tokens, text.words, role)
    glued = _continues_name(text.tokens, text.words, role, capital)
    _part_neighbours(text.words, stems, capital, glued)
    join_institutions(text, capital, glued)
    return role, capital, glued


@kernel
def _roles(
    tokens: Tokens, spelling: Spelling, words: Words, english_links: Ints, english_fillers: Ints
) -> Ints:
    links, fillers = build_index(english_links), build_index(english_fillers)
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
        elif pos == Pos.ADP or lemma == _AND or (word and find(links, lemma) != MISSING):
            role[token] = Role.LINK.value
        elif word and find(fillers, lemma) != MISSING:
            continue
        elif word and is_adjective(tokens, spelling, words, token):
            role[token] = Role.ADJECTIVE.value
        elif pos <= Pos.ADJ or pos == Pos.X or shape in (Shape.UPPER, Shape.MIXED):
            letter = length == 1 and shape == Shape.LOWER
            role[token] = Role.NONE.value if letter else Role.NOUN.value
    return role


@kernel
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


@kernel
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


@kernel
def _part_neighbours(words: Words, stems: Ints, capital: Bools, glued: Bools) -> None:
    """Two names that stand side by side once, and each by itself elsewhere, are two."""
    names, _ = group(stems)
    pairs, _ = group(np.array([mix(stems[at - 1], stems[at]) for at in range(len(stems))]))
    together, ends_name = np.zeros(len(stems), np.int64), np.zeros(len(stems), np.int64)
    opens_name = np.zeros(len(stems), np.int64)
    for token in range(len(stems)):
        together[pairs[token]] += glued[token]
        ends_name[names[token]] += capital[token] and not glued[token + 1]
        opens_name[names[token]] += capital[token] and not glued[token]
    for token in range(1, len(stems)):
        last = token - 1
        nouns = words.pos[last] != Pos.ADJ and not words.kinds[last] & Kind.GIVEN.value
        if nouns and together[pairs[token]] == 1 and ends_name[names[last]]:
            known = words.kinds[token] & (Kind.PLACE.value | Kind.GIVEN.value)
            glued[token] &= not (opens_name[names[token]] or known or words.strip[token])
