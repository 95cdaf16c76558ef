"""What a feature can read: the analysed text, and the statistics that several features share."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.noun_phrases import Candidates, first_noun, mentions_of
from kljuc.croatian.roles import CONTENT_ROLES, TokenFeatures
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.hashing import MISSING, group
from kljuc.kernels.jit import Bools, Floats, Ints, inner, step
from kljuc.text.lines import Break
from kljuc.text.tokenizer import Shape, Spelling, Tokens

_LONGEST_HEADING = 10  # tokens


class Layout(NamedTuple):
    """One entry per token. Sentences and paragraphs count from 1, after the title."""

    sentence: Ints
    paragraph: Ints
    in_heading: Bools


class StemStats(NamedTuple):
    """`number` has one entry per token, and is its row in the others."""

    number: Ints
    first: Ints  # token
    mentions: Ints
    centrality: Floats  # its mentions, each weighted by how early it comes


class MentionStats(NamedTuple):
    """One entry per mention."""

    alone: Bools  # no noun or adjective stands beside it
    new_left: Bools  # no earlier mention of its candidate has the same stem on its left
    new_right: Bools


class Nesting(NamedTuple):
    """One entry per candidate."""

    absorbed: Floats  # the greatest share of its mentions that lie in one longer candidate
    extensions: Ints  # the candidates that are it and one more token
    cohesion: Floats  # the greatest share of a shorter candidate's mentions that lie in it


class TopicFit(NamedTuple):
    """One entry per token, which is zero for a word that the topic model lacks."""

    lift: Floats  # log p(w|d) / p(w)
    focus: Floats  # the share of the word's likeliest topic in p(w|d)
    reduced: Floats  # θ of the reduced topic that the word is in


class Corpus(NamedTuple):
    """What the model's corpus says of the candidates."""

    counts: Ints  # their rows of `PhraseTable.counts`
    idf: Floats
    familiarity: float  # the share of them that it has
    votes: Floats  # see `Suggestions.votes`


class General(NamedTuple):
    """What the language at large says."""

    phrases: Ints  # the candidates' rows of `Termbase.entries`
    words: Ints  # the tokens'
    prominence: Ints  # each candidate's in the gazetteer


class Doc(NamedTuple):
    tokens: Tokens
    spelling: Spelling
    morphology: Morphology
    features: TokenFeatures  # of each token, such as its stem
    size: int  # tokens
    title_tokens: int
    candidates: Candidates
    most_mentions: int  # of any candidate
    acronym_pair: Ints  # see `pair_acronyms`
    layout: Layout
    stems: StemStats
    mentions: MentionStats
    nesting: Nesting
    topics: TopicFit
    corpus: Corpus
    general: General
    name_votes: Floats  # see `names/types.py`


class Candidate(NamedTuple):
    number: int  # its row in the arrays that have one entry per candidate
    start: int  # these three are tokens of the mention that spells it in full
    end: int
    noun: int  # see `first_noun`
    first: int  # the token at which its earliest mention starts
    last: int  # and its latest
    mentions: int  # how many


class Mention(NamedTuple):
    """At the edge of a sentence, its outermost token stands in for the missing neighbour."""

    number: int  # its row in the arrays that have one entry per mention
    candidate: Candidate
    start: int
    end: int
    noun: int
    has_left: bool
    has_right: bool
    left: int
    right: int


@inner
def candidate_at(doc: Doc, number: int) -> Candidate:
    candidates = doc.candidates
    row, stop = candidates.bounds[number], candidates.bounds[number + 1]
    first = last = start = candidates.start[row]
    for mention in range(row + 1, stop):
        first, last = min(first, candidates.start[mention]), max(last, candidates.start[mention])
    end = candidates.end[row]
    noun = first_noun(doc.features.role, start, end)
    return Candidate(number, start, end, noun, first, last, stop - row)


@inner
def mention_at(doc: Doc, candidate: Candidate, number: int) -> Mention:
    start, end = doc.candidates.start[number], doc.candidates.end[number]
    has_left, has_right = _joins_previous(doc.tokens, start), _joins_previous(doc.tokens, end)
    noun, left, right = (
        first_noun(doc.features.role, start, end),
        start - has_left,
        end - 1 + has_right,
    )
    return Mention(number, candidate, start, end, noun, has_left, has_right, left, right)


