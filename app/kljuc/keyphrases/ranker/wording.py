"""Features of the words that a candidate is made of."""

import numpy as np

from kljuc.arrays.kernel import Floats, Ints, inner, put, step
from kljuc.arrays.logarithm import log
from kljuc.keyphrases.candidates import Candidates, Parts
from kljuc.keyphrases.names import is_personal
from kljuc.keyphrases.roles import Role
from kljuc.language.grammar import Case, Gender, Pos
from kljuc.language.lexicon import COMMON_WORD, Kind
from kljuc.language.tagged import Words
from kljuc.language.tokens import Shape, Spelling, Tokens

_J, _T = map(ord, "jt")

FORM = (
    "one_word", "two_words", "three_words", "opens_with_adjective", "has_link", "has_dependent",
    "has_number", "acronym", "mixed_case", "personal", "given_name", "place", "foreign", "unknown",
    "one_name", "ends_in_name", "deverbal", "abstract", "masculine", "feminine", "paired",
    "juxtaposed",
)  # fmt: skip
# Each of these is taken over a candidate's words in three ways.
_MEASURES = (
    "frequency",
    "word_count",
    "word_first",
    "word_title",
    "keyness",
    "centrality",
    "letters",
)
TOPICAL = ("topic_fit", "topic_focus", "reduced_topic")
MEASURES = tuple(
    f"{way}_{name}" for name in (*_MEASURES, *TOPICAL) for way in ("min", "mean", "max")
)
_TOPICAL, _WIDTH = len(_MEASURES), len(_MEASURES) + len(TOPICAL)


@inner
def form(
    tokens: Tokens,
    spelling: Spelling,
    words: Words,
    parts: Parts,
    found: Candidates,
    partner: Ints,
    table: Floats,
) -> None:
    for candidate, first in enumerate(found.bounds[:-1]):
        start, end = found.start[first], found.end[first]
        head, link, foreign, unknown, one_name = start, False, False, False, end - start > 1
        for token in range(end - 1, start - 1, -1):
            head = token if parts.role[token] == Role.NOUN else head
            link |= parts.role[token] == Role.LINK
            foreign |= words.pos[token] == Pos.X or words.kinds[token] & Kind.ENGLISH.value != 0
            unknown |= parts.role[token] != Role.LINK and not words.kinds[token] & COMMON_WORD
            one_name &= token == start or parts.glued[token]
        common = words.pos[head] == Pos.NOUN
        stem_end = tokens.end[head] - max(words.strip[head], words.gender[head] == Gender.NEUT)
        traits = (
            end - start == 1,
            end - start == 2,
            end - start == 3,
            parts.role[start] == Role.ADJECTIVE,
            link,
            head < end - 1 and words.case[end - 1] == Case.GEN and not one_name,
            parts.role[end - 1] == Role.NUMBER,
            tokens.shape[start] == Shape.UPPER,
            tokens.shape[start] == Shape.MIXED,
            is_personal(tokens, words, parts, start, end),
            parts.capital[start] and words.kinds[start] & Kind.GIVEN.value != 0,
            parts.capital[head] and words.kinds[head] & Kind.PLACE.value != 0,
            foreign,
            unknown,
            one_name,
            parts.capital[end - 1],
            common and words.gender[head] == Gender.NEUT and spelling.bare[stem_end - 1] == _J,
            common and words.gender[head] == Gender.FEM and spelling.bare[stem_end - 1] in (_J, _T),
            words.gender[head] == Gender.MASC,
            words.gender[head] == Gender.FEM,
            partner[candidate] >= 0,
            common and head < end - 1 and not link and words.case[end - 1] != Case.GEN,
        )
        put(table[candidate], traits)


@step
def word_measures(
    tokens: Tokens, words: Words, parts: Parts, stems: Ints, firsts: Ints, title: int
) -> Floats:
    """Token × `_MEASURES`, and room for `TOPICAL`. `stems` and `firsts` are from `group`."""
    size = len(parts.stem)
    counts, pull = np.zeros(len(firsts), np.int64), np.zeros(len(firsts))
    for token, stem in enumerate(stems):
        counts[stem] += 1
        pull[stem] += 1 / (token + 10)
    table = np.zeros((size, _WIDTH), np.float32)
    for token, stem in enumerate(stems):
        if Role.NOUN <= parts.role[token] <= Role.ADJECTIVE:
            frequency = max(words.frequency[token], 25) / 10
            # The word's term in the divergence of this text from the language.
            surprise = (log(counts[stem]) - log(size)) / np.log(10) + 9 - frequency
            measures = (
                frequency,
                log(counts[stem]),
                log(1 + firsts[stem]),
                firsts[stem] < title,
                np.log(1 + max(100 * counts[stem] / size * surprise, 0)),
                np.log(pull[stem]),
                min(tokens.end[token] - tokens.start[token], 14),
            )
            put(table[token], measures)
    return table


@inner
def add_topical_measures(
    phi: Floats, theta: Floats, rows: Ints, reduced: Ints, table: Floats
) -> None:
    """`TOPICAL`: log p(w|d)/p(w), the share of the word's likeliest topic in p(w|d), and θ of the
    reduced topic that the word is in."""
    for token, row in enumerate(rows):
        if row >= 0:
            here = anywhere = best = 0.0
            for topic in range(len(theta)):
                here += phi[row, topic] * theta[topic]
                anywhere += phi[row, topic]
                best = max(best, phi[row, topic] * theta[topic])
            share = theta[reduced[row]] if reduced[row] >= 0 else 0
            put(table[token, _TOPICAL:], (np.log(here * len(theta) / anywhere), best / here, share))


@inner
def over_words(measures: Floats, role: Ints, found: Candidates, table: Floats) -> None:
    """The least, mean and greatest of each measure over each candidate's nouns and adjectives."""
    for candidate, first in enumerate(found.bounds[:-1]):
        row, start, count = table[candidate], found.start[first], 1
        for column in range(_WIDTH):
            row[3 * column] = row[3 * column + 1] = row[3 * column + 2] = measures[start, column]
        for token in range(start + 1, found.end[first]):
            if role[token] <= Role.ADJECTIVE:
                count += 1
                for column in range(_WIDTH):
                    value = measures[token, column]
                    row[3 * column] = min(row[3 * column], value)
                    row[3 * column + 1] += value
                    row[3 * column + 2] = max(row[3 * column + 2], value)
        for column in range(_WIDTH):
            row[3 * column + 1] /= count
