"""Logistic regression for a few dozen parameters, by Newton's method."""

import numpy as np

from engine.features.protocols import Floats

_STEPS = 50


def logistic_regression(
    inputs: Floats, labels: Floats, penalty: Floats, importance: Floats | float = 1.0
) -> Floats:
    """Minimises the cross entropy, each row weighted by `importance`, plus an L2 `penalty`."""
    weights = np.zeros(len(penalty))
    for _ in range(_STEPS):
        chances = np.exp(-np.logaddexp(0, -inputs @ weights))
        gradient = inputs.T @ (importance * (chances - labels)) + penalty * weights
        hessian = (inputs.T * importance * chances * (1 - chances)) @ inputs + np.diag(penalty)
        weights -= np.linalg.solve(hessian, gradient)
    return weights
