"""Put one word into the nominative."""

import re

from kljuc.language.grammar import Case, Gender, Number, Tag
from kljuc.language.lexicon import Kind
from kljuc.language.stems import ADJECTIVE_ENDINGS
from kljuc.language.tokens import ACRONYMS

_ADJECTIVE_ENDING = re.compile(f"(?<=..)(?:{'|'.join(ADJECTIVE_ENDINGS)}|[aeiou])$")
_MOSTLY_FLEETING = re.compile("(?:ac|[čdstzž]ak)$")
_SINGULAR_I = re.compile("[aeiou][^aeiou]i$")
_SOFT = tuple("cčćđjšž")
_SIBILANTS = {"k": "c", "g": "z", "h": "s"}
_PLURAL_ENDINGS = {Gender.FEM: "e", Gender.NEUT: "a"}
_DEVOICED = {"bc": "pc", "žc": "šc", "zc": "sc", "tc": "c", "dc": "c", "čc": "čc"}


def adjective(word: str, lemma: str, tag: Tag) -> str:
    """The nominative in the tag's gender and number; the masculine is definite, as in terms."""
    _, _, gender, number = tag
    stem = _ADJECTIVE_ENDING.sub("", word)
    if stem == word:
        return word  # indeclinable, or a masculine nominative already
    if number == Number.PLUR:
        return stem + _PLURAL_ENDINGS.get(gender, "i")
    if gender == Gender.FEM:
        return stem + "a"
    if gender == Gender.NEUT:
        return stem + ("e" if stem.endswith(_SOFT) else "o")
    if lemma.endswith("akav"):
        return lemma  # `takav` has no definite form
    possessive = len(stem) > 4 and stem.endswith(("ov", "ev", "in")) and not lemma.endswith("i")
    return stem if possessive else stem + "i"


def noun(word: str, lemma: str, tag: Tag, shape: int, kinds: int) -> str:
    """The nominative in the tag's number."""
    if shape in ACRONYMS:
        return lemma
    if tag.number == Number.PLUR and lemma != "dijete":
        return _plural(word, lemma, tag, bool(kinds & Kind.FLEETING))
    if lemma in ("dijete", "brat") and word[3:4] in ("c", "ć"):
        return word[:4] + "a"  # `djeca` and `braća` are singular in form alone
    return lemma[0].upper() + lemma[1:] if word[0].isupper() else lemma


def _plural(word: str, lemma: str, tag: Tag, fleeting: bool) -> str:
    if tag.case == Case.NOM:
        return word
    long_ending = tag.case in (Case.DAT, Case.LOC, Case.INS)
    if long_ending and word.endswith("ama"):
        return word[:-3] + ("a" if tag.gender == Gender.NEUT else "e")
    if lemma.endswith("a") and _SINGULAR_I.search(word):
        return lemma  # only a cluster of consonants takes -i in the genitive plural
    if lemma.endswith("a"):
        return lemma if tag.gender == Gender.NEUT else lemma[:-1] + "e"
    if long_ending and word.endswith("ima"):
        return word[:-3] + ("a" if tag.gender == Gender.NEUT else "i")
    if tag.gender == Gender.FEM:
        return lemma if lemma.endswith(("e", "i")) else re.sub("iju$", "i", word)
    if tag.gender == Gender.NEUT:
        # The genitive may add an `a` to the stem: `društvo`, `društava`.
        return lemma[:-1] + "a" if word[:-3] + word[-2:-1] == lemma[:-1] else word
    return _masculine_plural(word, lemma, tag.case, fleeting)


def _masculine_plural(word: str, lemma: str, case: Case, fleeting: bool) -> str:
    if lemma.endswith("i"):
        return lemma
    stem = word.removesuffix("ju")[:-1]
    if case == Case.GEN and stem[:-2] + stem[-1:] == lemma:
        stem = lemma  # `studenata`
    elif case == Case.GEN and stem == lemma and (fleeting or _MOSTLY_FLEETING.search(lemma)):
        stem = lemma[:-2] + lemma[-1]
    stem = stem[:-1] + _SIBILANTS.get(stem[-1:], stem[-1:])
    return stem[:-2] + _DEVOICED.get(stem[-2:], stem[-2:]) + "i"
