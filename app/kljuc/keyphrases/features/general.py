"""Features of a candidate in the language at large, from the termbase and the gazetteer."""

from kljuc.croatian.names.gazetteer import Hint
from kljuc.croatian.roles import CONTENT_ROLES
from kljuc.kernels.jit import Ints, inner
from kljuc.kernels.logarithm import log_count
from kljuc.keyphrases.features.declaration import Why, per_candidate, per_word
from kljuc.keyphrases.features.doc import Candidate, Doc
from kljuc.keyphrases.termbase import CHOSEN, FOUND, LISTS, OFFERED, RECURS, Lists


@per_candidate(Why.ESTABLISHED)
def in_wikipedia(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.general.phrases[candidate.number, LISTS] & Lists.WIKIPEDIA.value)


@per_candidate(Why.ESTABLISHED)
def in_eurovoc(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.general.phrases[candidate.number, LISTS] & Lists.EUROVOC.value)


@per_candidate(Why.ESTABLISHED)
def in_iate(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.general.phrases[candidate.number, LISTS] & Lists.IATE.value)


@per_candidate(Why.ESTABLISHED)
def in_wordnet(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.general.phrases[candidate.number, LISTS] & Lists.WORDNET.value)


@per_candidate(Why.RARE)
def general_count(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + doc.general.phrases[candidate.number, FOUND])


@per_candidate(Why.ESTABLISHED)
def collocation(doc: Doc, candidate: Candidate) -> float:
    """The share of the documents with its rarest word that have all of it."""
    fewest = doc.general.words[candidate.noun, FOUND]
    for token in range(candidate.start, candidate.end):
        if doc.features.role[token] in CONTENT_ROLES:
            fewest = min(fewest, doc.general.words[token, FOUND])
    return float(min(doc.general.phrases[candidate.number, FOUND] / (fewest + 2), 1))


@per_candidate(Why.SUBJECT)
def recurrence(doc: Doc, candidate: Candidate) -> float:
    return _recurrence(doc.general.phrases[candidate.number])


@per_candidate(Why.SUBJECT)
def general_choice_rate(doc: Doc, candidate: Candidate) -> float:
    return _choice_rate(doc.general.phrases[candidate.number])


@per_candidate(Why.SUBJECT)
def general_times_chosen(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + doc.general.phrases[candidate.number, CHOSEN])


@per_candidate(Why.SUBJECT)
def noun_choice_rate(doc: Doc, candidate: Candidate) -> float:
    return _choice_rate(doc.general.words[candidate.noun])


@per_word(Why.RARE)
def word_spread(doc: Doc, token: int) -> float:
    return log_count(1 + doc.general.words[token, FOUND])


@per_word(Why.SUBJECT)
def word_recurrence(doc: Doc, token: int) -> float:
    return _recurrence(doc.general.words[token])


@per_word(Why.SUBJECT)
def word_choice_rate(doc: Doc, token: int) -> float:
    return _choice_rate(doc.general.words[token])


@per_candidate(Why.NAME)
def renown(doc: Doc, candidate: Candidate) -> float:
    return float(doc.general.prominence[candidate.number])


@per_candidate(Why.NAME)
def as_person(doc: Doc, candidate: Candidate) -> float:
    """The mean probability that a mention of it is a person's whole name."""
    return float(doc.name_votes[candidate.number, Hint.PERSON.value] / candidate.mentions)


@per_candidate(Why.NAME)
def as_place(doc: Doc, candidate: Candidate) -> float:
    return float(doc.name_votes[candidate.number, Hint.PLACE.value] / candidate.mentions)


@per_candidate(Why.NAME)
def as_organisation(doc: Doc, candidate: Candidate) -> float:
    return float(doc.name_votes[candidate.number, Hint.ORGANISATION.value] / candidate.mentions)


@per_candidate(Why.NAME)
def as_other_name(doc: Doc, candidate: Candidate) -> float:
    return float(doc.name_votes[candidate.number, Hint.NAME.value] / candidate.mentions)


@inner
def _recurrence(entry: Ints) -> float:
    """How often a text that has it once has it again. A subject does; a turn of speech does not."""
    return float((entry[RECURS] + 0.5) / (entry[FOUND] + 2))


@inner
def _choice_rate(entry: Ints) -> float:
    return float((entry[CHOSEN] + 0.3) / (entry[OFFERED] + 2))
