"""The corpus of the shipped topics: as much of each kind of open text, and only telling words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kljuc.croatian.tagged import TaggedText
from kljuc.kernels.jit import Bools
from kljuc.keyphrases.analysis import Analysis
from kljuc.model_building.termbase import tokens_of
from kljuc.topics.corpus import BowBuilder, BowCorpus

_MOST_TOKENS = 135_000  # of one source
_RAREST = 4  # documents
_JUDGED_FROM = 8  # labelled texts that have a word
_TELLING = 0.09  # the share of those in which it is part of a keyphrase


def topic_corpus(
    sources: Mapping[str, Sequence[TaggedText]], labelled: Iterable[tuple[Analysis, Bools]]
) -> BowCorpus:
    """`labelled` has texts with their chosen candidates. A word that is seldom part of a keyphrase,
    as `velik` (big) and `godina` (year) are, fits every topic and is left out."""
    builder = BowBuilder()
    for texts in sources.values():
        # The shortest first, so that a large source gives many subjects.
        ordered = sorted(texts, key=len)
        for text in ordered[: np.cumsum(list(map(len, ordered))).searchsorted(_MOST_TOKENS)]:
            builder.add(text)
    corpus = builder.corpus()

    offered, chosen = Counter[int](), Counter[int]()
    for analysis, mask in labelled:
        offered.update(set(analysis.features.stem.tolist()))
        chosen.update(set(analysis.features.stem[tokens_of(analysis, mask)].tolist()))
    telling = [
        offered[stem] < _JUDGED_FROM or chosen[stem] >= _TELLING * offered[stem]
        for stem in corpus.stems.tolist()
    ]
    return corpus.only(np.flatnonzero((corpus.spread() >= _RAREST) & telling))
