"""LDA by online variational Bayes, with gensim."""

from collections.abc import Callable
from itertools import islice

import numpy as np
from gensim.models import LdaModel

from kljuc.topics.corpus import BowCorpus, Fit

_CHUNK = 2_000  # documents in memory at a time
_DOCUMENTS_TO_SEE = 20_000
_MOST_PASSES = 30


def train(corpus: BowCorpus, topics: int, seed: int, progress: Callable[[float], None]) -> Fit:
    size = len(corpus.documents)
    model = LdaModel(num_topics=topics, id2word=dict(enumerate(corpus.words)), random_state=seed)
    model.state.numdocs = size
    passes = min(max(_DOCUMENTS_TO_SEE // size, 2), _MOST_PASSES)
    updates = 0
    for finished in range(passes):
        documents = corpus.counted()
        while chunk := list(islice(documents, _CHUNK)):
            statistics = type(model.state)(model.eta, model.state.sstats.shape, model.dtype)
            model.do_estep(chunk, statistics)
            model.do_mstep((1 + updates) ** -model.decay, statistics)
            updates += 1
        progress((finished + 1) / passes)
    return Fit(np.asarray(model.get_topics()).T, {"passes": passes})
