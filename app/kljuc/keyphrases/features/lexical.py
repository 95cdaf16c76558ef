"""Features of the nouns and adjectives that a candidate is made of."""

from math import log

from kljuc.kernels.jit import inner
from kljuc.kernels.logarithm import log_count
from kljuc.keyphrases.features.declaration import Why, per_word
from kljuc.keyphrases.features.doc import Doc


@per_word(Why.RARE)
def frequency(doc: Doc, token: int) -> float:
    return _zipf(doc, token)


@per_word(Why.WORDS_RECUR)
def word_count(doc: Doc, token: int) -> float:
    return log_count(doc.stems.mentions[doc.stems.number[token]])


@per_word(Why.EARLY)
def word_first(doc: Doc, token: int) -> float:
    return log_count(1 + doc.stems.first[doc.stems.number[token]])


@per_word(Why.HEADING)
def word_title(doc: Doc, token: int) -> bool:
    return bool(doc.stems.first[doc.stems.number[token]] < doc.title_tokens)


@per_word(Why.RARE)
def keyness(doc: Doc, token: int) -> float:
    """The word's term in the divergence of this text from the language."""
    mentions = doc.stems.mentions[doc.stems.number[token]]
    surprise = (log_count(mentions) - log_count(doc.size)) / log(10) + 9 - _zipf(doc, token)
    return log(1 + max(100 * mentions / doc.size * surprise, 0))


@per_word(Why.EARLY)
def centrality(doc: Doc, token: int) -> float:
    return log(doc.stems.centrality[doc.stems.number[token]])


@per_word(Why.RARE)
def letters(doc: Doc, token: int) -> float:
    return float(min(doc.tokens.end[token] - doc.tokens.start[token], 14))


@per_word(Why.TOPICS)
def topic_fit(doc: Doc, token: int) -> float:
    return float(doc.topics.lift[token])


@per_word(Why.TOPICS)
def topic_focus(doc: Doc, token: int) -> float:
    return float(doc.topics.focus[token])


@per_word(Why.TOPICS)
def reduced_topic(doc: Doc, token: int) -> float:
    return float(doc.topics.reduced[token])


@inner
def _zipf(doc: Doc, token: int) -> float:
    """The decimal logarithm of its lemma's uses per billion words."""
    return float(max(doc.morphology.frequency[token], 25) / 10)
