"""What every method starts from: a tagged text and its candidates."""

from dataclasses import dataclass

import numpy as np

from kljuc.arrays.kernel import Ints
from kljuc.keyphrases.candidates import Candidates, Parts, find_candidates, gather
from kljuc.keyphrases.names import join_surnames, pair_acronyms
from kljuc.keyphrases.roles import roles
from kljuc.keyphrases.terms import Terms
from kljuc.language.stems import stems
from kljuc.language.tagged import TaggedText


@dataclass(frozen=True)
class Analysis:
    text: TaggedText
    parts: Parts
    candidates: Candidates
    partner: Ints  # see `names.pair_acronyms`


def analyse(text: TaggedText, vocabulary: Terms | None = None) -> Analysis:
    """A vocabulary's terms are candidates whatever their grammar, under the terms' own keys."""
    stem = stems(text)
    parts = Parts(stem, *roles(text, stem))
    found = find_candidates(text.tokens, text.words, parts)
    found = join_surnames(text.tokens, text.spelling, text.words, parts, found)
    if vocabulary is not None:
        found = _with_terms(found, vocabulary, text, stem)
    partner = pair_acronyms(text.tokens, text.spelling, text.words, parts, found)
    return Analysis(text, parts, found, partner)


def _with_terms(found: Candidates, terms: Terms, text: TaggedText, stem: Ints) -> Candidates:
    matches = terms.find(text, stem)
    width = len(text) + 1
    other = ~np.isin(found.start * width + found.end, matches.start * width + matches.end)
    return gather(
        np.append(terms.keys[matches.term], np.repeat(found.key, np.diff(found.bounds))[other]),
        np.append(matches.start, found.start[other]),
        np.append(matches.end, found.end[other]),
    )
