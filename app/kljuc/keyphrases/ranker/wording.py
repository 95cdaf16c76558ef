"""Features of the words that a candidate is made of."""

import numpy as np

from kljuc.arrays.hashing import group
from kljuc.arrays.kernel import Floats, Ints, kernel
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


@kernel
def form(
    tokens: Tokens, spelling: Spelling, words: Words, parts: Parts, found: Candidates, partner: Ints
) -> Floats:
    table = np.empty((len(found.key), len(FORM)), np.float32)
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
        for column, trait in enumerate(traits):
            table[candidate, column] = trait
    return table


@kernel
def word_measures(tokens: Tokens, words: Words, parts: Parts, title: int) -> Floats:
    """Token × `_MEASURES`."""
    size = len(parts.stem)
    stems, firsts = group(parts.stem)
    counts, pull = np.zeros(len(firsts)), np.zeros(len(firsts))
    for token, stem in enumerate(stems):
        counts[stem] += 1
        pull[stem] += 1 / (token + 10)
    table = np.zeros((size, len(_MEASURES)), np.float32)
    for token, stem in enumerate(stems):
        if Role.NOUN <= parts.role[token] <= Role.ADJECTIVE:
            frequency = max(words.frequency[token], 25) / 10
            table[token, 0] = frequency
            table[token, 1] = np.log(counts[stem])
            table[token, 2] = np.log1p(firsts[stem])
            table[token, 3] = firsts[stem] < title
            # The word's term in the divergence of this text from the language.
            surprise = np.log10(counts[stem] / size) + 9 - frequency
            table[token, 4] = np.log1p(max(100 * counts[stem] / size * surprise, 0))
            table[token, 5] = np.log(pull[stem])
            table[token, 6] = min(tokens.end[token] - tokens.start[token], 14)
    return table


@kernel
def topical_measures(phi: Floats, theta: Floats, rows: Ints, reduced: Ints) -> Floats:
    """Token × `TOPICAL`: log p(w|d)/p(w), the share of the word's likeliest topic in p(w|d), and
    θ of the reduced topic that the word is in."""
    table = np.zeros((len(rows), len(TOPICAL)), np.float32)
    for token, row in enumerate(rows):
        if row >= 0:
            here = anywhere = best = 0.0
            for topic in range(len(theta)):
                here += phi[row, topic] * theta[topic]
                anywhere += phi[row, topic] / len(theta)
                best = max(best, phi[row, topic] * theta[topic])
            table[token, 0], table[token, 1] = np.log(here / anywhere), best / here
            table[token, 2] = theta[reduced[row]] if reduced[row] >= 0 else 0
    return table


@kernel
def over_words(measures: Floats, role: Ints, found: Candidates) -> Floats:
    """The least, mean and greatest of each measure over each candidate's nouns and adjectives."""
    table = np.empty((len(found.key), 3 * measures.shape[1]), np.float32)
    for candidate, first in enumerate(found.bounds[:-1]):
        for column in range(measures.shape[1]):
            least, total, greatest, count = np.inf, 0.0, -np.inf, 0
            for token in range(found.start[first], found.end[first]):
                if role[token] <= Role.ADJECTIVE or token == found.start[first]:
                    value = measures[token, column]
                    least, greatest = min(least, value), max(greatest, value)
                    total, count = total + value, count + 1
            table[candidate, 3 * column] = least
            table[candidate, 3 * column + 1] = total / count
            table[candidate, 3 * column + 2] = greatest
    return table
