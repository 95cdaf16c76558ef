"""Every lemma that each distinct word of a passage could have."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.lexicon import COMMON_WORD, LexemeFlags, Lexicon
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, extend, group, mix
from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.kernels.perfect_hash import slots_of
from kljuc.taggers.crf.proposals import Proposals, propose
from kljuc.taggers.crf.rules import RuleTable
from kljuc.text.lines import Break
from kljuc.text.tokenizer import WORD_SHAPES, Shape, Spelling, Tokens

_ADVERB_ENDINGS = tuple(map(ord, "oei"))
_BORROWED = 35  # the frequency from which an English word is at home in Croatian
_PROPN, _ADV, _X = (1 << pos for pos in (Pos.PROPN, Pos.ADV, Pos.X))
_ANY = ~0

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
    flags: Ints
    frequency: Ints


@step
def analyse(
    tokens: Tokens, spelling: Spelling, rules: RuleTable, lexicon: Lexicon, wanted: Bools
) -> tuple[Forms, Analyses]:
    """Find the distinct words and their analyses. The tokens that are not `wanted` share one form,
    which gets none."""
    forms = _distinct_forms(tokens, spelling, wanted)
    proposed = propose(tokens, spelling, rules, forms.token, wanted)
    entries = slots_of(lexicon.rows, proposed.lemma[: proposed.bounds[-1]])
    _check_diacritics(proposed, entries, rules, lexicon)
    room = 0
    for family in proposed.family[: len(entries)]:
        room = room + rules.family_bounds[family + 1] - rules.family_bounds[family]
    kept = np.empty((2, room), np.uint32)
    for form, token in enumerate(forms.token):
        adverbial = spelling.bare[tokens.end[token] - 1] in _ADVERB_ENDINGS
        _keep_likely(forms, form, adverbial, proposed, entries, rules, lexicon, kept)
    rule, proposal = kept[0, : forms.bounds[-1]].copy(), kept[1, : forms.bounds[-1]]
    entry = entries[proposal]
    return forms, Analyses(
        rule, proposed.lemma[proposal], lexicon.flags[entry], lexicon.frequency[entry]
    )


@step
def _distinct_forms(tokens: Tokens, spelling: Spelling, wanted: Bools) -> Forms:
    marking, keys = np.empty(len(tokens.shape), np.uint8), np.zeros(len(tokens.shape), np.int64)
    initial = True
    for token, shape in enumerate(tokens.shape):
        initial |= tokens.before[token] != Break.NONE
        if shape == Shape.LOWER or shape not in WORD_SHAPES:
            marking[token] = UNMARKED
        else:
            marking[token] = INITIAL if initial and shape == Shape.CAPITAL else MARKED
        initial &= shape == Shape.MARK  # the word after an opening quotation mark
        if wanted[token]:
            key = mix(EMPTY_KEY, 3 * shape + marking[token])
            keys[token] = extend(key, spelling.letters, tokens.start[token], tokens.end[token])
    of_token, firsts = group(keys)
    return Forms(of_token, firsts, marking[firsts], np.zeros(len(firsts) + 1, np.uint32))


@inner
def _check_diacritics(
    proposed: Proposals, entries: Ints, rules: RuleTable, lexicon: Lexicon
) -> None:
    """Drop the lexicon's entries that match only without diacritics: `leđa` (back) is no form of
    `led` (ice)."""
    for word, length in enumerate(proposed.length):
        if length == 0:
            entries[proposed.bounds[word] : proposed.bounds[word + 1]] = MISSING
        elif proposed.unaccented[word] < length:
            for row in range(proposed.bounds[word], proposed.bounds[word + 1]):
                stem = length - rules.strip[rules.family_bounds[proposed.family[row]]]
                same = proposed.unaccented[word] >= stem
                same |= lexicon.flags[entries[row]] & LexemeFlags.ACCENTED.value != 0
                entries[row] = entries[row] if same else MISSING


@inner
def _keep_likely(
    forms: Forms,
    form: int,
    adverbial: bool,
    proposed: Proposals,
    entries: Ints,
    rules: RuleTable,
    lexicon: Lexicon,
    kept: Ints,
) -> None:
    """Append a form's likely rules and their proposals to `kept`. Guesses at a known word are
    dropped, unless its capitals suggest a name. The loops multiply by conditions, since the
    processor cannot foresee which lemmas are known."""
    length, marking = proposed.length[form], forms.marking[form]
    rows = range(proposed.bounds[form], proposed.bounds[form + 1])
    confirmed, closed, borrowed = 0, False, False
    for row in rows:
        needs = rules.family_needs[proposed.family[row]]
        confirming = lexicon.flags[entries[row]] & needs
        confirmed, closed = confirmed | confirming, closed | (needs == 0)
        borrowed |= (confirming != 0) & (lexicon.frequency[entries[row]] >= _BORROWED)

    sure, guessed, uninflected = _allowed_pos(marking, confirmed, closed, borrowed, adverbial)

    count = np.int64(forms.bounds[form])
    for row in rows:
        family, flags = proposed.family[row], lexicon.flags[entries[row]]
        strip, needs = rules.strip[rules.family_bounds[family]], rules.family_needs[family]
        guess = (uninflected * (strip == 0)) | (guessed * (strip < length - 1))
        if (needs == 0) | (flags & needs) | (guess & rules.family_guesses[family]):
            for rule in range(rules.family_bounds[family], rules.family_bounds[family + 1]):
                known = (needs == 0) | (flags & rules.needs[rule] != 0)
                kept[0, count], kept[1, count] = rule, row
                allowed = (sure * known) | (guess & rules.guesses[rule])
                count += (allowed >> rules.pos[rule]) & 1
    forms.bounds[form + 1] = count


@inner
def _allowed_pos(
    marking: int, confirmed: int, closed: bool, borrowed: bool, adverbial: bool
) -> tuple[int, int, int]:
    """A bit for each part of speech that a word may be: if the lexicon confirms it, as a guess,
    and as a guess that cuts no ending. `confirmed` has the flags of its known lemmas."""
    sure = ~_PROPN if closed and marking == UNMARKED else _ANY
    if borrowed and confirmed == LexemeFlags.ENGLISH.value and marking == MARKED:
        return sure, 0, 0  # `Streetu` is a form of `Street`, and needs no guess
    guessed = _PROPN if marking == MARKED or (marking == INITIAL and not closed) else 0
    if closed:
        return sure, guessed, guessed
    guessed |= 0 if confirmed & COMMON_WORD else ~_PROPN
    return sure, guessed, guessed | (_ADV if adverbial else 0) | (0 if marking == UNMARKED else _X)
