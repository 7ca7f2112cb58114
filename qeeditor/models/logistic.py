"""Probabilities, log odds, and ridge logistic regression."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]

_MOST_STEPS, _TOLERANCE = 30, 1e-5


def sigmoid(logits: ArrayLike) -> Array:
    return 0.5 + 0.5 * np.tanh(np.asarray(logits, np.float64) / 2)


def logit(probabilities: ArrayLike) -> Array:
    p = np.asarray(probabilities, np.float64).clip(1e-6, 1 - 1e-6)
    return np.log(p / (1 - p))


def fit_logistic(
    features: ArrayLike, targets: ArrayLike, *, ridge: ArrayLike = 1.0, prior: ArrayLike = 0.0
) -> Array:
    """Return the weights, drawn towards `prior`, by Newton's method. Targets lie in 0 to 1."""
    x, y = np.asarray(features, np.float64), np.asarray(targets, np.float64)
    pull, centre = (np.broadcast_to(np.asarray(v, np.float64), x.shape[1]) for v in (ridge, prior))
    weights = np.zeros(x.shape[1])  # From here no probability is saturated, so steps are safe.
    for _ in range(_MOST_STEPS):
        p = sigmoid(x @ weights)
        curvature = (x.T * (p * (1 - p))) @ x + np.diag(pull)
        step = np.linalg.solve(curvature, x.T @ (y - p) - pull * (weights - centre))
        weights += step
        if np.abs(step).max() < _TOLERANCE:
            break
    return weights
