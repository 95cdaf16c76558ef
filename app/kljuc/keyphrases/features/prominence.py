"""Features of how often and where a text mentions each candidate."""

from kljuc.croatian.noun_phrases import mentions_of
from kljuc.kernels.jit import Bools, inner
from kljuc.kernels.logarithm import log_count
from kljuc.keyphrases.features.declaration import Why, per_candidate
from kljuc.keyphrases.features.doc import Candidate, Doc

_EARLY_TOKENS = 150


@per_candidate(Why.FREQUENT)
def count(doc: Doc, candidate: Candidate) -> float:
    return log_count(candidate.mentions)


@per_candidate(Why.FREQUENT)
def count_alone(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + _count(doc, candidate, doc.mentions.alone))


@per_candidate(Why.FREQUENT)
def density(doc: Doc, candidate: Candidate) -> float:
    return log_count(candidate.mentions) - log_count(doc.size)


@per_candidate(Why.FREQUENT)
def count_share(doc: Doc, candidate: Candidate) -> float:
    return candidate.mentions / doc.most_mentions


@per_candidate(Why.FREQUENT)
def count_once(doc: Doc, candidate: Candidate) -> bool:
    return candidate.mentions == 1


@per_candidate(Why.EARLY)
def first(doc: Doc, candidate: Candidate) -> float:
    return log_count(1 + candidate.first)


@per_candidate(Why.EARLY)
def first_share(doc: Doc, candidate: Candidate) -> float:
    return candidate.first / doc.size


@per_candidate(Why.EARLY)
def first_alone(doc: Doc, candidate: Candidate) -> float:
    earliest = doc.size
    for mention in mentions_of(doc.candidates, candidate.number):
        if doc.mentions.alone[mention]:
            earliest = min(earliest, doc.candidates.start[mention])
    return log_count(1 + earliest)


@per_candidate(Why.EARLY)
def first_in_text(doc: Doc, candidate: Candidate) -> float:
    """As `first`, without the title."""
    earliest = doc.size
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        earliest = min(earliest, start if start >= doc.title_tokens else doc.size)
    return log_count(1 + earliest - doc.title_tokens)


@per_candidate(Why.SPREAD)
def last_share(doc: Doc, candidate: Candidate) -> float:
    return candidate.last / doc.size


@per_candidate(Why.SPREAD)
def spread(doc: Doc, candidate: Candidate) -> float:
    """The share of the text's tenths that mention it."""
    seen = tenths = 0
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        tenth = 1 << (10 * start // doc.size)
        seen, tenths = seen | tenth, tenths + (seen & tenth == 0)
    return tenths / 10


@per_candidate(Why.HEADING)
def in_title(doc: Doc, candidate: Candidate) -> bool:
    return bool(candidate.first < doc.title_tokens)


@per_candidate(Why.HEADING)
def title_start(doc: Doc, candidate: Candidate) -> bool:
    return bool(candidate.first < min(doc.title_tokens, 2))


@per_candidate(Why.EARLY)
def in_lead(doc: Doc, candidate: Candidate) -> bool:
    found = False
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        found |= 1 <= doc.layout.sentence[start] <= 2
    return found


@per_candidate(Why.EARLY)
def early_count(doc: Doc, candidate: Candidate) -> float:
    early = 0
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        early += start < max(_EARLY_TOKENS, doc.size // 12)
    return log_count(1 + early)


@per_candidate(Why.SPREAD)
def late_count(doc: Doc, candidate: Candidate) -> float:
    late = 0
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        late += start > 0.85 * doc.size
    return log_count(1 + late)


@per_candidate(Why.SPREAD)
def paragraphs(doc: Doc, candidate: Candidate) -> float:
    changes, previous = 0, -1
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        changes += doc.layout.paragraph[start] != previous
        previous = doc.layout.paragraph[start]
    return log_count(changes)


@per_candidate(Why.HEADING)
def headings(doc: Doc, candidate: Candidate) -> float:
    in_headings = 0
    for mention in mentions_of(doc.candidates, candidate.number):
        start = doc.candidates.start[mention]
        in_headings += doc.layout.in_heading[start]
    return log_count(1 + in_headings)


@per_candidate(Why.FREQUENT)
def left_variety(doc: Doc, candidate: Candidate) -> float:
    """Different words before it, per mention."""
    return _count(doc, candidate, doc.mentions.new_left) / candidate.mentions


@per_candidate(Why.FREQUENT)
def right_variety(doc: Doc, candidate: Candidate) -> float:
    return _count(doc, candidate, doc.mentions.new_right) / candidate.mentions


@per_candidate(Why.SHAPE)
def text_length(doc: Doc, candidate: Candidate) -> float:
    return log_count(doc.size)


@per_candidate(Why.HEADING)
def has_title(doc: Doc, candidate: Candidate) -> bool:
    return bool(doc.title_tokens > 0)


@inner
def _count(doc: Doc, candidate: Candidate, marked: Bools) -> int:
    """How many of its mentions are marked."""
    total = 0
    for mention in mentions_of(doc.candidates, candidate.number):
        total += marked[mention]
    return total
