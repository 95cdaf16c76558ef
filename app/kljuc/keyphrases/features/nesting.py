"""Features of how a candidate relates to others: those in or around it, and its acronym."""

from kljuc.croatian.noun_phrases import mentions_of
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.logarithm import log_count
from kljuc.keyphrases.features.declaration import Why, per_candidate
from kljuc.keyphrases.features.doc import Candidate, Doc


@per_candidate(Why.STANDS_ALONE)
def absorbed(doc: Doc, candidate: Candidate) -> float:
    return float(doc.nesting.absorbed[candidate.number])


@per_candidate(Why.WORDS_RECUR)
def extensions(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + doc.nesting.extensions[candidate.number])


@per_candidate(Why.STANDS_ALONE)
def cohesion(doc: Doc, candidate: Candidate) -> float:
    return float(doc.nesting.cohesion[candidate.number])


@per_candidate(Why.FREQUENT)
def acronym_pair_count(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + len(mentions_of(doc.candidates, doc.acronym_pair[candidate.number])))


@per_candidate(Why.EARLY)
def acronym_pair_first(doc: Doc, candidate: Candidate) -> float:
    pair = doc.acronym_pair[candidate.number]
    if pair == MISSING:
        return 0.0
    return 1 / log_count(3 + doc.candidates.start[doc.candidates.bounds[pair]])
