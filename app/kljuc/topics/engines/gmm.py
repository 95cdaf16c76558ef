"""A Gaussian mixture over words, fitted by EM: the model that `pmm` relaxes."""

import warnings
from collections.abc import Callable

from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from kljuc.kernels.jit import Floats
from kljuc.topics.corpus import BowCorpus, Fit
from kljuc.topics.engines.word_points import phi_from, word_points


def mixture(points: Floats, sources: int, seed: int) -> GaussianMixture:
    # Many rare words share one point, on which a source would otherwise collapse.
    model = GaussianMixture(sources, covariance_type="diag", reg_covar=0.01, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(points)


def train(corpus: BowCorpus, topics: int, seed: int, progress: Callable[[float], None]) -> Fit:
    words, points = word_points(corpus, topics)
    model = mixture(points, topics, seed)
    diagnostics = {"converged": bool(model.converged_), "iterations": int(model.n_iter_)}
    return Fit(phi_from(model.predict_proba(points), words, corpus), diagnostics)
