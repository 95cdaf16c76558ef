"""Make profiles of an archive's documents, and add them to those of an earlier model."""

from collections.abc import Sequence

import numpy as np

from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Ints
from kljuc.keyphrases.subjects.profiles import (
    PROFILE,
    Profiles,
    inverse_frequency,
    most_telling,
    term_frequencies,
)
from kljuc.text.alphabet import plain_keys
from kljuc.topics.corpus import BowCorpus

_NOTHING = Profiles(
    (),
    np.zeros(0, np.int64),
    np.zeros(0, np.int32),
    0,
    np.zeros((0, PROFILE), np.int32),
    np.zeros((0, PROFILE), np.float16),
)


def profiles_of(
    corpus: BowCorpus,
    counted: Sequence[int],
    profiled: Sequence[int],
    earlier: Profiles | None,
    kept: Ints,
) -> Profiles:
    """The earlier profiles in `kept`, and then those of the corpus's documents in `profiled`.
    The documents in `counted` show how common each word is."""
    earlier = earlier or _NOTHING
    row_of = earlier.rows_of(corpus.stems, plain_keys(corpus.words))
    new = np.flatnonzero(row_of == MISSING)
    row_of[new] = len(earlier.words) + np.arange(len(new))
    words = [*earlier.words, *(corpus.words[word] for word in new.tolist())]
    spread, documents = np.pad(earlier.spread, (0, len(new))), earlier.documents + len(counted)
    for document in counted:
        spread[row_of[corpus.documents[document]]] += 1

    idf = inverse_frequency(spread, documents)
    rows = np.pad(earlier.rows[kept], ((0, len(profiled)), (0, 0)))
    frequencies = np.pad(earlier.frequencies[kept], ((0, len(profiled)), (0, 0)))
    for profile, document in enumerate(profiled, len(kept)):
        bag = row_of[corpus.documents[document]]
        firsts, counts = term_frequencies(bag)
        best = most_telling(counts * idf[bag[firsts]])
        rows[profile, : len(best)], frequencies[profile, : len(best)] = (
            bag[firsts[best]],
            counts[best],
        )

    # Words are put in alphabetical order, since that of their first use would spell out a text.
    needed = np.union1d(rows, np.flatnonzero(spread > 1)).tolist() if words else []
    order = np.array(sorted(needed, key=words.__getitem__), np.int64)
    moved = np.zeros(len(words) + 1, np.int32)
    moved[order] = np.arange(len(order))
    places = np.argsort(moved[rows], axis=1, kind="stable")
    return Profiles(
        [words[word] for word in order.tolist()],
        np.append(earlier.stems, corpus.stems[new])[order],
        spread[order],
        documents,
        np.take_along_axis(moved[rows], places, axis=1),
        np.take_along_axis(frequencies, places, axis=1),
    )
