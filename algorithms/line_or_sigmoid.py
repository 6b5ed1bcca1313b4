"""A straight line and a sigmoid, fitted to the same 0s and 1s."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.least_squares import least_squares
from algorithms.logistic import Fit, fit


class Step(NamedTuple):
    phase: str
    rows: int  # how many are in the table so far
    line: np.ndarray | None = None  # H(x) = θ₀ + θ₁x
    curve: Fit | None = None  # p(x) = sigmoid(θ₀ + θ₁x)


def compare(x: np.ndarray, y: np.ndarray) -> Iterator[Step]:
    """Fit both without the last row, which lies far away, and then with it."""
    near = len(y) - 1
    yield Step("start", near)
    line = least_squares(x[:near], y[:near])
    yield Step("line", near, line)
    yield Step("cut-off", near, line)
    curve = fit(x[:near], y[:near])
    yield Step("sigmoid", near, line, curve)
    yield Step("far", len(y), line, curve)
    line = least_squares(x, y)
    yield Step("line-again", len(y), line, curve)
    curve = fit(x, y)
    yield Step("sigmoid-again", len(y), line, curve)
    if curve.separated:
        yield Step("separated", len(y), line, curve)
        return
    yield Step("log-odds", len(y), line, curve)  # ln(p / (1 − p)) = z
    yield Step("odds", len(y), line, curve)  # p / (1 − p) = e^z
    yield Step("probability", len(y), line, curve)  # p = 1 / (1 + e^−z)
    yield Step("done", len(y), line, curve)
