"""The partial membership model over words, sampled by Hamiltonian Monte Carlo with mici."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import mici
import numpy as np
from scipy.special import entr

from kljuc.kernels.jit import Floats
from kljuc.topics.corpus import BowCorpus, Fit
from kljuc.topics.engines.gmm import mixture
from kljuc.topics.engines.partial_membership import Posterior
from kljuc.topics.engines.word_points import phi_from, word_points

# The warm-up's windows: iterations, and the share of a full trajectory that each of them takes.
_WINDOWS = ((20, 0.07), (30, 0.15), (30, 0.7), (40, 1.0), (40, 1.0))
_SAMPLES = 100
# Long trajectories cross the posterior's ridges faster than as many leapfrog steps in short ones.
_LEAPS_PER_POINT, _FEWEST_LEAPS = 0.2, 10
_ACCEPTANCE = 0.75


def train(corpus: BowCorpus, topics: int, seed: int, progress: Callable[[float], None]) -> Fit:
    words, points = word_points(corpus, topics)
    memberships, diagnostics = sample(points, topics, seed, progress)
    return Fit(phi_from(memberships, words, corpus), diagnostics)


def sample(
    points: Floats, sources: int, seed: int, progress: Callable[[float], None]
) -> tuple[Floats, dict[str, Any]]:
    """The posterior mean of π, from one chain that starts at the ordinary mixture, and
    diagnostics that do not depend on the order of the sources."""
    posterior, start = Posterior(points, sources), mixture(points, sources, seed)
    shares = (start.predict_proba(points) + 0.05) / (1 + 0.05 * sources)
    position = posterior.position(start.means_, 1 / (start.covariances_ + 0.1), shares)
    # What all points share is pinned down that much more tightly, so it is that much heavier.
    mass = np.ones(len(position))
    mass[: -shares.size] = 1 + len(points) / sources

    chain = _chain(posterior, position, mass, np.random.default_rng(seed))
    warm_up = sum(length for length, _ in _WINDOWS)
    total, trace = np.zeros_like(shares), []
    with np.errstate(all="ignore"):  # a step that overflows is rejected
        for done, (position, statistics) in enumerate(islice(chain, warm_up + _SAMPLES), 1):
            progress(done / (warm_up + _SAMPLES))
            if done > warm_up:
                draw = posterior.draw(position)
                total += draw.memberships
                scalars = draw.energy, draw.concentration, draw.log_likelihood
                moves = statistics["accept_stat"], statistics["step_size"]
                trace.append((*scalars, entr(draw.memberships).sum(), *moves))
    energy, a, likelihood, entropy, acceptance, step_size = np.transpose(trace)
    figures = {
        "acceptance_rate": np.mean(acceptance),
        "step_size": step_size[-1],
        "concentration": np.mean(a),
        "split_r_hat_energy": split_r_hat(energy),
        "split_r_hat_concentration": split_r_hat(a),
        "split_r_hat_likelihood": split_r_hat(likelihood),
        "split_r_hat_membership_entropy": split_r_hat(entropy),
    }
    rounded = {name: round(float(v), 4) if np.isfinite(v) else None for name, v in figures.items()}
    return total / _SAMPLES, rounded | {"samples": _SAMPLES}


def _chain(
    posterior: Posterior, position: Floats, mass: Floats, random: np.random.Generator
) -> Iterator[tuple[Floats, dict[str, Any]]]:
    """Each iteration's position and mici's statistics, without end.

    Every window of the warm-up tunes the step size. All but the last also estimate the next one's
    diagonal mass matrix from the mean squared gradient, whose expectation is the mean curvature.
    """
    for window, (length, share) in enumerate(_WINDOWS, 1):
        leaps = max(round(share * _LEAPS_PER_POINT * len(posterior.points)), _FEWEST_LEAPS)
        system = mici.systems.EuclideanMetricSystem(
            lambda at: posterior.draw(at).potential,
            metric=mass,
            grad_neg_log_dens=posterior.gradient,
        )
        transition = mici.transitions.MetropolisRandomIntegrationTransition(
            system, mici.integrators.LeapfrogIntegrator(system), (leaps // 2, leaps * 3 // 2)
        )
        state = mici.states.ChainState(pos=position, mom=None, dir=1)
        state.mom = system.sample_momentum(state, random)
        adapter = mici.adapters.DualAveragingStepSizeAdapter(_ACCEPTANCE)
        tuning, squares = adapter.initialize(state, transition), np.zeros_like(mass)
        for _ in range(length):
            state, statistics = transition.sample(state, random)
            state.mom = system.sample_momentum(state, random)
            adapter.update(tuning, state, statistics, transition)
            squares += system.grad_neg_log_dens(state) ** 2
            yield state.pos, statistics
        adapter.finalize(tuning, state, transition, random)
        position = state.pos
        if window < len(_WINDOWS):
            mass = 1 + squares / length
    while True:
        state, statistics = transition.sample(state, random)
        state.mom = system.sample_momentum(state, random)
        yield state.pos, statistics


def split_r_hat(chain: Floats) -> float:
    """Near 1 if the chain's two halves look alike; above 1.1, it has not settled."""
    halves = np.reshape(chain, (2, -1))
    within, between = halves.var(axis=1, ddof=1).mean(), halves.mean(axis=1).var(ddof=1)
    return float(np.sqrt(1 - 1 / halves.shape[1] + between / within)) if within else np.inf
