"""Copy the few candidates that are shown out of the arrays, as objects that Python reads fast."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kljuc.croatian.names.types import phrase_types
from kljuc.croatian.noun_phrases import Candidates, mentions_of
from kljuc.croatian.spans import WORD_COLUMNS, Span, read_span, span_key, write_span
from kljuc.croatian.tagged import Morphology
from kljuc.kernels.hashing import contains
from kljuc.kernels.jit import Ints, kernel, put
from kljuc.keyphrases.analysis import Analysis
from kljuc.text.tokenizer import Shape, Spelling, Tokens

_ORDINAL = Shape.ORDINAL.value
_MOST_VOTERS = 12  # mentions of one phrase that have a say in its dictionary form


class Entry(NamedTuple):
    candidate: int
    key: int
    type: int  # a row of `PHRASE_TYPES`
    is_name: bool  # the model's corpus has it with a capital wherever it stands
    first: list[int]  # the start and end of its first mention in the clean text
    places: list[list[int]]  # where it and its acronym pair occur in the text as sent
    mentions: list[tuple[Span, int]]  # each different way that it is written, and how many times


def candidate_types(analysis: Analysis, candidates: Candidates, pairs: Ints) -> Ints:
    """Each candidate's row of `PHRASE_TYPES`."""
    ordinal = analysis.text.tokens.shape == _ORDINAL  # which cannot have a capital
    return phrase_types(analysis.names, analysis.features.capital | ordinal, candidates, pairs)


def entries(
    analysis: Analysis, candidates: Candidates, pairs: Ints, types: Ints, names: Ints, batch: Ints
) -> Iterator[Entry]:
    """An entry for each candidate in `batch`. `names` is `PhraseTable.name_index`."""
    text = analysis.text
    tables = _tabulate(
        text.tokens,
        text.spelling,
        text.morphology,
        candidates,
        pairs,
        names,
        batch,
    )
    heads, clean, times, words = (table.tolist() for table in tables)
    sent = (
        np.transpose(text.clean.original_span(*tables[1].T)).tolist()
        if text.clean.source
        else clean
    )
    place = mention = word = 0
    for candidate, key, is_name, length, places_end, mentions_end in heads:
        mentions = []
        for count in times[mention:mentions_end]:
            mentions.append((read_span(text, words[word : word + length]), count))
            word += length
        yield Entry(
            candidate,
            key,
            types.item(candidate),
            bool(is_name),
            clean[place],
            sent[place:places_end],
            mentions,
        )
        place, mention = places_end, mentions_end


@kernel
def _tabulate(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    candidates: Candidates,
    pairs: Ints,
    names: Ints,
    batch: Ints,
) -> tuple[Ints, Ints, Ints, Ints]:
    """Four tables: a row for each entry, each place, each different mention and each word."""
    starts, ends = candidates.start, candidates.end
    place = word = 0
    for candidate in batch:
        first, count = candidates.bounds[candidate], len(mentions_of(candidates, candidate))
        place += count + len(mentions_of(candidates, pairs[candidate]))
        word += min(count, _MOST_VOTERS) * (ends[first] - starts[first])
    heads, places = np.empty((len(batch), 6), np.int64), np.empty((place, 2), np.int64)
    words, keys = np.empty((word, WORD_COLUMNS), np.int64), np.empty(word, np.int64)
    times = np.zeros(word, np.int64)

    place = word = different = 0
    for row, candidate in enumerate(batch):
        for shown in (candidate, pairs[candidate]):
            for mention in mentions_of(candidates, shown):
                put(places[place], (tokens.start[starts[mention]], tokens.end[ends[mention] - 1]))
                place += 1
        first = candidates.bounds[candidate]
        length, voters, earlier = ends[first] - starts[first], 0, different
        for mention in mentions_of(candidates, candidate):
            # A shorter mention, such as a lone surname, cannot spell the phrase.
            if ends[mention] - starts[mention] == length and voters < _MOST_VOTERS:
                rows = words[word : word + length]
                write_span(tokens, spelling, morphology, starts[mention], ends[mention], rows)
                keys[different], same, voters = span_key(spelling, rows), earlier, voters + 1
                while keys[same] != keys[different]:
                    same += 1
                times[same] += 1
                if same == different:
                    different, word = different + 1, word + length
        key = candidates.key[candidate]
        put(heads[row], (candidate, key, contains(names, key), length, place, different))
    return heads, places, times[:different], words[:word]
