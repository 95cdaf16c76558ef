"""Features of a candidate in the model's corpus: how common it is, and how editors treated it."""

from kljuc.kernels.logarithm import log_count
from kljuc.keyphrases.features.declaration import Why, per_candidate
from kljuc.keyphrases.features.doc import Candidate, Doc
from kljuc.keyphrases.phrase_table import CHOSEN, FOUND, OFFERED
from kljuc.keyphrases.subjects.index import LINEAR, VOTE


@per_candidate(Why.RARE)
def idf(doc: Doc, candidate: Candidate) -> float:
    return float(min(doc.corpus.idf[candidate.number], 5))


@per_candidate(Why.RARE)
def unseen(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.corpus.counts[candidate.number, FOUND] == 0)


@per_candidate(Why.RARE)
def familiarity(doc: Doc, candidate: Candidate) -> float:
    return doc.corpus.familiarity


@per_candidate(Why.HISTORY)
def ever_chosen(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.corpus.counts[candidate.number, CHOSEN] > 0)


@per_candidate(Why.HISTORY)
def times_chosen(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + doc.corpus.counts[candidate.number, CHOSEN])


@per_candidate(Why.HISTORY)
def choice_rate(doc: Doc, candidate: Candidate) -> float:
    counts = doc.corpus.counts[candidate.number]
    return float(counts[CHOSEN] / (counts[OFFERED] + 1))


@per_candidate(Why.HISTORY)
def times_passed(doc: Doc, candidate: Candidate) -> float:
    counts = doc.corpus.counts[candidate.number]
    return log_count(1 + counts[OFFERED] - counts[CHOSEN])


@per_candidate(Why.HISTORY)
def neighbours_vote(doc: Doc, candidate: Candidate) -> float:
    return float(doc.corpus.votes[candidate.number, VOTE])


@per_candidate(Why.HISTORY)
def neighbours_linear(doc: Doc, candidate: Candidate) -> float:
    return float(doc.corpus.votes[candidate.number, LINEAR])
