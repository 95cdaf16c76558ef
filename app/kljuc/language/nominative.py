"""Put one mention of a phrase into the nominative: its head, and what declines with it."""

from itertools import pairwise
from typing import NamedTuple

from kljuc.language.grammar import Case, Gender, Number, Pos, Tag
from kljuc.language.inflection import adjective, plural_noun
from kljuc.language.lexicon import COMMON_NOUN, Kind
from kljuc.language.tokens import Shape

_NOUNS = (Pos.NOUN, Pos.PROPN, Pos.X)
# A name after one of these is in apposition: `grada Zagreba` is `grad Zagreb`.
_CLASSIFIERS = frozenset(
    "grad republika općina otok rijeka selo planina jezero hotel luka država zemlja virus".split()
)


class Word(NamedTuple):
    text: str
    lemma: str
    tag: Tag
    shape: int
    kinds: int
    bare: bool  # written as its lemma is

    @property
    def named(self) -> bool:
        return self.tag.pos != Pos.NOUN or self.shape in (Shape.UPPER, Shape.MIXED)


def head_of(words: list[Word]) -> int:
    """The first noun that is not an undeclined attribute, as in `5G mreža` or `New York`."""
    for place, (word, following) in enumerate(pairwise(words)):
        if word.tag.pos in _NOUNS:
            if not word.bare or following.tag.pos not in _NOUNS:
                return place
            foreign = word.kinds & Kind.ENGLISH and not word.kinds & Kind.STANDARD
            governs = word.tag.case in (Case.NOM, Case.ACC) and following.tag.case == Case.GEN
            plural = word.tag.number == Number.PLUR or word.tag.gender == Gender.FEM
            # A feminine noun would have declined, were it not in the nominative.
            feminine = word.kinds & Kind.FEM and word.kinds & Kind.STANDARD and word.text[-1] == "a"
            if (governs and feminine) or (not word.named and not foreign and (governs or plural)):
                return place
    return len(words) - 1


def nominative(words: list[Word], head: int) -> list[str]:
    forms = [word.text for word in words]
    tag = words[head].tag
    if tag.case == Case.NOM and (words[head].bare or tag.number == Number.PLUR):
        return forms
    if (personal := _two_names(words)) is not None:
        return personal
    forms[head] = _noun(words[head])
    for place, word in enumerate(words[:head]):
        if word.tag.pos == Pos.ADJ and word.shape != Shape.ORDINAL and tag.gender:
            forms[place] = adjective(word.text, word.lemma, tag.gender, tag.number)
    for place in range(head + 1, len(words)):
        joined = words[place - 1].tag.pos == Pos.CCONJ
        if words[place].tag.pos == Pos.CCONJ:
            continue
        if not (words[place].tag.pos in _NOUNS and (joined or _apposed(words[head], words[place]))):
            break
        undeclined = tag.gender == Gender.FEM and not words[place].lemma.endswith("a")
        if not (undeclined and words[head].kinds & Kind.GIVEN and not joined):
            forms[place] = _noun(words[place])
    return forms


def _two_names(words: list[Word]) -> list[str] | None:
    """A man's first name and surname decline together, and a woman's surname does not."""
    if len(words) != 2 or any(w.shape != Shape.CAPITAL or w.tag.pos != Pos.PROPN for w in words):
        return None
    first, last = words
    if first.text.endswith("a") and last.bare and not last.text.endswith(tuple("aeiou")):
        return [first.text, last.text]  # `Theresa May`
    ending = last.text.removeprefix(last.lemma)
    unseen = first.bare and not first.kinds & (Kind.GIVEN | COMMON_NOUN)
    if unseen and ending in ("a", "u", "om") and first.text.endswith(ending):
        return [first.text.removesuffix(ending), last.lemma]  # `Grega Hemphilla`
    return None


def _noun(word: Word) -> str:
    if word.shape in (Shape.UPPER, Shape.MIXED):
        return word.lemma
    if word.tag.number == Number.PLUR and word.lemma != "dijete":
        fleeting = bool(word.kinds & Kind.FLEETING)
        return plural_noun(word.text, word.lemma, word.tag, fleeting=fleeting)
    if word.lemma in ("dijete", "brat") and word.text[3:4] in ("c", "ć"):
        return word.text[:4] + "a"  # `djeca` and `braća` are singular in form alone
    capital = word.text[0].isupper()
    return word.lemma[0].upper() + word.lemma[1:] if capital else word.lemma


def _apposed(head: Word, word: Word) -> bool:
    """Whether a noun names the head and declines with it, or depends on it and keeps its case."""
    if head.tag.pos != Pos.NOUN and word.shape == Shape.CAPITAL and word.tag.pos != Pos.NOUN:
        return not (word.tag.case == Case.GEN != head.tag.case and word.kinds & Kind.PLACE)
    if head.tag.case != word.tag.case:
        return False
    if head.tag.case != Case.GEN:
        return True
    person = word.kinds & (Kind.GIVEN | Kind.SURNAME) and not word.kinds & Kind.PLACE
    return word.tag.pos == Pos.PROPN and bool(
        head.lemma.lower() in _CLASSIFIERS or (person and head.shape == Shape.LOWER)
    )
