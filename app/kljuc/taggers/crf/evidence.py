"""What the rest of a passage says about a word, and the ordinary case of words in capitals."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import OPEN_CLASSES, Pos
from kljuc.croatian.lexicon import COMMON_WORD, LexemeFlags
from kljuc.kernels.hashing import group
from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.taggers.crf.analysis import MARKED, Analyses, Forms
from kljuc.taggers.crf.rules import RuleTable
from kljuc.text.alphabet import VOWELS, Char
from kljuc.text.lines import Break
from kljuc.text.tokenizer import WORD_SHAPES, Shape, Spelling, Tokens

# Ways in which a lemma is written elsewhere in the passage.
SEEN_LOWER, SEEN_CAPITAL, SEEN_ACRONYM = 1, 2, 4

_LONGEST_ACRONYM = 4
_HYPHEN = ord("-")
_CLOSED_CLASSES = sum(1 << pos for pos in Pos if pos not in OPEN_CLASSES)
_EVERYDAY = 45  # a frequency


class Evidence(NamedTuple):
    forms: Ints  # per analysis: how many of the passage's forms could have its lemma
    attested: Ints  # per analysis: its lemma occurs as it stands; plus 2 if its word is an
    # inflection of some lemma that does
    seen: Ints  # per form: `SEEN_*` bits
    pos_bits: Ints  # per form: a bit for each `Pos` that the lexicon allows
    flags: Ints  # per form: the `LexemeFlags` bits of those readings
    frequency: Ints  # per form: of its commonest ordinary word


@step
def undecided_tokens(tokens: Tokens, bare: Ints) -> Bools:
    """The tokens that bear on `restore_case` and `settle_breaks`: those that they decide, and
    all that begin alike, which may be other forms of the same word."""
    size = len(tokens.shape)
    openings, asked = np.zeros(size, np.int64), np.zeros(1 << 15, np.bool_)
    for token in range(size):
        for position in range(tokens.start[token], min(tokens.start[token] + 3, tokens.end[token])):
            openings[token] = openings[token] << 5 | bare[position] & 31
        one_letter = tokens.shape[token] == Shape.CAPITAL and openings[token] < 32
        if tokens.before[token] == Break.UNSURE:
            asked[openings[max(token - 1, 0)]] = asked[openings[token]] = True
        asked[openings[token]] |= tokens.shape[token] == Shape.UPPER or one_letter
    return asked[openings]


@step
def gather_evidence(tokens: Tokens, forms: Forms, analyses: Analyses, rules: RuleTable) -> Evidence:
    size = len(forms.token)
    pos_bits, flags = np.zeros(size, np.int64), np.zeros(size, np.int64)
    frequency, seen = np.zeros(size, np.int64), np.zeros(size, np.int64)
    for form in range(size):
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            needs = rules.needs[analyses.rule[row]]
            if needs == 0 or analyses.flags[row] & needs:
                pos_bits[form] |= 1 << rules.pos[analyses.rule[row]]
                if needs == 0 or needs & COMMON_WORD:
                    common = analyses.frequency[row] if needs else 99
                    frequency[form] = max(frequency[form], common, 1)
                    flags[form] |= analyses.flags[row] & needs
                else:
                    flags[form] |= analyses.flags[row] & ~COMMON_WORD

    for token, form in enumerate(forms.of_token):
        if tokens.shape[token] == Shape.LOWER:
            seen[form] = SEEN_LOWER
        elif tokens.shape[token] != Shape.UPPER:
            seen[form] = SEEN_CAPITAL if forms.marking[form] == MARKED else 0
        elif not _may_be_in_a_headline(tokens, token):
            seen[form] = SEEN_ACRONYM

    lemmas, firsts = group(analyses.lemma)
    counts, lemma_seen = np.zeros(len(firsts), np.int64), np.zeros(len(firsts), np.int64)
    last_form = np.full(len(firsts), -1)
    written = np.zeros(len(firsts), np.bool_)
    for form in range(size):
        for row in range(forms.bounds[form], forms.bounds[form + 1]):
            lemma = lemmas[row]
            counts[lemma] += last_form[lemma] != form
            last_form[lemma] = form
            lemma_seen[lemma] |= seen[form]
            written[lemma] |= _unchanged(rules, analyses.rule[row])
    company, attested = np.empty(len(lemmas), np.int32), np.empty(len(lemmas), np.int8)
    for form in range(size):
        rows, rival = range(forms.bounds[form], forms.bounds[form + 1]), False
        for row in rows:
            seen[form] |= lemma_seen[lemmas[row]]
            rival |= written[lemmas[row]] & (not _unchanged(rules, analyses.rule[row]))
        for row in rows:
            company[row], attested[row] = counts[lemmas[row]], written[lemmas[row]] + 2 * rival
    return Evidence(company, attested, seen, pos_bits, flags, frequency)


@inner
def _unchanged(rules: RuleTable, rule: int) -> bool:
    return bool(rules.strip[rule] | rules.added[rule] == 0)


@inner
def _may_be_in_a_headline(tokens: Tokens, token: int) -> bool:
    """Whether it opens its sentence, or the nearest longer word on a side is in capitals too."""
    for side in (-1, 1):
        other = token
        for _ in range(4):
            if side < 0 and (other == 0 or tokens.before[other] != Break.NONE):
                return True
            other += side
            if other == len(tokens.shape) or (side > 0 and tokens.before[other] != Break.NONE):
                break
            shape, length = tokens.shape[other], tokens.end[other] - tokens.start[other]
            if shape == Shape.UPPER:
                return True
            if shape == Shape.LOWER or (shape in WORD_SHAPES and length > 1):
                break
    return False


@step
def restore_case(tokens: Tokens, spelling: Spelling, forms: Forms, evidence: Evidence) -> None:
    """Give words in capitals the shape that they would otherwise have."""
    recased = np.zeros(len(tokens.shape), np.bool_)
    shapes = tokens.shape.copy()
    for token, form in enumerate(forms.of_token):
        if tokens.shape[token] == Shape.UPPER:
            shapes[token] = _ordinary_shape(tokens, token, spelling, evidence, form)
            recased[token] = shapes[token] != Shape.UPPER
    for token, form in enumerate(forms.of_token):
        one_letter = tokens.end[token] - tokens.start[token] == 1
        closed = evidence.pos_bits[form] & _CLOSED_CLASSES
        if shapes[token] == Shape.CAPITAL and one_letter and closed and _near(recased, token):
            shapes[token] = Shape.LOWER.value
        if shapes[token] == Shape.LOWER != tokens.shape[token] and (
            token == 0 or tokens.before[token] != Break.NONE
        ):
            shapes[token] = Shape.CAPITAL.value
    tokens.shape[:] = shapes


@step
def _near(recased: Bools, token: int) -> bool:
    return bool(recased[max(token - 2, 0) : token + 3].any())


@inner
def _ordinary_shape(
    tokens: Tokens, token: int, spelling: Spelling, evidence: Evidence, form: int
) -> int:
    start, end = tokens.start[token], tokens.end[token]
    vowels = length = 0
    for position in range(start, end):
        if spelling.chars[position] == Char.UPPER:
            vowels += spelling.bare[position] in VOWELS
            length += 1
        elif spelling.letters[position] != _HYPHEN or end - position <= 3:
            return Shape.UPPER.value
    seen, flags, frequency = evidence.seen[form], evidence.flags[form], evidence.frequency[form]
    short = length <= _LONGEST_ACRONYM
    if not _may_be_in_a_headline(tokens, token):
        emphasised = not short and frequency >= _EVERYDAY and not flags & LexemeFlags.ACRONYM.value
        return Shape.LOWER.value if emphasised else Shape.UPPER.value
    if (seen & SEEN_ACRONYM and not (seen & SEEN_LOWER and frequency)) or (
        flags & LexemeFlags.ACRONYM.value and not seen & SEEN_CAPITAL
    ):
        return Shape.UPPER.value
    if seen & SEEN_LOWER and (frequency >= _EVERYDAY or not seen & SEEN_CAPITAL):
        place = seen & SEEN_CAPITAL and flags & LexemeFlags.PLACE.value
        return Shape.CAPITAL.value if place else Shape.LOWER.value
    if seen & SEEN_CAPITAL and frequency < 99:
        return Shape.CAPITAL.value
    named = flags & (LexemeFlags.PLACE.value | LexemeFlags.GIVEN.value | LexemeFlags.SURNAME.value)
    if frequency >= _EVERYDAY + 10 * (named != 0) or (frequency and not named):
        return Shape.LOWER.value
    return Shape.CAPITAL.value if vowels and (named or not short) else Shape.UPPER.value


@inner
def settle_breaks(tokens: Tokens, forms: Forms, evidence: Evidence) -> None:
    """Decide each `Break.UNSURE`: the line only wraps if its last word cannot end a heading."""
    open_ended = 1 << Pos.ADJ.value | 1 << Pos.ADP.value | 1 << Pos.CCONJ.value
    nouns = 1 << Pos.NOUN.value | 1 << Pos.PROPN.value | 1 << Pos.VERB.value
    for token, before in enumerate(tokens.before):
        if before == Break.UNSURE:
            last = forms.of_token[max(token - 1, 0)]
            pos_bits = evidence.pos_bits[last]
            given = evidence.flags[last] & LexemeFlags.GIVEN.value and not evidence.frequency[last]
            name = given and not evidence.frequency[forms.of_token[token]]
            wrapped = token and (name or (pos_bits & open_ended and not pos_bits & nouns))
            tokens.before[token] = Break.NONE.value if wrapped else Break.PARAGRAPH.value
