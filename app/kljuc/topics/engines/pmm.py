"""The partial membership model over words, sampled by Hamiltonian Monte Carlo with mici."""

from collections.abc import Callable
from typing import Any

import mici
import numpy as np

from kljuc.kernels.jit import Floats
from kljuc.topics.corpus import BowCorpus, Fit
from kljuc.topics.engines.gmm import mixture
from kljuc.topics.engines.partial_membership import Posterior
from kljuc.topics.engines.word_points import phi_from, word_points

_WARM_UP, _SAMPLES = 200, 150
_LEAPS = (20, 40)


def train(corpus: BowCorpus, topics: int, seed: int, progress: Callable[[float], None]) -> Fit:
    words, points = word_points(corpus, topics)
    memberships, diagnostics = sample(points, topics, seed, progress)
    return Fit(phi_from(memberships, words, corpus), diagnostics)


def sample(
    points: Floats, sources: int, seed: int, progress: Callable[[float], None]
) -> tuple[Floats, dict[str, Any]]:
    """The posterior mean of π, from one chain that starts at the ordinary mixture."""
    posterior, start = Posterior(points, sources), mixture(points, sources, seed)
    logits = np.log(start.predict_proba(points) + 0.05)
    parts = (start.means_, -np.log(start.covariances_ + 0.1), np.zeros(sources + 1))
    position = np.concatenate([*map(np.ravel, parts), (logits.T - logits.mean(axis=1)).T.ravel()])
    # What all points share is pinned down that much more tightly, so it is that much heavier.
    mass = np.ones(len(position))
    mass[: -logits.size] = 1 + len(points) / sources

    system = mici.systems.EuclideanMetricSystem(
        lambda at: posterior.energy(at)[1], metric=mass, grad_neg_log_dens=posterior.energy
    )
    integrator = mici.integrators.LeapfrogIntegrator(system)
    sampler = mici.samplers.RandomMetropolisHMC(
        system, integrator, np.random.default_rng(seed), _LEAPS
    )
    total, calls = np.zeros_like(logits), -1  # mici calls once before the first iteration

    def trace(state: Any) -> dict[str, float]:
        nonlocal calls, total
        calls += 1
        progress(calls / (_WARM_UP + _SAMPLES))
        if calls > _WARM_UP:
            total += posterior.memberships(state.pos) / _SAMPLES
        return {"energy": system.h1(state), "a": np.exp(posterior.split(state.pos)[3][0])}

    with np.errstate(all="ignore"):  # a step that overflows is rejected
        _, traces, statistics = sampler.sample_chains(
            _WARM_UP,
            _SAMPLES,
            [position],
            trace_funcs=[trace],
            adapters=[mici.adapters.DualAveragingStepSizeAdapter(0.75)],
            trace_warm_up=True,
            display_progress=False,
        )
    energy, a = (traces[name][0][-_SAMPLES:] for name in ("energy", "a"))
    figures = {
        "acceptance_rate": np.mean(statistics["accept_stat"][0][-_SAMPLES:]),
        "step_size": integrator.step_size,
        "concentration": np.mean(a),
        "split_r_hat_energy": split_r_hat(energy),
        "split_r_hat_concentration": split_r_hat(a),
    }
    rounded = {name: round(float(v), 4) if np.isfinite(v) else None for name, v in figures.items()}
    return total, rounded | {"samples": _SAMPLES}


def split_r_hat(chain: Floats) -> float:
    """Near 1 if the chain's two halves look alike; above 1.1, it has not settled."""
    halves = np.reshape(chain, (2, -1))
    within, between = halves.var(axis=1, ddof=1).mean(), halves.mean(axis=1).var(ddof=1)
    return float(np.sqrt(1 - 1 / halves.shape[1] + between / within)) if within else np.inf
