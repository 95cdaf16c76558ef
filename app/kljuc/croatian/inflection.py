"""Put one word into the nominative."""

import re
from typing import NamedTuple

from kljuc.croatian.grammar import Case, Gender, Number
from kljuc.croatian.lemmas import POSSESSIVE_SUFFIXES
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.spans import Word
from kljuc.croatian.stems import ADJECTIVE_ENDINGS
from kljuc.croatian.word_lists import read_table
from kljuc.text.tokenizer import ACRONYMS


class Irregular(NamedTuple):
    """A row of `data/declension_exceptions.txt`."""

    nominative: str
    gender: Gender
    lemma: str = ""  # that the tagger must have given the word, if any


_EXCEPTIONS = {
    form: Irregular(nominative, Gender[gender], lemma)
    for nominative, gender, forms, lemma in read_table("declension_exceptions.txt", 4, optional=1)
    for form in (nominative, *forms.split())
}
_ADJECTIVE_ENDING = re.compile(f"(?<=..)(?:{'|'.join(ADJECTIVE_ENDINGS)}|[aeiou])$")
_MOSTLY_FLEETING = re.compile("(?:ac|[čdstzž]ak)$")
_SINGULAR_I = re.compile("[aeiou][^aeiou]i$")
_SOFT = tuple("cčćđjšž")
_SIBILANTS = {"k": "c", "g": "z", "h": "s"}
_PLURAL_ENDINGS = {Gender.FEM: "e", Gender.NEUT: "a"}
_DEVOICED = {"bc": "pc", "žc": "šc", "zc": "sc", "tc": "c", "dc": "c", "čc": "čc"}


def adjective(word: Word, gender: Gender, number: Number) -> str:
    """The nominative in this gender and number; the masculine is definite, as in terms."""
    stem = _ADJECTIVE_ENDING.sub("", word.text)
    if stem == word.text:
        return stem  # indeclinable, or a masculine nominative already
    if number == Number.PLUR:
        return stem + _PLURAL_ENDINGS.get(gender, "i")
    if gender == Gender.FEM:
        return stem + "a"
    if gender == Gender.NEUT:
        return stem + ("e" if stem.endswith(_SOFT) else "o")
    if word.lemma.endswith("akav"):
        return word.lemma  # `takav` (such) and its like have no definite form
    possessive = len(stem) > 4 and stem.endswith(POSSESSIVE_SUFFIXES)
    return stem if possessive and not word.lemma.endswith("i") else stem + "i"


def noun(word: Word, number: Number) -> str:
    """The nominative in this number."""
    form = listed.nominative if (listed := irregular(word)) else ""
    if not form and word.shape in ACRONYMS:
        return word.lemma
    if not form and number == Number.PLUR:
        return _plural(word)
    form = form or word.lemma
    return form[0].upper() + form[1:] if word.text[0].isupper() else form


def irregular(word: Word) -> Irregular | None:
    """The word's declension exception, if it has one."""
    listed = _EXCEPTIONS.get(word.text) or _EXCEPTIONS.get(word.text.lower())
    return listed if listed and listed.lemma in ("", word.lemma) else None


def _plural(word: Word) -> str:
    text, lemma, gender = word.text, word.lemma, word.gender
    if word.case == Case.NOM:
        return text
    long_ending = word.case in (Case.DAT, Case.LOC, Case.INS)
    if long_ending and text.endswith("ama"):
        return text[:-3] + ("a" if gender == Gender.NEUT else "e")
    if lemma.endswith("a") and _SINGULAR_I.search(text):
        return lemma  # only a cluster of consonants takes -i in the genitive plural
    if lemma.endswith("a"):
        return lemma if gender == Gender.NEUT else lemma[:-1] + "e"
    if long_ending and text.endswith("ima"):
        return text[:-3] + ("a" if gender == Gender.NEUT else "i")
    if gender == Gender.FEM:
        return lemma if lemma.endswith(("e", "i")) else re.sub("iju$", "i", text)
    if gender == Gender.NEUT:
        # The genitive may add an `a` to the stem: `društvo` (society), `društava`.
        return lemma[:-1] + "a" if text[:-3] + text[-2:-1] == lemma[:-1] else text
    return _masculine_plural(word)


def _masculine_plural(word: Word) -> str:
    lemma = word.lemma
    if lemma.endswith("i"):
        return lemma
    stem = word.text.removesuffix("ju")[:-1]
    if word.case == Case.GEN:  # which has a fleeting `a` that the nominative lacks
        if stem[:-2] + stem[-1:] == lemma:
            stem = lemma  # `studenata`, `studenti`
        elif stem == lemma and (word.has(LexemeFlags.FLEETING) or _MOSTLY_FLEETING.search(lemma)):
            stem = lemma[:-2] + lemma[-1]  # `podataka`, `podaci`
    stem = stem[:-1] + _SIBILANTS.get(stem[-1:], stem[-1:])
    return stem[:-2] + _DEVOICED.get(stem[-2:], stem[-2:]) + "i"
