"""Inflection rules: an ending, the edit that gives the lemma, and the MSDs that it may mean."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import Gender, Pos
from kljuc.croatian.lemmas import Edit
from kljuc.kernels.hashing import word_keys
from kljuc.kernels.jit import Ints
from kljuc.kernels.perfect_hash import PerfectHash, build_perfect_hash
from kljuc.text.alphabet import plain, without_diacritics

# A pattern is a word's ending; or `^` and a whole word; or a token's shape, as `shape_pattern`.
WHOLE = "^"


def shape_pattern(shape: int) -> str:
    return chr(shape + 1)


class Rule(NamedTuple):
    pattern: str
    edit: Edit
    pos: Pos
    gender: Gender  # of a noun
    needs: int  # the lexicon confirms the lemma if it has one of these `LexemeFlags` bits
    productive: bool  # applies to unknown words too
    msds: tuple[int, ...]  # rows of the tagger's MSD list


class RuleTable(NamedTuple):
    """Rules as arrays. Those with one pattern and one edit give one lemma, and make a family."""

    patterns: PerfectHash  # by the key of the reversed pattern without diacritics
    spans: Ints  # per pattern: its first family, and the family after its last
    most: int  # families that can match one word
    family_bounds: Ints  # each family's slice of the rules
    family_needs: Ints  # all of its rules' `needs`
    family_guesses: Ints  # a bit for the `Pos` of each of its productive rules
    pattern: Ints  # rule × letter, reversed
    add: Ints  # rule × letter
    msd: Ints  # one entry per cell: a rule with one of its MSDs
    msd_bounds: Ints  # each rule's slice of `msd`
    needs: Ints
    guesses: Ints  # the bit of its `Pos`, if it is productive
    front: Ints
    strip: Ints
    added: Ints  # letters
    pos: Ints
    gender: Ints


def order(rule: Rule) -> tuple[str, Rule]:
    """A sort key that puts the rules of one pattern, and of one family, side by side."""
    return without_diacritics(rule.pattern), rule


def tabulate(rules: Sequence[Rule]) -> RuleTable:
    families = Counter(rule[:2] for rule in rules)
    patterns = Counter(without_diacritics(pattern)[::-1] for pattern, _ in families)
    index, slots = build_perfect_hash(word_keys(list(patterns)))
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
        np.array([msd for rule in rules for msd in rule.msds], np.uint16),
        _bounds(len(rule.msds) for rule in rules),
        needs,
        guesses,
        *np.array(columns, np.int8).T.copy(),
    )


def _bounds(sizes: Iterable[int]) -> Ints:
    return np.cumsum([0, *sizes], dtype=np.uint16)


def _letters(words: list[str]) -> Ints:
    return np.array(words).view(np.uint32).reshape(len(words), -1).astype(np.uint16)
