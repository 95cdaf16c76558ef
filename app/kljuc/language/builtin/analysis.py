"""Every lemma that each distinct word of a passage could have."""

from typing import NamedTuple

import numpy as np

from kljuc.arrays.hashing import EMPTY_KEY, MISSING, extend, find, group, mix
from kljuc.arrays.kernel import Bools, Ints, inner, kernel
from kljuc.language.alphabet import Char, extend_plain, plain_key
from kljuc.language.builtin.rules import WHOLE, RuleTable
from kljuc.language.grammar import Pos
from kljuc.language.lexicon import COMMON_WORD, Kind, Lexicon
from kljuc.language.lines import Break
from kljuc.language.tokens import LONGEST_WORD, Shape, Spelling, Tokens

_MOST_ANALYSES = 128
_WHOLE, _HYPHEN = ord(WHOLE), ord("-")
_ADVERB_ENDINGS = tuple(map(ord, "oei"))
_BORROWED = 35  # the frequency from which an English word is at home in Croatian
_SUPERLATIVE = tuple(map(ord, "naj"))

# How much a word's capitals say about it.
UNMARKED, INITIAL, MARKED = range(3)


class Forms(NamedTuple):
    """The distinct words of a passage. All but `of_token` have one entry per form."""

    of_token: Ints
    token: Ints  # the first that has this form
    marking: Ints
    bounds: Ints  # the form's slice of `Analyses`


class Analyses(NamedTuple):
    rule: Ints
    lemma: Ints
    kinds: Ints
    frequency: Ints


@kernel
def analyse(
    tokens: Tokens, spelling: Spelling, rules: RuleTable, lexicon: Lexicon, wanted: Bools
) -> tuple[Forms, Analyses]:
    """A form gets no analyses unless its first token is `wanted`."""
    marking = _markings(tokens)
    keys = np.empty(len(marking), np.int64)
    for token in range(len(keys)):
        key = mix(mix(EMPTY_KEY, marking[token]), tokens.shape[token])
        keys[token] = extend(key, spelling.letters, tokens.start[token], tokens.end[token])
    of_token, firsts = group(keys)

    bounds = np.zeros(len(firsts) + 1, np.int64)
    found = np.empty((len(firsts) * _MOST_ANALYSES, 3), np.int64)
    stems = np.empty(LONGEST_WORD + 2, np.int64)
    for form, token in enumerate(firsts):
        first, start, end = bounds[form], tokens.start[token], tokens.end[token]
        if not wanted[token]:
            last = first
        elif tokens.shape[token] >= Shape.NUMBER:
            lemma = plain_key(spelling.bare, start, end)
            last = _by_shape(tokens.shape[token], lemma, rules, found, first)
        else:
            last = _by_ending(start, end, spelling, rules, lexicon, stems, found, first)
            adverbial = spelling.bare[end - 1] in _ADVERB_ENDINGS
            last = _keep_likely(marking[token], adverbial, rules, lexicon, found, first, last)
        bounds[form + 1] = last
    rule, lemmas, entry = found[: bounds[-1]].T.copy()
    analyses = Analyses(rule, lemmas, lexicon.kinds[entry], lexicon.frequency[entry])
    return Forms(of_token, firsts, marking[firsts], bounds), analyses


@kernel
def _markings(tokens: Tokens) -> Ints:
    marking = np.empty(len(tokens.shape), np.uint8)
    initial = True
    for token, shape in enumerate(tokens.shape):
        initial |= tokens.before[token] != Break.NONE
        if shape == Shape.LOWER or shape >= Shape.NUMBER:
            marking[token] = UNMARKED
        else:
            marking[token] = INITIAL if initial and shape == Shape.CAPITAL else MARKED
        initial &= shape == Shape.MARK  # the word after an opening quotation mark
    return marking


@inner
def _by_shape(shape: int, lemma: int, rules: RuleTable, found: Ints, count: int) -> int:
    rule = find(rules.first, mix(EMPTY_KEY, shape + 1))
    key = rules.key[rule]
    while rule < len(rules.key) and rules.key[rule] == key:
        found[count, 0], found[count, 1], found[count, 2] = rule, lemma, MISSING
        count, rule = count + 1, rule + 1
    return count


