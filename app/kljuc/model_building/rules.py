"""Learn inflection rules from the words of tagged sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from kljuc.croatian.grammar import INFLECTED, NOMINALS, NOUNS, Case, Gender, Msd, Number, Pos
from kljuc.croatian.lemmas import Edit, split_number
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.model_building.lexicon import flags_of
from kljuc.model_building.treebank import Word
from kljuc.taggers.crf.rules import WHOLE, Rule, order, shape_pattern
from kljuc.text.tokenizer import Shape

_IDENTITY = Edit(0, 0, "")
_LEMMAS_TO_GENERALISE = 3
_ENDING = re.compile("(?:[oe]v)?(?:[aeiou]|[oe]m[eu]?|[oe]ga?|oj|ih|ima?)$")
_RAREST_MSD = 0.002  # of a rule's uses; rarer MSDs are mostly labelling errors
_BY_SHAPE = {
    Shape.NUMBER: [Msd(Pos.NUM)],
    Shape.ORDINAL: [Msd(Pos.ADJ)],
    Shape.ABBREVIATION: [Msd(Pos.X)],
    Shape.ADDRESS: [Msd(Pos.X)],
    Shape.MARK: [Msd(Pos.PUNCT)],
}


def learn_rules(words: Iterable[Word]) -> tuple[list[Msd], list[Rule]]:
    uses: dict[Rule, Counter[Msd]] = defaultdict(Counter)
    lemmas: dict[Rule, set[str]] = defaultdict(set)
    for form, lemma, msd, *_ in words:
        if lemma and form[0].isalpha() and not form.endswith(".") and msd.pos != Pos.PUNCT:
            rule = _rule(split_number(form.lower())[0], split_number(lemma.lower())[0], msd)
            uses[rule][msd] += 1
            lemmas[rule].add(lemma.lower())

    msds_of = {
        Rule(shape_pattern(shape), _IDENTITY, msds[0].pos, Gender.NONE, 0, False, ()): set(msds)
        for shape, msds in _BY_SHAPE.items()
    }
    for rule, counts in uses.items():
        if counts.total() > 1 or (rule.needs and rule.pos in INFLECTED and rule.pattern):
            regular = rule.needs and (rule.pattern or not rule.edit.add)
            productive = bool(regular) and len(lemmas[rule]) >= _LEMMAS_TO_GENERALISE
            usual = [msd for msd, count in counts.items() if count >= _RAREST_MSD * counts.total()]
            msds_of[rule._replace(productive=productive)] = _with_same_forms(usual)
    for rule, implied in _implied(msds_of):
        known = rule._replace(productive=not rule.productive)
        msds_of.setdefault(known if known in msds_of else rule, set()).update(implied)
    msds = sorted(set().union(*msds_of.values()))
    rules = [
        rule._replace(msds=tuple(sorted(map(msds.index, allowed))))
        for rule, allowed in msds_of.items()
    ]
    return msds, sorted(rules, key=order)


def _rule(form: str, lemma: str, msd: Msd) -> Rule:
    superlative = msd.pos in (Pos.ADJ, Pos.ADV) and form[:3] == "naj" != lemma[:3]
    front = 3 if superlative and len(form) > 5 else 0
    shared = len(commonprefix([form[front:], lemma]))
    ending = form[front + shared :]
    edit = Edit(front, len(ending), lemma[shared:])
    needs = int(flags_of(msd, lemma))
    gender = msd.gender if msd.pos in NOUNS else Gender.NONE
    return Rule(ending if needs else WHOLE + form, edit, msd.pos, gender, needs, False, ())


def _implied(msds_of: dict[Rule, set[Msd]]) -> list[tuple[Rule, set[Msd]]]:
    """Rules that the text happens to lack: a stem that loses an `a` before one ending does so
    before all, and names decline like other nouns."""
    regular = [
        (rule, msds)
        for rule, msds in msds_of.items()
        if rule.needs in (LexemeFlags.MASC, LexemeFlags.ADJ)
        and rule.productive
        and rule.edit == (0, len(rule.pattern), "")
        and _ENDING.fullmatch(rule.pattern)
    ]
    stems = {
        (rule.needs, _ENDING.sub("", rule.pattern), rule.edit.add)
        for rule in msds_of
        if re.search("a[^aeiu]j?$", rule.edit.add) and _ENDING.search(rule.pattern)
    }
    implied = [
        (rule._replace(pattern=pattern, edit=Edit(0, len(pattern), add), productive=False), msds)
        for needs, stem, add in sorted(stems)
        for rule, msds in regular
        if rule.needs == needs and 0 < len(stem) < len(add) + 1 and (pattern := stem + rule.pattern)
    ]
    return implied + [
        (
            rule._replace(
                pos=Pos.PROPN, needs=int(flags_of(Msd(Pos.PROPN, gender=rule.gender), ""))
            ),
            {msd._replace(pos=Pos.PROPN) for msd in msds},
        )
        for rule, msds in [*msds_of.items(), *implied]
        if rule.pos == Pos.NOUN and (rule.productive or len(rule.pattern) > 1)
    ]


def _with_same_forms(msds: Sequence[Msd]) -> set[Msd]:
    """Dative and locative always look alike, and so does the instrumental in the plural."""
    alike = {
        Number.SING: (Case.DAT, Case.LOC),
        Number.PLUR: (Case.DAT, Case.LOC, Case.INS),
        Number.NONE: (),
    }
    declined = [msd for msd in msds if msd.pos in NOMINALS and msd.case in alike[msd.number]]
    return {*msds, *(msd._replace(case=case) for msd in declined for case in alike[msd.number])}
