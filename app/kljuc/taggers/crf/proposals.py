"""The families of rules that match a word, each with the lemma that it would give."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.lemmas import inflection_end
from kljuc.kernels.hashing import EMPTY_KEY, extend, mix
from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.kernels.perfect_hash import slot_of
from kljuc.taggers.crf.rules import WHOLE, RuleTable
from kljuc.text.alphabet import extend_plain, plain_key
from kljuc.text.tokenizer import LONGEST_WORD, WORD_SHAPES, Spelling, Tokens

_WHOLE = ord(WHOLE)
_SUPERLATIVE = tuple(map(ord, "naj"))


class Proposals(NamedTuple):
    bounds: Ints  # each word's slice of `family` and `lemma`
    family: Ints
    lemma: Ints
    length: Ints  # per word: the letters that inflect; none of a number or a mark
    unaccented: Ints  # per word: the letters before its first diacritic


@step
def propose(
    tokens: Tokens, spelling: Spelling, rules: RuleTable, words: Ints, wanted: Bools
) -> Proposals:
    """Propose lemmas for those of the tokens in `words` that are `wanted`."""
    size, room = len(words), len(words) * rules.most
    found = Proposals(
        np.zeros(size + 1, np.uint32),
        np.empty(room, np.uint16),
        np.empty(room, np.int64),
        np.zeros(size, np.int64),
        np.zeros(size, np.int64),
    )
    stems, count = np.empty(LONGEST_WORD + 2, np.int64), 0
    for word, token in enumerate(words):
        start, end = tokens.start[token], tokens.end[token]
        if wanted[token] and tokens.shape[token] not in WORD_SHAPES:
            pattern = slot_of(rules.patterns, mix(EMPTY_KEY, tokens.shape[token] + 1))
            found.family[count] = rules.spans[pattern, 0]
            found.lemma[count], count = plain_key(spelling.bare, start, end), count + 1
        elif wanted[token]:
            count = _by_ending(start, end, spelling, rules, stems, found, word)
        found.bounds[word + 1] = count
    return found


@inner
def _by_ending(
    start: int,
    word_end: int,
    spelling: Spelling,
    rules: RuleTable,
    stems: Ints,
    found: Proposals,
    word: int,
) -> int:
    """Append a word's proposals, and return their end. `stems` is room for its prefixes' keys."""
    letters, bare = spelling.letters, spelling.bare
    end = inflection_end(letters, start, word_end)
    length = unaccented = plain_ending = end - start
    stems[0] = key = EMPTY_KEY
    for size in range(length):
        before = bare[start + size - 1] if size else 0
        stems[size + 1] = key = extend_plain(key, bare[start + size], before)
        if letters[start + size] != bare[start + size]:
            unaccented, plain_ending = min(unaccented, size), length - size - 1
    found.length[word], found.unaccented[word] = length, unaccented
    superlative = length > 5 and (bare[start], bare[start + 1], bare[start + 2]) == _SUPERLATIVE

    key, count = EMPTY_KEY, int(found.bounds[word])
    for size in range(min(length + 1, rules.pattern.shape[1]) + 1):
        if size:
            key = mix(key, bare[end - size] if size <= length else _WHOLE)
        pattern, matched = slot_of(rules.patterns, key), min(size, length)
        for family in range(rules.spans[pattern, 0], rules.spans[pattern, 1]):
            rule = rules.family_bounds[family]
            if matched > plain_ending and not _diacritics_fit(rules, rule, spelling, end, matched):
                continue
            lemma = stems[length - rules.strip[rule]]
            if rules.front[rule]:
                if not superlative:
                    continue
                lemma = plain_key(bare, start + 3, end - rules.strip[rule])
            for letter in range(rules.added[rule]):
                lemma = mix(lemma, rules.add[rule, letter])
            found.family[count], found.lemma[count] = family, extend(lemma, bare, end, word_end)
            count += 1
    return count


@inner
def _diacritics_fit(rules: RuleTable, rule: int, spelling: Spelling, end: int, size: int) -> bool:
    """Whether a word ends in a rule's pattern, with the same diacritics or fewer."""
    fits = True
    for back in range(size):
        at = end - 1 - back
        letter = spelling.letters[at]
        fits &= letter == rules.pattern[rule, back] or letter == spelling.bare[at]
    return fits
