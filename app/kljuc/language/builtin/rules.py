"""Inflection rules: an ending, the edit that gives the lemma, and the tags that it may mean."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kljuc.arrays.fixed_index import FixedIndex, fix
from kljuc.arrays.hashing import word_keys
from kljuc.arrays.kernel import Ints
from kljuc.language.alphabet import plain, without_diacritics
from kljuc.language.grammar import Gender, Pos
from kljuc.language.tagged import Edit

# A pattern is a word's ending; or `^` and a whole word; or a token's shape, as `shape_pattern`.
WHOLE = "^"


def shape_pattern(shape: int) -> str:
    return chr(shape + 1)


class Rule(NamedTuple):
    pattern: str
    edit: Edit
    pos: Pos
    gender: Gender  # of a noun
    needs: int  # the lexicon confirms the lemma if it has one of these `Kind` bits
    productive: bool  # applies to unknown words too
    tags: tuple[int, ...]  # rows of the tagger's tag list


class RuleTable(NamedTuple):
    """Rules as arrays. Those with one pattern and one edit give one lemma, and make a family."""

    patterns: FixedIndex  # by the key of the reversed pattern without diacritics
    spans: Ints  # per pattern: its first family, and the family after its last
    most: int  # families that can match one word
    family_bounds: Ints  # each family's slice of the rules
    family_needs: Ints  # all of its rules' `needs`
    family_guesses: Ints  # a bit for the `Pos` of each of its productive rules
    pattern: Ints  # rule × letter, reversed
    add: Ints  # rule × letter
    tag: Ints  # one entry per cell: a rule with one of its tags
    tag_bounds: Ints  # each rule's slice of `tag`
    needs: Ints
    guesses: Ints  # the bit of its `Pos`, if it is productive
    front: Ints
    strip: Ints
    added: Ints  # letters
    pos: Ints
    gender: Ints


def order(rule: Rule) -> tuple[str, Rule]:
    """A table needs the rules of one pattern, and of one family, side by side."""
    return without_diacritics(rule.pattern), rule


def tabulate(rules: Sequence[Rule]) -> RuleTable:
    families = Counter(rule[:2] for rule in rules)
    patterns = Counter(without_diacritics(pattern)[::-1] for pattern, _ in families)
    index, slots = fix(word_keys(list(patterns)))
    family_bounds, pattern_bounds = _bounds(families.values()), _bounds(patterns.values())
    spans = np.column_stack((pattern_bounds, np.append(pattern_bounds[1:], pattern_bounds[-1])))
    widest = np.zeros(max(map(len, patterns)) + 1, np.int64)
    np.maximum.at(widest, list(map(len, patterns)), list(patterns.values()))
    needs = np.array([rule.needs for rule in rules], np.int32)
    guesses = np.array([rule.productive << rule.pos for rule in rules], np.int32)
    adds = [plain(rule.edit.add) for rule in rules]
    columns = [
        (*rule.edit[:2], len(add), rule.pos, rule.gender)
        for rule, add in zip(rules, adds, strict=True)
    ]
    return RuleTable(
        index,
        spans[slots],
        int(widest.sum()),
        family_bounds,
        np.bitwise_or.reduceat(needs, family_bounds[:-1]),
        np.bitwise_or.reduceat(guesses, family_bounds[:-1]),
        _letters([rule.pattern[::-1] for rule in rules]),
        _letters(adds),
        np.array([tag for rule in rules for tag in rule.tags], np.uint16),
        _bounds(len(rule.tags) for rule in rules),
        needs,
        guesses,
        *np.array(columns, np.int8).T.copy(),
    )


def _bounds(sizes: Iterable[int]) -> Ints:
    return np.cumsum([0, *sizes], dtype=np.uint16)


def _letters(words: list[str]) -> Ints:
    return np.array(words).view(np.uint32).reshape(len(words), -1).astype(np.uint16)
