"""The clues from which the tagger chooses, each as the key of a weight."""

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.lexicon import ENDING, LexemeFlags, Lexicon, ending_key
from kljuc.kernels.hashing import EMPTY_KEY, combine, extend, mix
from kljuc.kernels.jit import Ints, step
from kljuc.kernels.perfect_hash import slots_of
from kljuc.taggers.crf.analysis import Analyses, Forms
from kljuc.taggers.crf.evidence import Evidence
from kljuc.taggers.crf.rules import RuleTable
from kljuc.text.alphabet import plain_key
from kljuc.text.lines import Break
from kljuc.text.tokenizer import Shape, Spelling, Tokens

ANALYSIS_FEATURES, CONTEXT_FEATURES = 14, 22

# Columns of the table that `describe` makes.
WORD, END1, END2, END3, END4, SHAPE, POS_BITS, NAMES = range(8)

_NAME_KINDS = (
    LexemeFlags.NAME
    | LexemeFlags.GIVEN
    | LexemeFlags.SURNAME
    | LexemeFlags.PLACE
    | LexemeFlags.ENGLISH
)
_NAME_KINDS |= LexemeFlags.MALE | LexemeFlags.FEMALE
_SOURCES = LexemeFlags.STANDARD | LexemeFlags.PREFERRED
_VERBS = 1 << Pos.VERB | 1 << Pos.AUX
_NOMINALS = 1 << Pos.NOUN | 1 << Pos.PROPN | 1 << Pos.ADJ
_LINKS = 1 << Pos.CCONJ | 1 << Pos.PUNCT
_CLAUSE_WORDS = _VERBS | 1 << Pos.PRON | 1 << Pos.DET
_REACH = 6  # tokens over which a preposition is felt


@step
def describe(tokens: Tokens, spelling: Spelling, forms: Forms, evidence: Evidence) -> Ints:
    """A row for each form, and a last one of zeros for what lies outside the sentence."""
    table = np.zeros((len(forms.token) + 1, 8), np.int64)
    for form, token in enumerate(forms.token):
        start, end, shape = tokens.start[token], tokens.end[token], tokens.shape[token]
        if shape == Shape.NUMBER or shape == Shape.ORDINAL:
            # A number's last digit decides the case of what it counts.
            last_digit = extend(EMPTY_KEY, spelling.bare, end - 1, end)
            table[form, WORD] = mix(last_digit, min(end - start, 5))
        else:
            table[form, WORD] = plain_key(spelling.bare, start, end)
        for size in range(1, 5):
            table[form, size] = extend(EMPTY_KEY, spelling.bare, max(start, end - size), end)
        table[form, SHAPE] = 1 + 3 * shape + forms.marking[form]
        table[form, POS_BITS] = evidence.pos_bits[form] | 1 << 16
        table[form, NAMES] = evidence.flags[form] & _NAME_KINDS
    return table


@step
def plausibility(
    tokens: Tokens, bare: Ints, forms: Forms, analyses: Analyses, rules: RuleTable, lexicon: Lexicon
) -> Ints:
    """For each guessed lemma, how many known ones of its kind end as it does; else -1."""
    keys = np.empty(len(analyses.rule), np.int64)
    for form, token in enumerate(forms.token):
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            rule = analyses.rule[row]
            end, added = tokens.end[token] - rules.strip[rule], rules.added[rule]
            key = EMPTY_KEY
            for back in range(ENDING, 0, -1):
                if back <= added:
                    key = mix(key, rules.add[rule, added - back])
                elif end + added - back >= tokens.start[token]:
                    key = mix(key, bare[end + added - back])
            keys[row] = ending_key(rules.needs[rule] & -rules.needs[rule], key)  # the lowest bit
    counts = slots_of(lexicon.endings, keys)
    for row, rule in enumerate(analyses.rule):
        guessed = (rules.needs[rule] != 0) & (analyses.flags[row] & rules.needs[rule] == 0)
        counts[row] = lexicon.ending_counts[counts[row]] | guessed - 1
    return counts


