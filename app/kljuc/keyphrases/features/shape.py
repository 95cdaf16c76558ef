"""Features of a candidate's form: its length, its grammar, and what kind of name it is."""

from kljuc.croatian.grammar import Case, Gender, Pos
from kljuc.croatian.lexicon import COMMON_WORD, LexemeFlags
from kljuc.croatian.names.joining import is_personal
from kljuc.croatian.roles import Role
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import inner
from kljuc.keyphrases.features.declaration import Why, per_candidate
from kljuc.keyphrases.features.doc import Candidate, Doc
from kljuc.text.tokenizer import Shape

_J, _T = map(ord, "jt")


@per_candidate(Why.SHAPE)
def one_word(doc: Doc, candidate: Candidate) -> bool:
    return candidate.end - candidate.start == 1


@per_candidate(Why.SHAPE)
def two_words(doc: Doc, candidate: Candidate) -> bool:
    return candidate.end - candidate.start == 2


@per_candidate(Why.SHAPE)
def three_words(doc: Doc, candidate: Candidate) -> bool:
    return candidate.end - candidate.start == 3


@per_candidate(Why.SHAPE)
def opens_with_adjective(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.features.role[candidate.start] == Role.ADJECTIVE)


@per_candidate(Why.SHAPE)
def has_link(doc: Doc, candidate: Candidate) -> bool:
    """It has a preposition or a conjunction."""
    return _has_link(doc, candidate)


@per_candidate(Why.SHAPE)
def has_dependent(doc: Doc, candidate: Candidate) -> bool:
    last = candidate.end - 1
    genitive = candidate.noun < last and doc.morphology.case[last] == Case.GEN
    return bool(genitive and not _is_one_name(doc, candidate))


@per_candidate(Why.SHAPE)
def has_number(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.features.role[candidate.end - 1] == Role.NUMBER)


@per_candidate(Why.NAME)
def acronym(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.tokens.shape[candidate.start] == Shape.UPPER)


@per_candidate(Why.SHAPE)
def mixed_case(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.tokens.shape[candidate.start] == Shape.MIXED)


@per_candidate(Why.NAME)
def personal(doc: Doc, candidate: Candidate) -> bool:
    return is_personal(doc.features, candidate.start, candidate.end)


@per_candidate(Why.NAME)
def given_name(doc: Doc, candidate: Candidate) -> bool:
    return _is_name_with(doc, candidate.start, LexemeFlags.GIVEN.value)


@per_candidate(Why.NAME)
def place(doc: Doc, candidate: Candidate) -> bool:
    return _is_name_with(doc, candidate.noun, LexemeFlags.PLACE.value)


@per_candidate(Why.SHAPE)
def foreign(doc: Doc, candidate: Candidate) -> bool:
    found = False
    for token in range(candidate.start, candidate.end):
        found |= doc.morphology.pos[token] == Pos.X
        found |= doc.morphology.flags[token] & LexemeFlags.ENGLISH.value != 0
    return found


@per_candidate(Why.RARE)
def unknown(doc: Doc, candidate: Candidate) -> bool:
    """One of its words is not a common word of the lexicon."""
    found = False
    for token in range(candidate.start, candidate.end):
        common = doc.morphology.flags[token] & COMMON_WORD
        found |= doc.features.role[token] != Role.LINK and not common
    return found


@per_candidate(Why.NAME)
def one_name(doc: Doc, candidate: Candidate) -> bool:
    return _is_one_name(doc, candidate)


@per_candidate(Why.NAME)
def ends_in_name(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.features.capital[candidate.end - 1])


@per_candidate(Why.SHAPE)
def deverbal(doc: Doc, candidate: Candidate) -> bool:
    """Its noun is like `učenje` (learning)."""
    return _stem_end(doc, candidate.noun, Gender.NEUT) == _J


@per_candidate(Why.SHAPE)
def abstract(doc: Doc, candidate: Candidate) -> bool:
    """Its noun is like `inflacija` (inflation) or `sigurnost` (safety)."""
    return _stem_end(doc, candidate.noun, Gender.FEM) in (_J, _T)


@per_candidate(Why.SHAPE)
def masculine(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.morphology.gender[candidate.noun] == Gender.MASC)


@per_candidate(Why.SHAPE)
def feminine(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.morphology.gender[candidate.noun] == Gender.FEM)


@per_candidate(Why.NAME)
def paired(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.acronym_pair[candidate.number] != MISSING)


@per_candidate(Why.SHAPE)
def juxtaposed(doc: Doc, candidate: Candidate) -> bool:
    """A common noun is followed by more, with no genitive or link to join them."""
    last = candidate.end - 1
    followed = candidate.noun < last and doc.morphology.pos[candidate.noun] == Pos.NOUN
    return bool(
        followed and doc.morphology.case[last] != Case.GEN and not _has_link(doc, candidate)
    )


@inner
def _has_link(doc: Doc, candidate: Candidate) -> bool:
    found = False
    for token in range(candidate.start, candidate.end):
        found |= doc.features.role[token] == Role.LINK
    return found


@inner
def _is_one_name(doc: Doc, candidate: Candidate) -> bool:
    whole = candidate.end - candidate.start > 1
    for token in range(candidate.start + 1, candidate.end):
        whole &= doc.features.continues_name[token]
    return whole


@inner
def _is_name_with(doc: Doc, token: int, flag: int) -> bool:
    return bool(doc.features.capital[token] and doc.morphology.flags[token] & flag != 0)


@inner
def _stem_end(doc: Doc, token: int, gender: Gender) -> int:
    """The letter before the ending of a common noun of this gender; 0 for any other word."""
    if doc.morphology.pos[token] != Pos.NOUN or doc.morphology.gender[token] != gender:
        return 0
    ending = max(doc.morphology.strip[token], gender == Gender.NEUT)
    return int(doc.spelling.bare[doc.tokens.end[token] - ending - 1])
