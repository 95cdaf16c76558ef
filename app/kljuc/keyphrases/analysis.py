"""What every method starts from: a tagged text and its candidates."""

from typing import NamedTuple

import numpy as np

from kljuc.arrays.kernel import Ints, kernel
from kljuc.keyphrases.candidates import Candidates, Parts, find_candidates, gather
from kljuc.keyphrases.names import join_surnames, pair_acronyms
from kljuc.keyphrases.roles import roles
from kljuc.keyphrases.terms import Terms
from kljuc.language.stems import stems
from kljuc.language.tagged import TaggedText, Words
from kljuc.language.tokens import Spelling, Tokens


class Analysis(NamedTuple):
    text: TaggedText
    parts: Parts
    candidates: Candidates
    partner: Ints  # see `names.pair_acronyms`


def analyse(text: TaggedText, vocabulary: Terms | None = None) -> Analysis:
    """A vocabulary's terms are candidates whatever their grammar, under the terms' own keys."""
    arrays = text.tokens, text.spelling, text.words
    parts, found, partner = _analyse(*arrays)
    if vocabulary is not None:
        found = _with_terms(found, vocabulary, text, parts.stem)
        partner = pair_acronyms(*arrays, parts, found)
    return Analysis(text, parts, found, partner)


@kernel
def _analyse(tokens: Tokens, spelling: Spelling, words: Words) -> tuple[Parts, Candidates, Ints]:
    stem = stems(tokens, spelling, words)
    role, capital, glued = roles(tokens, spelling, words, stem)
    parts = Parts(stem, role, capital, glued)
    found = join_surnames(tokens, spelling, words, parts, find_candidates(tokens, words, parts))
    return parts, found, pair_acronyms(tokens, spelling, words, parts, found)


def _with_terms(found: Candidates, terms: Terms, text: TaggedText, stem: Ints) -> Candidates:
    matches = terms.find(text, stem)
    other = ~matches.among(found)
    return gather(
        np.append(terms.keys[matches.term], np.repeat(found.key, np.diff(found.bounds))[other]),
        np.append(matches.start, found.start[other]),
        np.append(matches.end, found.end[other]),
    )