@step
def analysis_features(
    table: Ints,
    forms: Forms,
    analyses: Analyses,
    evidence: Evidence,
    plausible: Ints,
    rules: RuleTable,
) -> Ints:
    """How well a lemma suits its word, in any sentence."""
    keys = np.zeros((len(analyses.rule), ANALYSIS_FEATURES), np.int64)
    for form in range(len(forms.token)):
        if forms.bounds[form + 1] - forms.bounds[form] == 1:
            continue  # there is nothing to choose between
        shape, commonest, widest = table[form, SHAPE], 0, 0
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            widest = max(widest, evidence.forms[row])
            if analyses.flags[row] & rules.needs[analyses.rule[row]]:
                commonest = max(commonest, analyses.frequency[row])
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            rule, flags = analyses.rule[row], analyses.flags[row]
            paradigm = rules.needs[rule] << 6 | rules.gender[rule] << 4 | rules.pos[rule]
            confirmed = (flags & rules.needs[rule] != 0) | flags & _SOURCES
            company = min(evidence.forms[row], 4)
            keys[row, 0] = combine(0, rule, table[form, WORD])
            keys[row, 1] = combine(1, rule, table[form, END2])
            keys[row, 2] = combine(2, rule, table[form, END3])
            keys[row, 3] = combine(3, rule, table[form, END4])
            keys[row, 4] = combine(4, rule, mix(shape, confirmed) + (flags & _NAME_KINDS))
            keys[row, 5] = combine(5, paradigm, analyses.lemma[row])
            keys[row, 6] = combine(6, mix(paradigm, forms.marking[form]), flags)
            keys[row, 7] = combine(7, mix(paradigm, confirmed), analyses.frequency[row] // 6)
            keys[row, 8] = combine(8, mix(rules.pos[rule], rules.strip[rule] > 0), company)
            keys[row, 9] = combine(9, mix(rules.pos[rule], confirmed), shape)
            behind = min(int((commonest - np.int64(analyses.frequency[row]) + 3) // 4), 6)
            keys[row, 10] = combine(10, mix(confirmed, forms.marking[form]), behind)
            keys[row, 11] = combine(11, mix(paradigm, commonest > 0), plausible[row])
            keys[row, 12] = combine(12, mix(paradigm, forms.marking[form]), flags & _NAME_KINDS)
            support = mix(evidence.attested[row], min(widest - evidence.forms[row], 2))
            keys[row, 13] = combine(13, mix(rules.pos[rule], rules.strip[rule] > 0), support)
    return keys


@step
def context_features(table: Ints, tokens: Tokens, forms: Forms, evidence: Evidence) -> Ints:
    """What a token's word and its neighbours say about its MSD."""
    size = len(forms.of_token)
    keys = np.empty((size, CONTEXT_FEATURES), np.int64)
    next_verbs = _next_verbs(table, tokens, forms)
    before1 = before2 = preposition = verb = conjunct = -1
    reach = clause = 0  # a clause is summed up by the kinds of word that it has had so far
    for token, form in enumerate(forms.of_token):
        if tokens.before[token] != Break.NONE:
            before1 = before2 = preposition = verb = conjunct = -1
            clause = 0
        after1 = after2 = -1
        if token + 1 < size and tokens.before[token + 1] == Break.NONE:
            after1 = forms.of_token[token + 1]
            if token + 2 < size and tokens.before[token + 2] == Break.NONE:
                after2 = forms.of_token[token + 2]
        end1, shape, pos_bits = table[form, END1], table[form, SHAPE], table[form, POS_BITS]
        governor = table[preposition, WORD] if token < reach else 0
        keys[token, 0] = combine(0, mix(shape, pos_bits), evidence.seen[form])
        keys[token, 1] = combine(1, table[form, WORD], 0)
        keys[token, 2] = combine(2, table[form, END2], shape)
        keys[token, 3] = combine(3, table[form, END3], 0)
        keys[token, 4] = combine(4, table[before1, WORD], 0)
        keys[token, 5] = combine(5, table[after1, WORD], 0)
        keys[token, 6] = combine(6, table[before2, WORD], table[before1, POS_BITS])
        keys[token, 7] = combine(7, table[after2, END2], table[after1, POS_BITS])
        keys[token, 8] = combine(8, table[before1, END2], end1)
        keys[token, 9] = combine(9, table[after1, END2], end1)
        keys[token, 10] = combine(10, mix(table[before1, SHAPE], shape), table[after1, SHAPE])
        keys[token, 11] = combine(11, governor, end1)
        keys[token, 12] = combine(
            12, mix(table[before1, POS_BITS], table[before2, POS_BITS]), pos_bits
        )
        keys[token, 13] = combine(
            13, mix(table[after1, POS_BITS], table[after2, POS_BITS]), pos_bits
        )
        keys[token, 14] = combine(14, table[next_verbs[token], END2], mix(end1, verb < 0))
        keys[token, 15] = combine(15, table[verb, END2], mix(end1, governor == 0))
        keys[token, 16] = combine(16, table[conjunct, END2], table[form, END2] * (conjunct >= 0))
        keys[token, 17] = combine(17, table[verb, WORD], governor)
        keys[token, 18] = combine(18, mix(table[before1, NAMES], table[before1, END1]), shape)
        keys[token, 19] = combine(19, mix(table[after1, NAMES], table[after1, END1]), shape)
        keys[token, 20] = combine(20, mix(table[before1, POS_BITS], table[after1, POS_BITS]), end1)
        keys[token, 21] = combine(21, mix(clause, table[next_verbs[token], POS_BITS]), end1)

        if pos_bits & 1 << Pos.ADP.value:
            preposition, reach = form, token + _REACH
        elif pos_bits & _VERBS and not pos_bits & _NOMINALS:
            verb, preposition = form, -1
        elif pos_bits & (1 << Pos.SCONJ.value | 1 << Pos.PUNCT.value):
            verb, clause = -1, 0
        if pos_bits & _CLAUSE_WORDS or not (governor or pos_bits & ~_NOMINALS & 0xFFFF):
            clause |= pos_bits & _CLAUSE_WORDS or 1
        conjunct = before1 if pos_bits & _LINKS else -1
        before1, before2 = form, before1
    return keys


@step
def _next_verbs(table: Ints, tokens: Tokens, forms: Forms) -> Ints:
    """For each token, the form of the next verb in its clause, or -1."""
    verbs = np.empty(len(forms.of_token), np.int64)
    verb = -1
    for token in range(len(verbs) - 1, -1, -1):
        verbs[token] = verb
        pos_bits = table[forms.of_token[token], POS_BITS]
        if tokens.before[token] != Break.NONE or pos_bits & 1 << Pos.SCONJ.value:
            verb = -1
        elif pos_bits & _VERBS and not pos_bits & _NOMINALS:
            verb = forms.of_token[token]
        elif pos_bits & 1 << Pos.PUNCT.value:
            verb = -1
    return verbs
