"""The posterior of the partial membership model (Heller, Williamson and Ghahramani 2008).

    μₖ ~ Normal(0, 5²)   λₖ ~ Gamma(2, 1)   ρ ~ Dirichlet(2)   a ~ Exponential(1)
    πₙ ~ Dirichlet(aρ)   xₙ ~ Normal(Σₖ πₙₖλₖμₖ / Λₙ, 1 / Λₙ), with Λₙ = Σₖ πₙₖλₖ

The sampler needs free coordinates, so λ and a are logarithms, and ρ and π are logits. A softmax
ignores the sum of its logits, which gets a normal prior that changes nothing else.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma, gammaln, log_softmax

from kljuc.kernels.jit import Floats

_MEAN_VARIANCE, _SHAPE, _RATE, _ALPHA, _B = 25.0, 2.0, 1.0, 2.0, 1.0


@dataclass(frozen=True)
class Posterior:
    points: Floats
    sources: int

    def split(self, position: Floats) -> tuple[Floats, ...]:
        """μ, log λ, the logits of ρ, log a, and the logits of π."""
        k, size = self.sources, self.sources * self.points.shape[1]
        mu, log_lambda, rho, log_a, pi = np.split(position, np.cumsum([size, size, k, 1]))
        return mu.reshape(k, -1), log_lambda.reshape(k, -1), rho, log_a, pi.reshape(-1, k)

    def memberships(self, position: Floats) -> Floats:
        return np.asarray(np.exp(log_softmax(self.split(position)[-1], axis=1)))

    def energy(self, position: Floats) -> tuple[Floats, float]:
        """The gradient and the value of minus the log posterior, up to a constant."""
        mu, log_lambda, rho_logits, log_a, logits = self.split(position)
        x, count = self.points, len(self.points)
        log_pi, log_rho = log_softmax(logits, axis=1), log_softmax(rho_logits)
        pi, rho, lam, a = np.exp(log_pi), np.exp(log_rho), np.exp(log_lambda), np.exp(log_a[0])
        precision = pi @ lam
        mean = pi @ (lam * mu) / precision
        drift, rho_drift = logits.mean(axis=1, keepdims=True), rho_logits.mean()
        log_pi_sums = log_pi.sum(axis=0)
        value = (
            (np.log(precision) - precision * (x - mean) ** 2).sum() / 2
            + a * rho @ log_pi_sums
            + count * (gammaln(a) - gammaln(a * rho).sum())
            + (_SHAPE * log_lambda - _RATE * lam - mu**2 / (2 * _MEAN_VARIANCE)).sum()
            + (_ALPHA * log_rho.sum() + log_a[0] - _B * a)
            - self.sources * ((drift**2).sum() + rho_drift**2) / 2
        )

        # Of the likelihood, by its natural parameters Λ·mean and Λ; of the Dirichlet, by aρ.
        by_shift, by_precision = x - mean, (1 / precision - x**2 + mean**2) / 2
        by_weights = log_pi_sums + count * (digamma(a) - digamma(a * rho))
        shifts, by_pi = pi.T @ by_shift, by_shift @ (lam * mu).T + by_precision @ lam.T
        gradient = (
            lam * shifts - mu / _MEAN_VARIANCE,
            lam * (mu * shifts + pi.T @ by_precision - _RATE) + _SHAPE,
            a * rho * (by_weights - rho @ by_weights)
            + _ALPHA * (1 - self.sources * rho)
            - rho_drift,
            a * (rho @ by_weights - _B) + 1,
            pi * (by_pi - (pi * by_pi).sum(axis=1, keepdims=True) - a) + a * rho - drift,
        )
        return -np.concatenate([np.ravel(part) for part in gradient]), -float(value)
