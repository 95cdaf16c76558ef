"""How well each topic's words belong together: normalised pointwise mutual information (NPMI)."""

from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from kljuc.kernels.jit import Bools, Ints
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.model import TopicModel

_MOST_DOCUMENTS = 1_000
_BEST_WORDS = _WINDOW = 10
_NEVER = 1e-12  # the probability of two words that share no window


def coherence(model: TopicModel, corpus: BowCorpus) -> float | None:
    """Mean NPMI of each topic's ten best words within windows of ten, from -1 to 1, on an even
    sample of the documents. None if no topic has two of its words there."""
    best, size = model.ranked[:, :_BEST_WORDS], len(corpus.words)
    wanted, step = np.isin(np.arange(size), best), -(-len(corpus.documents) // _MOST_DOCUMENTS)
    together, windows = csr_array((size, size)), 0
    for document in corpus.documents[::step]:
        presence = _presence(document, wanted)
        together, windows = together + presence.T @ presence, windows + presence.shape[0]

    alone, topics = together.diagonal() / windows, []
    for words in best:
        if pairs := list(combinations(words[alone[words] > 0], 2)):
            one, other = np.transpose(pairs)
            both = together[one, other] / windows + _NEVER
            topics.append(np.mean(np.log(both / (alone[one] * alone[other])) / -np.log(both)))
    return round(float(np.clip(np.mean(topics), -1, 1)), 4) if topics else None


def _presence(document: Ints, wanted: Bools) -> csr_array:
    """Window × word: 1 where the window has a wanted word."""
    windows = sliding_window_view(document, min(_WINDOW, len(document)))
    window, place = np.nonzero(wanted[windows])
    cells = np.ones(len(window)), (window, windows[window, place])
    return csr_array(cells, (len(windows), len(wanted))).sign()
