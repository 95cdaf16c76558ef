"""Find the terms of a list in a text, in any inflection."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kljuc.croatian.noun_phrases import Candidates
from kljuc.croatian.stems import spellings, stems
from kljuc.croatian.tagged import TaggedText
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, build_index, combine, find, find_all, mix
from kljuc.kernels.jit import Bools, Ints, kernel
from kljuc.keyphrases.options import Concept
from kljuc.keyphrases.phrase_keys import tag_phrases
from kljuc.text.cyrillic import to_latin
from kljuc.text.lines import Break
from kljuc.text.rewriting import Rewritten

_LONGEST_TERM = 40  # tokens; bounds the work at each place in a text


class Matches(NamedTuple):
    term: Ints
    start: Ints
    end: Ints

    def among(self, candidates: Candidates) -> Bools:
        """For each of the candidates' mentions, whether it is one of these."""
        spans = build_index(_span_keys(self.start, self.end))
        return find_all(spans, _span_keys(candidates.start, candidates.end)) >= 0


class Terms:
    """An indexed list of terms. The tagger often errs on a term that has no context, so a span
    matches if it has the term's stems, if its lemmas are the term's words, or if both have
    several words with the same roots."""

    def __init__(self, terms: Sequence[str | Concept]) -> None:
        concepts = [Concept.model_construct(term=t) if isinstance(t, str) else t for t in terms]
        self.terms = [name for concept in concepts for name in (concept.term, *concept.synonyms)]
        text, bounds = tag_phrases(self.terms)
        whole, roots = spellings(text.tokens, text.spelling.bare)
        stem = stems(text.tokens, text.spelling, text.morphology)
        views = [_index(view, bounds[:-1], bounds[1:]) for view in (stem, whole, roots)]
        self._indexes = [view[1:] for view in views]
        sizes = np.array([1 + len(concept.synonyms) for concept in concepts], np.int64)
        term_keys = views[0][0][np.cumsum(sizes) - sizes]
        self.keys = np.repeat(term_keys, sizes)  # as in `Candidates`; a synonym has its term's
        # Of two terms that differ only in inflection, the first is found.
        self.by_key = dict(zip(term_keys[::-1].tolist(), concepts[::-1], strict=True))
        self.lower_case = {to_latin(Rewritten(term.lower())).text for term in self.terms}
        self._by_key = build_index(term_keys)

    def has(self, keys: Ints) -> Bools:
        return find_all(self._by_key, keys) >= 0

    def find(self, text: TaggedText, stem: Ints) -> Matches:
        """The matches, in the order of the text. A span matches one term at most."""
        views = (stem, text.morphology.lemma, spellings(text.tokens, text.spelling.bare)[1])
        candidates = [
            _matches(view, text.tokens.before, *indexes, shortest)
            for view, indexes, shortest in zip(views, self._indexes, (1, 1, 2), strict=True)
        ]
        term, start, end = np.concatenate(candidates).T.copy()
        _, firsts = np.unique(start * (len(text) + 1) + end, return_index=True)
        return Matches(term[firsts], start[firsts], end[firsts])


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
