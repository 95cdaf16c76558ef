"""Drop the phrases that add nothing to those listed before them.

A phrase is dropped if it occurs only within or across listed ones (`unija` after `Europska
unija`), only joins them, or names what is listed (`premijer Plenković` after `Plenković`).

Of two concepts of which one is part of the other, only the better is listed. The exception is a
text that is about both, as about `nafta` (oil) and `cijena nafte` (the price of oil): there both
score high, or else well, and the shorter has mentions of its own.
"""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.names.joining import name_after_noun
from kljuc.croatian.nominative import keeps_oblique_case
from kljuc.croatian.noun_phrases import MOST_TOKENS, Candidates, mentions_of
from kljuc.croatian.phrase_types import CONCEPT
from kljuc.croatian.roles import TokenFeatures
from kljuc.croatian.spans import span_of
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.hashing import MISSING, empty_index, intern, pair_key, slice_key
from kljuc.kernels.jit import Floats, Ints, inner, kernel
from kljuc.keyphrases.analysis import Analysis

_SUPERFLUOUS = 1  # in place of the key of a referent
_OWN_MENTIONS = 2
_GOOD_SCORE, _SURE_SCORE = 0.25, 0.7


class Ranked(NamedTuple):
    """A ranking's candidates, with an entry for each in the next three."""

    candidates: Candidates
    pairs: Ints  # see `pair_acronyms`
    types: Ints
    scores: Floats


class _Listed(NamedTuple):
    """What has been listed so far."""

    lengths: Ints  # per token: a bit for the length of each listed mention that starts there
    concepts: Ints  # per token: a listed concept that has it in a mention, and that mention
    referents: Ints  # an index of the keys of what the listed phrases refer to
    candidates: Ints


class Deduplicator:
    """Goes through a ranking's order only as far as phrases are taken from it."""

    def __init__(self, analysis: Analysis, ranked: Ranked, order: Ints) -> None:
        self._analysis, self._ranked, self._order = analysis, ranked, order
        self._listed = _nothing_listed(len(analysis.text), len(order))
        self._position = self._count = 0

    def first(self, count: int) -> Ints:
        """The best `count` candidates that are kept, or all of them if there are fewer."""
        text, features, referent = self._analysis.text, self._analysis.features, 0
        while True:
            self._position, self._count, start, name, end = _advance(
                text.morphology,
                features,
                self._ranked,
                self._order,
                self._listed,
                (self._position, self._count, count, referent),
            )
            if name == MISSING:
                return self._listed.candidates[: self._count]
            referent = self._referent(start, name, end)

    def _referent(self, start: int, name: int, end: int) -> int:
        """The key of what a common noun and a name refer to. `otok Pašman` (the island of Pašman)
        is what the name is, but `kupnja Ine` (the purchase of INA) is not."""
        text, features = self._analysis.text, self._analysis.features
        key = slice_key(features.stem, name, end)
        dependent = keeps_oblique_case(span_of(text, start, end), name - start)
        if dependent:
            return pair_key(key, text.morphology.case.item(name))
        # The name is listed by itself, unless it may need its title: `papa Franjo` (Pope Francis).
        lone_person = features.person_end[name] == end == name + 1
        return _SUPERFLUOUS if features.name_end[name] == end and not lone_person else key


@kernel
def _nothing_listed(tokens: int, candidates: int) -> _Listed:
    return _Listed(
        np.zeros(tokens, np.int16),
        np.full((tokens, 2), MISSING),
        empty_index(candidates),
        np.empty(candidates, np.int64),
    )


@kernel
def _advance(
    morphology: Morphology,
    features: TokenFeatures,
    ranked: Ranked,
    order: Ints,
    listed: _Listed,
    progress: tuple[int, int, int, int],
) -> tuple[int, int, int, int, int]:
    """List candidates from `position` in the order until `count` reaches `wanted`, and return
    those two as they then are.

    It stops early at a common noun with a name, and also returns where that mention starts, where
    its name does, and where it ends. Call it again with the key of that phrase's `referent`.
    """
    position, count, wanted, referent = progress
    candidates = ranked.candidates
    while position < len(order) and count < wanted:
        candidate, adds = order[position], False
        for mention in mentions_of(candidates, candidate):
            start, end = candidates.start[mention], candidates.end[mention]
            adds = adds or not _is_covered(features, listed.lengths, start, end)
        if adds and not _repeats_a_concept(ranked, listed.concepts, candidate):
            first = candidates.bounds[candidate]
            start, end = candidates.start[first], candidates.end[first]
            name = name_after_noun(morphology, features, start, end)
            if name != MISSING and not referent:
                return position, count, start, name, end
            key = referent or candidates.key[candidate]
            if key != _SUPERFLUOUS and intern(listed.referents, key, count) == count:
                listed.candidates[count], count = candidate, count + 1
                _cover(listed.lengths, candidates, candidate)
                _cover(listed.lengths, candidates, ranked.pairs[candidate])
                if ranked.types[candidate] == CONCEPT:
                    _mark_concept(listed.concepts, candidates, candidate)
        position, referent = position + 1, 0
    return position, count, MISSING, MISSING, MISSING


@inner
def _cover(lengths: Ints, candidates: Candidates, candidate: int) -> None:
    for mention in mentions_of(candidates, candidate):
        start = candidates.start[mention]
        lengths[start] |= 1 << candidates.end[mention] - start


@inner
def _mark_concept(concepts: Ints, candidates: Candidates, candidate: int) -> None:
    for mention in mentions_of(candidates, candidate):
        for token in range(candidates.start[mention], candidates.end[mention]):
            concepts[token, 0], concepts[token, 1] = candidate, mention


@inner
def _repeats_a_concept(ranked: Ranked, concepts: Ints, candidate: int) -> bool:
    """Whether it is a concept in or around a listed one, and the text is not about both."""
    candidates, mentions = ranked.candidates, mentions_of(ranked.candidates, candidate)
    for mention in mentions:
        start, end = candidates.start[mention], candidates.end[mention]
        for token in range(start, end if ranked.types[candidate] == CONCEPT else start):
            other, its = concepts[token, 0], concepts[token, 1]
            nested = (candidates.start[its] - start) * (candidates.end[its] - end) <= 0
            if other != MISSING and nested:
                own = abs(len(mentions) - len(mentions_of(candidates, other)))
                if ranked.scores[candidate] < (
                    _GOOD_SCORE if own >= _OWN_MENTIONS else _SURE_SCORE
                ):
                    return True
    return False


@inner
def _is_covered(features: TokenFeatures, lengths: Ints, start: int, end: int) -> bool:
    """Whether a mention crosses a listed one, lies inside one without being a name, or is long
    and holds several."""
    named, held = features.name_end[start] == end, 0
    for other_start in range(max(start - MOST_TOKENS, 0), end):
        overlaps = False
        for length in range(1, MOST_TOKENS + 1 if lengths[other_start] else 0):
            other_end = other_start + length
            if lengths[other_start] >> length & 1 and other_end > start:
                holds = start <= other_start and other_end <= end
                inside = other_start <= start and end <= other_end
                if holds == inside or (inside and not named):
                    return True
                overlaps = True
        held += overlaps
    return held > 1 and end - start > 3 and not named
