"""The candidates to list, as plain lists: Python reads those far faster than arrays."""

from collections.abc import Iterator

import numpy as np

from kljuc.arrays.hashing import MISSING, find
from kljuc.arrays.kernel import Ints, kernel, put
from kljuc.keyphrases.candidates import Candidates, Parts, mentions_of
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.repeats import without_repeats
from kljuc.language.endings import Text
from kljuc.language.mentions import FIELDS, MOST_READ, describe_mentions

Rows = list[list[int]]
# A candidate, its key, its number of words, whether it keeps its capital wherever it stands, its
# mentions' places in the clean text, and their words; see `describe_mentions`.
Entry = tuple[int, int, int, int, Rows, Rows]

_USUAL_LIST = 10


def entries(task: Task, ranking: Ranking, order: Ints, *, distinct: bool) -> Iterator[Entry]:
    """Worked out for the head of the order first, and for more only if more are taken."""
    text, found = task.analysis.text, ranking.candidates
    arrays, names = (text.tokens, text.spelling, text.words), task.model.phrases.name_index
    partner = np.full(len(found.key), MISSING) if ranking.partner is None else ranking.partner
    done, limit = 0, min(task.options.top_k or _USUAL_LIST, len(order))
    while done < limit:
        heads, places, words = _tabulate(
            arrays, task.analysis.parts, found, partner, names, order, distinct, done, limit
        )
        place = word = 0
        for candidate, key, length, named, places_end, words_end in heads.tolist():
            lists = places[place:places_end].tolist(), words[word:words_end].tolist()
            yield candidate, key, length, named, *lists
            place, word = places_end, words_end
        if done + len(heads) < limit:
            return
        done, limit = limit, min(4 * limit, len(order))


@kernel
def _tabulate(
    text: Text,
    parts: Parts,
    found: Candidates,
    partner: Ints,
    names: Ints,
    order: Ints,
    distinct: bool,
    done: int,
    limit: int,
) -> tuple[Ints, Ints, Ints]:
    """Each entry's numbers, with the end of its rows in the other two tables; and those tables."""
    batch = without_repeats(text, parts, found, partner, order, limit) if distinct else order
    batch, tokens = batch[done:limit], text[0]
    place = word = 0
    for candidate in batch:
        first, count = found.bounds[candidate], len(mentions_of(found, candidate))
        place += count + len(mentions_of(found, partner[candidate]))
        word += min(count, MOST_READ) * (found.end[first] - found.start[first])
    heads, places = np.empty((len(batch), 6), np.int64), np.empty((place, 2), np.int64)
    words = np.zeros((word, FIELDS), np.int64)

    place = word = 0
    for row, candidate in enumerate(batch):
        for own in (candidate, partner[candidate]):
            for mention in mentions_of(found, own):
                places[place, 0] = tokens.start[found.start[mention]]
                places[place, 1], place = tokens.end[found.end[mention] - 1], place + 1
        first, stop = found.bounds[candidate], found.bounds[candidate + 1]
        starts, ends, key = found.start[first:stop], found.end[first:stop], found.key[candidate]
        word += describe_mentions(text, starts, ends, words[word:])
        start, length = starts[0], ends[0] - starts[0]
        one_name = length > 1 and parts.capital[start] and parts.glued[start + 1]
        named = one_name or find(names, key) != MISSING
        put(heads[row], (candidate, key, length, named, place, word))
    return heads, places, words
