"""The posterior of the partial membership model (Heller, Williamson and Ghahramani 2008).

    μₖ ~ Normal(0, 5²)   λₖ ~ Gamma(2, 1)   ρ ~ Dirichlet(2)   a ~ Exponential(1)
    πₙ ~ Dirichlet(aρ)   xₙ ~ Normal(Σₖ πₙₖλₖμₖ / Λₙ, 1 / Λₙ), with Λₙ = Σₖ πₙₖλₖ

The sampler needs free coordinates, so λ and a are logarithms, and ρ is logits, whose sum gets a
normal prior that changes nothing else. πₙ is written as gₙ / Σₖ gₙₖ with gₙₖ ~ Gamma(aρₖ),
and log g = z + log aρₖ − exp(−z) / aρₖ. Under the prior, z has a scale near 1 however small aρₖ is,
while the scale of log g grows as 1 / aρₖ. So one step size suits large and nearly empty sources.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import digamma, gammaln, log_softmax, softmax, wrightomega

from kljuc.kernels.jit import Floats

_MEAN_VARIANCE, _SHAPE, _RATE, _ALPHA, _B = 25.0, 2.0, 1.0, 2.0, 1.0
_LOG_FLOOR = -30.0  # smaller shares would lead to subnormal numbers, which are slow


class Draw(NamedTuple):
    """The model at one position."""

    memberships: Floats  # point × source
    concentration: float
    log_likelihood: float
    energy: float  # minus the log posterior with π as logits, whatever the sampler's coordinates
    potential: float  # minus the log posterior in the sampler's coordinates


class Posterior:
    """Densities are up to a constant. Inside, points are columns, which makes sums faster."""

    def __init__(self, points: Floats, sources: int) -> None:
        self.points, self.sources = points, sources
        self._x = np.ascontiguousarray(points.T)
        self._single = self._x.astype(np.float32)

    def position(self, means: Floats, precisions: Floats, memberships: Floats) -> Floats:
        """The coordinates of these values, with ρ uniform and every aρₖ at 1."""
        log_g = np.log(memberships.T * self.sources)
        z = log_g + wrightomega(-log_g)
        parts = (means, np.log(precisions), np.zeros(self.sources), np.log(self.sources), z)
        return np.concatenate([np.ravel(part) for part in parts])

    def draw(self, position: Floats) -> Draw:
        mu, log_lambda, rho_logits, log_a, z = self._split(position)
        x, count = self._x, z.shape[1]
        log_rho, lam, a = log_softmax(rho_logits), np.exp(log_lambda), np.exp(log_a[0])
        shapes = a * np.exp(log_rho)
        log_g, stretch = _log_gammas(z, shapes)
        log_pi = log_softmax(log_g, axis=0)
        pi, log_totals = np.exp(log_pi), log_g[0] - log_pi[0]
        precision = lam.T @ pi
        mean = (lam * mu).T @ pi / precision
        likelihood = (np.log(precision) - precision * (x - mean) ** 2).sum() / 2
        prior = (
            shapes @ log_pi.sum(axis=1)
            + count * (gammaln(a) - gammaln(shapes).sum())
            + (_SHAPE * log_lambda - _RATE * lam - mu**2 / (2 * _MEAN_VARIANCE)).sum()
            + (_ALPHA * log_rho.sum() + log_a[0] - _B * a)
            - self.sources * rho_logits.mean() ** 2 / 2
        )
        # Σₖ gₙₖ is Gamma(a) and independent of πₙ.
        totals = (a * log_totals - np.exp(log_totals) - gammaln(a)).sum()
        energy, jacobian = -likelihood - prior, np.log(stretch).sum()
        return Draw(pi.T, a, likelihood, energy, energy - totals - jacobian)

    def gradient(self, position: Floats) -> Floats:
        """Of the potential, in single precision. That only steers a proposal: the Metropolis
        test uses the potential itself, in double precision."""
        mu, log_lambda, rho_logits, log_a, z = self._split(position.astype(np.float32))
        x, count = self._single, z.shape[1]
        rho, lam, a = softmax(rho_logits), np.exp(log_lambda), np.exp(log_a[0])
        shapes = a * rho
        pi, stretch = _log_gammas(z, shapes)  # log g, which becomes π in place
        log_g_sums, largest = pi.sum(axis=1), pi.max(axis=0)
        pi -= largest
        np.exp(pi.clip(_LOG_FLOOR, 0, out=pi), out=pi)
        sums = pi.sum(axis=0)
        pi /= sums

        # Of the likelihood, by its natural parameters Λ·mean and Λ, which are linear in π.
        natural = np.hstack([lam * mu, lam])
        shift, precision = np.split(natural.T @ pi, 2)
        mean = shift / precision
        by_natural = np.vstack([x - mean, (1 / precision - x**2 + mean**2) / 2])
        by_shift, by_precision = np.hsplit(pi @ by_natural.T, 2)
        by_log_g = natural @ by_natural
        by_log_g -= np.einsum("kn,kn->n", pi, by_log_g) + sums * np.exp(largest)
        by_log_g *= pi
        by_log_g += shapes[:, None]
        by_z = by_log_g * stretch + 1 / stretch - 1
        by_shapes = log_g_sums - count * digamma(shapes) + by_z.sum(axis=1) / shapes
        gradient = (
            lam * by_shift - mu / _MEAN_VARIANCE,
            lam * (mu * by_shift + by_precision - _RATE) + _SHAPE,
            shapes * (by_shapes - rho @ by_shapes)
            + _ALPHA * (1 - self.sources * rho)
            - rho_logits.mean(),
            a * (rho @ by_shapes - _B) + 1,
            by_z,
        )
        return -np.concatenate([np.ravel(part) for part in gradient], dtype=np.float32)

    def _split(self, position: Floats) -> tuple[Floats, ...]:
        """μ, log λ, the logits of ρ, log a, and z."""
        k, size = self.sources, self.sources * len(self._x)
        mu, log_lambda, rho, log_a, z = np.split(position, np.cumsum([size, size, k, 1]))
        return mu.reshape(k, -1), log_lambda.reshape(k, -1), rho, log_a, z.reshape(k, -1)


def _log_gammas(z: Floats, shapes: Floats) -> tuple[Floats, Floats]:
    """log g, and its derivative by z."""
    shifted = z + np.log(shapes)[:, None]
    tail = np.exp(-shifted)
    return shifted - tail, 1 + tail
