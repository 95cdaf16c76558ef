"""LDA by collapsed Gibbs sampling, with tomotopy."""

from collections.abc import Callable

import numpy as np
import tomotopy

from kljuc.kernels.jit import Floats
from kljuc.topics.corpus import BowCorpus, Fit

_SWEEPS_A_ROUND = 10
_FEWEST_ROUNDS, _MOST_ROUNDS = 10, 60
_TOKENS_TO_SEE = 300_000_000
_PATIENCE = 5  # rounds over which the gain is measured
_CONVERGED = 0.01  # gain in log-likelihood per word


def train(corpus: BowCorpus, topics: int, seed: int, progress: Callable[[float], None]) -> Fit:
    sampler = sampler_of(corpus, topics, seed)
    likelihoods: list[float] = []
    tokens = sum(map(len, corpus.documents))
    # A large corpus says more about each topic in one sweep, and so needs fewer.
    rounds = min(max(_TOKENS_TO_SEE // (tokens * _SWEEPS_A_ROUND), _FEWEST_ROUNDS), _MOST_ROUNDS)
    for finished in range(1, rounds + 1):
        # With more workers, the same seed would not give the same topics.
        sampler.train(_SWEEPS_A_ROUND, workers=1)
        likelihoods.append(sampler.ll_per_word)
        progress(finished / rounds)
        if finished > _PATIENCE and likelihoods[-1] - likelihoods[-1 - _PATIENCE] < _CONVERGED:
            break
    diagnostics = {"sweeps": sampler.global_step, "log_likelihood": round(likelihoods[-1], 4)}
    return Fit(phi_of(sampler), diagnostics)


def sampler_of(corpus: BowCorpus, topics: int, seed: int) -> tomotopy.LDAModel:
    sampler = tomotopy.LDAModel(k=topics, alpha=0.1, eta=0.01, seed=seed)
    for text in corpus.texts():
        sampler.add_doc(text)
    return sampler


def phi_of(sampler: tomotopy.LDAModel) -> Floats:
    phi = np.array([sampler.get_topic_word_dist(topic) for topic in range(sampler.k)])
    return phi.T[np.argsort(list(map(int, sampler.used_vocabs)))]
