"""Multiple regression: descend to the fit, then ask how good and how steady it is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.descent import Step
from algorithms.least_squares import Errors, errors_of
from algorithms.update_rules import solve

REFITS = 12
_GROUPS = 16


class Verdict(NamedTuple):
    phase: str
    updates: int
    theta: np.ndarray
    cost: float
    errors: Errors
    refits: np.ndarray  # a row of θ for each fit to half of the rows


def multiple_regression(
    x: np.ndarray, y: np.ndarray, descent: Iterator[Step], seed: int = 0
) -> Iterator[Step | Verdict]:
    for step in descent:
        if step.phase != "converged":
            yield step
    if step.phase != "converged":
        return
    errors, refits = errors_of(x @ step.theta, y), np.empty((0, x.shape[1]))
    verdict = Verdict("fitted", step.updates, step.theta, step.cost, errors, refits)
    yield verdict
    yield verdict._replace(phase="residuals")
    yield verdict._replace(phase="mse")
    yield verdict._replace(phase="mae")
    if len(y) >= 4 * x.shape[1]:  # half of the rows are still enough for a fit
        verdict = verdict._replace(phase="refits", refits=refit_on_halves(x, y, seed))
        yield verdict
    yield verdict._replace(phase="converged")


def refit_on_halves(x: np.ndarray, y: np.ndarray, seed: int) -> np.ndarray:
    """Fits to random halves scatter about as much as fits to new samples would."""
    random = np.random.default_rng(seed)
    centre = np.array([0, *x[:, 1:].mean(axis=0)])  # taken off, for accuracy
    groups = np.array_split(random.permutation(len(y)), min(_GROUPS, len(y)))
    parts = (np.column_stack([x[rows] - centre, y[rows]]) for rows in groups)
    products = np.array([part.T @ part for part in parts])
    refits = []
    for _ in range(REFITS):
        half = products[random.permutation(len(groups))[::2]].sum(axis=0)
        theta = solve(half[:-1, :-1], half[:-1, -1])
        refits.append([theta[0] - centre @ theta, *theta[1:]])
    return np.array(refits)
