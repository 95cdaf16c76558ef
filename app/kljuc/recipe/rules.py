"""Learn inflection rules from the words of tagged sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from kljuc.language.builtin.rules import WHOLE, Rule, order, shape_pattern
from kljuc.language.grammar import Case, Gender, Number, Pos, Tag
from kljuc.language.lexicon import Kind
from kljuc.language.tagged import Edit, split_number
from kljuc.language.tokens import Shape
from kljuc.recipe.lexicon import kind_of
from kljuc.recipe.treebank import Word

_IDENTITY = Edit(0, 0, "")
_LEMMAS_TO_GENERALISE = 3
_ENDING = re.compile("(?:[oe]v)?(?:[aeiou]|[oe]m[eu]?|[oe]ga?|oj|ih|ima?)$")
_RAREST_TAG = 0.002  # of a rule's uses; rarer tags are mostly labelling errors
_BY_SHAPE = {
    Shape.NUMBER: [Tag(Pos.NUM)],
    Shape.ORDINAL: [Tag(Pos.ADJ)],
    Shape.ABBREVIATION: [Tag(Pos.X)],
    Shape.ADDRESS: [Tag(Pos.X)],
    Shape.MARK: [Tag(Pos.PUNCT)],
}


def learn_rules(words: Iterable[Word]) -> tuple[list[Tag], list[Rule]]:
    uses: dict[Rule, Counter[Tag]] = defaultdict(Counter)
    lemmas: dict[Rule, set[str]] = defaultdict(set)
    for form, lemma, tag, _ in words:
        if lemma and form[0].isalpha() and not form.endswith(".") and tag.pos != Pos.PUNCT:
            rule = _rule(split_number(form.lower())[0], split_number(lemma.lower())[0], tag)
            uses[rule][tag] += 1
            lemmas[rule].add(lemma.lower())

    tags_of = {
        Rule(shape_pattern(shape), _IDENTITY, tags[0].pos, Gender.NONE, 0, False, ()): set(tags)
        for shape, tags in _BY_SHAPE.items()
    }
    for rule, counts in uses.items():
        if counts.total() > 1 or (rule.needs and rule.pos <= Pos.VERB and rule.pattern):
            regular = rule.needs and (rule.pattern or not rule.edit.add)
            productive = bool(regular) and len(lemmas[rule]) >= _LEMMAS_TO_GENERALISE
            usual = [tag for tag, count in counts.items() if count >= _RAREST_TAG * counts.total()]
            tags_of[rule._replace(productive=productive)] = _with_same_forms(usual)
    for rule, implied in _implied(tags_of):
        known = rule._replace(productive=not rule.productive)
        tags_of.setdefault(known if known in tags_of else rule, set()).update(implied)
    tags = sorted(set().union(*tags_of.values()))
    rules = [
        rule._replace(tags=tuple(sorted(map(tags.index, own)))) for rule, own in tags_of.items()
    ]
    return tags, sorted(rules, key=order)


def _rule(form: str, lemma: str, tag: Tag) -> Rule:
    superlative = tag.pos in (Pos.ADJ, Pos.ADV) and form[:3] == "naj" != lemma[:3]
    front = 3 if superlative and len(form) > 5 else 0
    shared = len(commonprefix([form[front:], lemma]))
    ending = form[front + shared :]
    edit = Edit(front, len(ending), lemma[shared:])
    needs = int(kind_of(tag, lemma))
    gender = tag.gender if tag.pos <= Pos.PROPN else Gender.NONE
    return Rule(ending if needs else WHOLE + form, edit, tag.pos, gender, needs, False, ())


def _implied(tags_of: dict[Rule, set[Tag]]) -> list[tuple[Rule, set[Tag]]]:
    """Rules that the text happens to lack: a stem that loses an `a` before one ending does so
    before all, and names decline like other nouns."""
    regular = [
        (rule, tags)
        for rule, tags in tags_of.items()
        if rule.needs in (Kind.MASC, Kind.ADJ)
        and rule.productive
        and rule.edit == (0, len(rule.pattern), "")
        and _ENDING.fullmatch(rule.pattern)
    ]
    stems = {
        (rule.needs, _ENDING.sub("", rule.pattern), rule.edit.add)
        for rule in tags_of
        if re.search("a[^aeiu]j?$", rule.edit.add) and _ENDING.search(rule.pattern)
    }
    implied = [
        (rule._replace(pattern=pattern, edit=Edit(0, len(pattern), add), productive=False), tags)
        for needs, stem, add in sorted(stems)
        for rule, tags in regular
        if rule.needs == needs and 0 < len(stem) < len(add) + 1 and (pattern := stem + rule.pattern)
    ]
    return implied + [
        (
            rule._replace(
                pos=Pos.PROPN, needs=int(kind_of(Tag(Pos.PROPN, gender=rule.gender), ""))
            ),
            {tag._replace(pos=Pos.PROPN) for tag in tags},
        )
        for rule, tags in [*tags_of.items(), *implied]
        if rule.pos == Pos.NOUN and (rule.productive or len(rule.pattern) > 1)
    ]


def _with_same_forms(tags: Sequence[Tag]) -> set[Tag]:
    """Dative and locative always look alike, and so does the instrumental in the plural."""
    alike = {
        Number.SING: (Case.DAT, Case.LOC),
        Number.PLUR: (Case.DAT, Case.LOC, Case.INS),
        Number.NONE: (),
    }
    declined = [tag for tag in tags if tag.pos <= Pos.ADJ and tag.case in alike[tag.number]]
    return {*tags, *(tag._replace(case=case) for tag in declined for case in alike[tag.number])}
