"""Find the terms of a list in a text, in any inflection."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.noun_phrases import Candidates
from kljuc.croatian.stems import spellings, stems
from kljuc.croatian.tagged import TaggedText
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, build_index, combine, find, find_all, mix
from kljuc.kernels.jit import Bools, Ints, kernel
from kljuc.keyphrases.phrase_keys import tag_phrases
from kljuc.text.cyrillic import to_latin
from kljuc.text.lines import Break
from kljuc.text.rewriting import Rewritten

_LONGEST_TERM = 40  # tokens; bounds the work at each place in a text


class Matches(NamedTuple):
    term: Ints
    start: Ints
    end: Ints

    def only(self, kept: Bools | Ints) -> Matches:
        return Matches(self.term[kept], self.start[kept], self.end[kept])

    def one_per_span(self) -> Ints:
        """The rows of each span's first match, in the order of the text."""
        return np.unique((self.start << 32) + self.end, return_index=True)[1]

    def among(self, candidates: Candidates) -> Bools:
        """For each of the candidates' mentions, whether it is one of these."""
        spans = build_index(_span_keys(self.start, self.end))
        return find_all(spans, _span_keys(candidates.start, candidates.end)) >= 0

    def candidates_in(self, candidates: Candidates) -> Ints:
        """For each of these, the candidate that has it as a mention, or `MISSING`."""
        spans = build_index(_span_keys(candidates.start, candidates.end))
        mentions = find_all(spans, _span_keys(self.start, self.end))
        return np.searchsorted(candidates.bounds, mentions, "right") - 1


class Terms:
    """An indexed list of terms. The tagger often errs on a term that has no context, so a span
    matches if it has the term's stems, if its lemmas are the term's words, or if both have
    several words with the same roots."""

    def __init__(self, terms: Sequence[str]) -> None:
        self.terms = terms
        text, bounds = tag_phrases(terms)
        whole, roots = spellings(text.tokens, text.spelling.bare)
        stem = stems(text.tokens, text.spelling, text.morphology)
        views = [_index(view, bounds[:-1], bounds[1:]) for view in (stem, whole, roots)]
        self._indexes = [view[1:] for view in views]
        self.keys = views[0][0]  # as in `Candidates`

    @cached_property
    def by_key(self) -> dict[int, str]:
        """Of two terms that differ only in inflection, the first is found."""
        return dict(zip(self.keys[::-1].tolist(), self.terms[::-1], strict=True))

    @cached_property
    def lower_case(self) -> set[str]:
        return {to_latin(Rewritten(term.lower())).text for term in self.terms}

    def has(self, keys: Ints) -> Bools:
        return find_all(self._indexes[0][0], keys) >= 0

    def find(self, text: TaggedText, stem: Ints, *, names: bool = False) -> Matches:
        """The matches, in the order of the text. A span matches one term at most. For `names`,
        whose lemmas are often guessed, the root of a lone proper noun is enough."""
        roots = spellings(text.tokens, text.spelling.bare)[1]
        by_stem, by_lemma, by_root = self._indexes
        searches = [(stem, by_stem, 1), (text.morphology.lemma, by_lemma, 1), (roots, by_root, 2)]
        if names:
            searches.append((roots * (text.morphology.pos == Pos.PROPN.value), by_root, 1))
        candidates = [
            _matches(view, text.tokens.before, *indexes, shortest)
            for view, indexes, shortest in searches
        ]
        matches = Matches(*np.concatenate(candidates).T)
        return matches.only(matches.one_per_span())


def find_sequences(stem: Ints, before: Ints, starts: Ints, ends: Ints) -> Ints:
    """Rows of (span, start, end): every place where one of a text's spans recurs."""
    return _matches(stem, before, *_index(stem, starts, ends)[1:], 1)


@kernel
def _span_keys(starts: Ints, ends: Ints) -> Ints:
    return np.array([combine(0, starts[span], ends[span]) for span in range(len(starts))])


@kernel
def _index(view: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints, Ints]:
    """Each term's key, an index of those, and an index of the keys of all their beginnings."""
    keys, prefixes = np.full(len(starts), EMPTY_KEY), np.zeros(len(view), np.int64)
    for term in range(len(keys)):
        for token in range(starts[term], min(ends[term], starts[term] + _LONGEST_TERM)):
            keys[term] = prefixes[token] = mix(keys[term], view[token])
    return keys, build_index(keys), build_index(prefixes)


@kernel
def _matches(view: Ints, before: Ints, terms: Ints, prefixes: Ints, shortest: int) -> Ints:
    candidates = [(0, 0, 0)][:0]
    for start in range(len(view)):
        key = EMPTY_KEY
        for last in range(start, len(view)):
            key = mix(key, view[last])
            if find(prefixes, key) == MISSING or (last > start and before[last] != Break.NONE):
                break
            if find(terms, key) != MISSING and last + 1 - start >= shortest:
                candidates.append((find(terms, key), start, last + 1))
    table = np.empty((len(candidates), 3), np.int64)
    for row, match in enumerate(candidates):
        table[row] = match
    return table