@inner
def _by_ending(
    start: int,
    end: int,
    spelling: Spelling,
    rules: RuleTable,
    lexicon: Lexicon,
    stems: Ints,
    found: Ints,
    count: int,
) -> int:
    """Append (rule, lemma key, lexicon row) to `found` for each rule that fits the word."""
    letters, bare = spelling.letters, spelling.bare
    word_end, end = end, _inflection_end(spelling.chars, letters, start, end)
    length, limit = end - start, count + _MOST_ANALYSES
    stems[0], first_accent = EMPTY_KEY, length
    for size in range(length):
        before = bare[start + size - 1] if size else 0
        stems[size + 1] = extend_plain(stems[size], bare[start + size], before)
        if letters[start + size] != bare[start + size]:
            first_accent = min(first_accent, size)
    superlative = length > 5 and (bare[start], bare[start + 1], bare[start + 2]) == _SUPERLATIVE

    key, last_lemma, entry = EMPTY_KEY, 0, MISSING
    for size in range(length + 2):
        if size:
            key = mix(key, bare[end - size] if size <= length else _WHOLE)
        rule = find(rules.first, key)
        while 0 <= rule < len(rules.key) and rules.key[rule] == key and count < limit:
            # A word may lack the pattern's diacritics, but may not have others.
            fits = rules.front[rule] == 0 or superlative
            for back in range(1, min(size, length) + 1):
                letter = letters[end - back]
                wanted = rules.pattern[rules.pattern_bounds[rule + 1] - back]
                fits &= letter in (wanted, bare[end - back])
            if fits:
                lemma = stems[length - rules.strip[rule]]
                if rules.front[rule]:
                    lemma = plain_key(bare, start + 3, end - rules.strip[rule])
                lemma = extend(lemma, rules.add, rules.add_bounds[rule], rules.add_bounds[rule + 1])
                lemma = extend(lemma, bare, end, word_end)
                if lemma != last_lemma:
                    last_lemma, entry = lemma, find(lexicon.rows, lemma)
                    accented = first_accent < length - rules.strip[rule]
                    if accented and not lexicon.kinds[entry] & Kind.ACCENTED.value:
                        entry = MISSING  # `leđa` is no form of `led`
                guessable = rules.productive[rule] and (size == 0 or size < length - 1)
                if guessable or size > length or lexicon.kinds[entry] & rules.needs[rule]:
                    found[count, 0], found[count, 1], found[count, 2] = rule, lemma, entry
                    count += 1
            rule += 1
    return count


@inner
def _inflection_end(chars: Ints, letters: Ints, start: int, end: int) -> int:
    """As `tagged.split_number`."""
    digits = end
    while digits > start and chars[digits - 1] == Char.DIGIT:
        digits -= 1
    return digits - 1 if start + 1 < digits < end and letters[digits - 1] == _HYPHEN else end


@inner
def _keep_likely(
    marking: int,
    adverbial: bool,
    rules: RuleTable,
    lexicon: Lexicon,
    found: Ints,
    first: int,
    last: int,
) -> int:
    """Drop the guesses at a word that is known, unless its capitals suggest a name."""
    known = closed = english = native = False
    for row in range(first, last):
        closed |= rules.needs[found[row, 0]] == 0
        known |= lexicon.kinds[found[row, 2]] & rules.needs[found[row, 0]] & COMMON_WORD != 0
        confirming = lexicon.kinds[found[row, 2]] & rules.needs[found[row, 0]]
        native |= confirming & ~Kind.ENGLISH.value != 0
        english |= confirming != 0 and lexicon.frequency[found[row, 2]] >= _BORROWED
    count = first
    for row in range(first, last):
        rule = found[row, 0]
        pos = rules.pos[rule]
        if rules.needs[rule] == 0 or lexicon.kinds[found[row, 2]] & rules.needs[rule]:
            keep = pos != Pos.PROPN or marking != UNMARKED or not closed
        elif english and not native and marking == MARKED:
            keep = False  # `Streetu` is a form of `Street`, and needs no guess
        elif pos == Pos.PROPN:
            keep = marking == MARKED or (marking == INITIAL and not closed)
        else:
            guessed = (pos == Pos.ADV and adverbial) or (pos == Pos.X and marking != UNMARKED)
            uninflected = rules.strip[rule] == 0 and guessed
            keep = not closed and (not known or uninflected)
        if keep:
            for column in range(3):
                found[count, column] = found[row, column]
            count += 1
    return count
