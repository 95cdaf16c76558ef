from itertools import permutations, product

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from tests.samples import archive

import kljuc
from kljuc.topics.engines.gmm import mixture
from kljuc.topics.engines.partial_membership import Posterior
from kljuc.topics.engines.pmm import sample, split_r_hat


def test_the_gradient_agrees_with_finite_differences():
    random = np.random.default_rng(0)
    posterior = Posterior(random.normal(size=(7, 2)), 3)
    position = random.normal(size=2 * 6 + 3 + 1 + 21)
    numeric = approx_fprime(position, lambda at: posterior.draw(at).potential, 1e-7)
    assert posterior.gradient(position) == pytest.approx(numeric, abs=1e-3)


def test_a_position_holds_the_memberships_that_it_was_made_from():
    random = np.random.default_rng(0)
    posterior, shares = Posterior(random.normal(size=(7, 2)), 3), random.dirichlet([1] * 3, 7)
    position = posterior.position(np.zeros((3, 2)), np.ones((3, 2)), shares)
    assert posterior.draw(position).memberships == pytest.approx(shares)


@pytest.mark.parametrize("a", [0.05, 1.0, 6.0])
def test_the_memberships_have_their_dirichlet_prior(a):
    """With two identical sources the point says nothing of π, so integrating over z leaves the
    prior of a, and the variance of π is that of Beta(a/2, a/2)."""
    posterior, grid = Posterior(np.zeros((1, 1)), 2), np.arange(-4, 9, 0.1)
    draws = [posterior.draw(np.r_[np.zeros(6), np.log(a), z]) for z in product(grid, grid)]
    weights = np.exp([-draw.potential for draw in draws])
    squares = [(draw.memberships[0, 0] - 0.5) ** 2 for draw in draws]
    assert np.average(squares, weights=weights) == pytest.approx(0.25 / (a + 1), rel=0.02)
    of_lambda_and_rho = np.exp(-2) / 16
    assert weights.sum() * 0.1**2 == pytest.approx(a * np.exp(-a) * of_lambda_and_rho, rel=0.02)


def test_split_r_hat_tells_a_drifting_chain_from_a_settled_one():
    noise = np.random.default_rng(0).normal(size=100)
    assert split_r_hat(noise) < 1.1 < split_r_hat(noise + np.linspace(0, 4, 100))


def test_memberships_are_recovered_better_than_by_a_mixture():
    random = np.random.default_rng(0)
    means, precisions = random.normal(0, 3, (3, 10)), random.gamma(8, 0.5, (3, 10))
    truth = random.dirichlet([0.4] * 3, 300)
    precision = truth @ precisions
    points = random.normal(truth @ (precisions * means) / precision, precision**-0.5)

    def aligned(found):
        orders = (found[:, order] for order in permutations(range(3)))
        return min(orders, key=lambda memberships: np.abs(memberships - truth).sum())

    found, diagnostics = sample(points, 3, 0, lambda share: None)
    partial, whole = aligned(found), aligned(mixture(points, 3, 0).predict_proba(points))
    between = truth.max(axis=1) < 0.7
    assert np.corrcoef(partial.ravel(), truth.ravel())[0, 1] >= 0.9
    assert np.abs(partial - truth)[between].mean() < np.abs(whole - truth)[between].mean() / 2
    assert 0.4 < diagnostics["acceptance_rate"] < 1


@pytest.mark.parametrize(("engine", "reported"), [("pmm", "acceptance_rate"), ("gmm", "converged")])
def test_the_engines_serve_the_topic_methods(engine, reported):
    bundle = kljuc.train(archive(12), engine=engine, topics=3)
    assert bundle.manifest.scores["diagnostics"][reported]
    text = archive(1)[0]["text"]
    assert kljuc.load(bundle).extract(text, method="multi-topic", n=8).keyphrases


def test_a_corpus_that_is_too_large_is_refused_with_the_limit():
    with pytest.raises(kljuc.InvalidInputError, match="1,200 documents"):
        kljuc.train([{"text": "more"}] * 1_201, engine="pmm")
