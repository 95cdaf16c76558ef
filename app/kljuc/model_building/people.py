"""Names of people, and sentences with other people put in, to teach their declension."""

import random
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import pairwise
from typing import Any

import wordfreq

from kljuc.croatian.grammar import Case, Gender, Msd, Number, Pos
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.model_building.treebank import Sentence, Word

_ABROAD = ("en_US", "de_DE", "fr_FR", "it_IT", "es_ES")
_KNOWN_ABROAD = 3.4  # on wordfreq's Zipf scale, in English
_COPIES = 6
_OBLIQUE = (Case.GEN, Case.DAT, Case.ACC, Case.LOC, Case.INS)
_A_STEMS = dict(zip(_OBLIQUE, ("e", "i", "u", "i", "om"), strict=True))
_CONSONANT_STEMS = dict(zip(_OBLIQUE, ("a", "u", "a", "u", "om"), strict=True))
_LISTS = {
    "first_names_male": LexemeFlags.GIVEN | LexemeFlags.MALE,
    "first_names_female": LexemeFlags.GIVEN | LexemeFlags.FEMALE,
    "last_names": LexemeFlags.SURNAME,
}


def personal_names() -> Iterator[tuple[str, int]]:
    """Faker's lists: all Croatian names, and the better known of some other languages."""
    for attribute, kind in _LISTS.items():
        yield from ((name, kind | LexemeFlags.NAME) for name in _names(attribute))


def given_names() -> set[str]:
    return {name for name, flags in personal_names() if flags & LexemeFlags.GIVEN}


def with_other_people(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Copies of the sentences that name a person, with a name drawn at random."""
    choose = random.Random(0).choice
    men, women, surnames = (_names(attribute) for attribute in _LISTS)
    for sentence in sentences:
        for place, (given, surname) in enumerate(pairwise(sentence)):
            if (given.entity, surname.entity, given.msd.pos) != ("B-PER", "I-PER", Pos.PROPN):
                continue
            case = given.msd.case
            for _ in range(_COPIES if case in _OBLIQUE else case == Case.NOM):
                # Only a subject's gender shows in the rest of the sentence.
                gender = given.msd.gender if case == Case.NOM else choose([Gender.MASC, Gender.FEM])
                msd = Msd(Pos.PROPN, case, gender, Number.SING)
                name = choose(women if gender == Gender.FEM else men), choose(surnames)
                declined = [_decline(name[0], msd), _decline(name[1], msd)]
                if gender == Gender.FEM:
                    declined[1] = name[1]
                words = [Word(form, lemma, msd) for form, lemma in zip(declined, name, strict=True)]
                yield [*sentence[max(place - 4, 0) : place], *words, *sentence[place + 2 :][:4]]


def _decline(name: str, msd: Msd) -> str:
    if msd.case == Case.NOM or (msd.gender == Gender.FEM and not name.endswith("a")):
        return name
    if name.endswith("a") or (name.endswith("e") and len(name) <= 5):
        return name[:-1] + _A_STEMS[msd.case]
    if name.endswith(("io", "i", "y")):
        name = name.removesuffix("o") + "j"
    if name.endswith(("tar", "ndar", "vac", "nac", "rac")):
        name = name[:-2] + name[-1]
    ending = _CONSONANT_STEMS[msd.case]
    stem = name.removesuffix("o").removesuffix("je") + "j" * name.endswith("je")
    return stem + ("em" if ending == "om" and stem[-1] in "cčćđjšž" else ending)


def _names(attribute: str) -> list[str]:
    abroad = {
        name for locale in _ABROAD for name in getattr(_provider("person", locale), attribute)
    }
    known = {name for name in abroad if _is_known_abroad(name)}
    names = known.union(getattr(_provider("person", "hr_HR"), attribute))
    return sorted(name for name in names if name.isalpha() and name.istitle())


def _is_known_abroad(name: str) -> bool:
    abroad, here = (wordfreq.zipf_frequency(name, language) for language in ("en", "sh"))
    return bool(len(name) > 3 and name.isascii() and _KNOWN_ABROAD < abroad < 5.2 and here < abroad)


def _provider(subject: str, locale: str) -> Any:
    return import_module(f"faker.providers.{subject}.{locale}").Provider
