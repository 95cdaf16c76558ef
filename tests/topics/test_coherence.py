import numpy as np
import pytest

from kljuc.topics.coherence import coherence
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.model import TopicModel

WORDS = list(map(str, range(40)))


def test_it_agrees_with_gensim():
    corpora, models = pytest.importorskip("gensim.corpora"), pytest.importorskip("gensim.models")
    random = np.random.default_rng(0)
    # gensim's sliding window miscounts a word that it holds twice, so none is repeated here.
    corpus = BowCorpus(WORDS, [random.permutation(40)[: random.integers(3, 30)] for _ in range(30)])
    model = TopicModel(WORDS, random.random((40, 3), np.float32))
    texts = list(corpus.texts())
    peer = models.CoherenceModel(
        topics=list(map(list, model.labels)),
        texts=texts,
        dictionary=corpora.Dictionary(texts),
        coherence="c_npmi",
        processes=1,
    )
    assert coherence(model, corpus) == pytest.approx(peer.get_coherence(), abs=1e-4)


def test_one_word_has_no_coherence():
    corpus = BowCorpus(["more"], [np.zeros(3, np.int32)])
    assert coherence(TopicModel(["more"], np.ones((1, 1), np.float32)), corpus) is None
