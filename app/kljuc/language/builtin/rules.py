"""Inflection rules: an ending, the edit that gives the lemma, and the tags that it may mean."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kljuc.arrays.hashing import build_index, pack, word_keys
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
    """Rules as arrays. Each `*_bounds` gives a rule's slice of the array before it."""

    first: Ints  # a hash index from a reversed pattern without diacritics to its first rule
    key: Ints  # of that pattern
    pattern: Ints
    pattern_bounds: Ints
    add: Ints
    add_bounds: Ints
    tag: Ints  # one entry per cell: a rule with one of its tags
    tag_bounds: Ints
    front: Ints
    strip: Ints
    pos: Ints
    gender: Ints
    needs: Ints
    productive: Ints


def order(rule: Rule) -> tuple[str, Rule]:
    """A table needs the rules of one pattern side by side."""
    return without_diacritics(rule.pattern), rule


def tabulate(rules: Sequence[Rule]) -> RuleTable:
    keys = word_keys([without_diacritics(rule.pattern)[::-1] for rule in rules])
    columns = [(*rule.edit[:2], *rule[2:-1]) for rule in rules]
    return RuleTable(
        build_index(keys),
        keys,
        *pack([rule.pattern.removeprefix(WHOLE) for rule in rules]),
        *pack([plain(rule.edit.add) for rule in rules]),
        np.array([tag for rule in rules for tag in rule.tags], np.int32),
        np.cumsum([0, *(len(rule.tags) for rule in rules)]),
        *np.array(columns, np.int32).T.copy(),
    )
