"""Fit the logistic regression that scores the tags which a text does not contain."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from kljuc.kernels.jit import Bools, Floats
from kljuc.keyphrases.subjects.index import CHOICE, TAG, Choice, SubjectIndex
from kljuc.training.sample import Tagged
from kljuc.training.unseen import own_profiles

# Of a normal prior around the index's own weights, and what each document behind those adds to it.
_PRECISION, _PER_DOCUMENT, _MOST_BEHIND = 3.0, 0.5, 1_200


def fitted_weights(index: SubjectIndex, sample: Iterable[Tagged], behind: int) -> Floats:
    """A few documents move the weights a little, and many decide them. `behind` is how many
    they were fitted on before."""
    precision = _PRECISION + _PER_DOCUMENT * min(behind, _MOST_BEHIND)
    tables: list[Floats] = [np.zeros((0, len(index.weights)))]
    chosen: list[Bools] = [np.zeros(0, np.bool_)]
    for document, analysis, _ in sample:
        own = own_profiles(index, document)
        suggestions, choices = index.suggest(analysis, own), index.choices_of(own)
        tables.append(suggestions.evidence)
        chosen.append(
            np.isin(suggestions.absent, choices[choices[:, CHOICE] != Choice.REJECTED, TAG])
        )
    evidence, signs = np.concatenate(tables), 2 * np.concatenate(chosen) - 1

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins, drift = signs * (evidence @ weights), weights - index.weights
        value = precision * drift @ drift / 2 - log_expit(margins).sum()
        return value, precision * drift - (signs * expit(-margins)) @ evidence

    return np.asarray(minimize(loss, index.weights, jac=True).x.round(3))