@inner
def _joins_previous(tokens: Tokens, token: int) -> bool:
    return bool(token < len(tokens.before) and tokens.before[token] == Break.NONE)


@step
def layout_of(tokens: Tokens, title_tokens: int) -> Layout:
    size = len(tokens.start)
    layout = Layout(np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size, np.bool_))
    sentence = paragraph = start = 0
    for token in range(title_tokens, size):
        sentence += tokens.before[token] >= Break.SENTENCE
        if tokens.before[token] == Break.PARAGRAPH:
            paragraph, start = paragraph + 1, token
        layout.sentence[token], layout.paragraph[token] = sentence, paragraph
        if token + 1 == size or tokens.before[token + 1] == Break.PARAGRAPH:
            heading = token - start < _LONGEST_HEADING and tokens.shape[token] != Shape.MARK
            layout.in_heading[start : token + 1] = heading
    return layout


@step
def stem_stats(stems: Ints) -> StemStats:
    numbers, firsts = group(stems)
    counts, centrality = np.zeros(len(firsts), np.int64), np.zeros(len(firsts))
    for token, number in enumerate(numbers):
        counts[number] += 1
        centrality[number] += 1 / (token + 10)
    return StemStats(numbers, firsts, counts, centrality)


@step
def mention_stats(tokens: Tokens, role: Ints, stems: Ints, candidates: Candidates) -> MentionStats:
    """`stems` is `StemStats.number`."""
    size, count = len(stems), len(candidates.start)
    alone, new_left, new_right = (
        np.empty(count, np.bool_),
        np.empty(count, np.bool_),
        np.empty(count, np.bool_),
    )
    last_beside = np.full((2, size + 1), MISSING)  # by side and stem; `size` is the text's edge
    for candidate in range(len(candidates.key)):
        for mention in mentions_of(candidates, candidate):
            start, end = candidates.start[mention], candidates.end[mention]
            alone[mention] = not (
                (_joins_previous(tokens, start) and role[start - 1] in CONTENT_ROLES)
                or (_joins_previous(tokens, end) and role[end] in CONTENT_ROLES)
            )
            left, right = stems[start - 1] if start else size, stems[end] if end < size else size
            new_left[mention] = last_beside[0, left] != candidate
            new_right[mention] = last_beside[1, right] != candidate
            last_beside[0, left] = last_beside[1, right] = candidate
    return MentionStats(alone, new_left, new_right)


@step
def nesting_of(candidates: Candidates, size: int) -> Nesting:
    counts, starts, ends = np.diff(candidates.bounds), candidates.start, candidates.end
    nesting = Nesting(np.zeros(len(counts)), np.zeros(len(counts), np.int64), np.zeros(len(counts)))
    longest = (ends - starts).max() if len(counts) else 0
    at = np.full((size, longest + 1), MISSING, np.int32)  # candidates, by start and length
    for candidate in range(len(counts)):
        for mention in mentions_of(candidates, candidate):
            at[starts[mention], ends[mention] - starts[mention]] = candidate
    for outer, first in enumerate(candidates.bounds[:-1]):
        start, end = starts[first], ends[first]
        for inner_start in range(start, end):
            for length in range(1, min(end - inner_start, end - start - 1) + 1):
                nested = at[inner_start, length]
                if nested != MISSING:
                    share = min(counts[outer] / counts[nested], 1.0)
                    nesting.absorbed[nested] = max(nesting.absorbed[nested], share)
                    nesting.extensions[nested] += length == end - start - 1
                    nesting.cohesion[outer] = max(nesting.cohesion[outer], share)
    return nesting


@step
def topic_fit(phi: Floats, theta: Floats, rows: Ints, reduced: Ints) -> TopicFit:
    """`rows` has each token's row of φ, and `reduced` each row's reduced topic."""
    fit = TopicFit(np.zeros(len(rows)), np.zeros(len(rows)), np.zeros(len(rows)))
    for token, row in enumerate(rows):
        if row != MISSING:
            here = anywhere = best = 0.0
            for topic in range(len(theta)):
                here += phi[row, topic] * theta[topic]
                anywhere += phi[row, topic]
                best = max(best, phi[row, topic] * theta[topic])
            fit.lift[token], fit.focus[token] = np.log(here * len(theta) / anywhere), best / here
            fit.reduced[token] = 0 if reduced[row] == MISSING else theta[reduced[row]]
    return fit
