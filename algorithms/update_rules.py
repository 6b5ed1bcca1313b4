"""The ways of turning a gradient into a move, for `algorithms.descent`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from algorithms.descent import Objective, Step

_ROUNDING = 1e-13


@dataclass(frozen=True)
class Batch:
    """θ ← θ − α·∇J, with the gradient of all the rows."""

    rate: float

    def batches(self, count: int) -> Iterator[np.ndarray | None]:
        return repeat(None)

    def rate_at(self, updates: int) -> float:
        return self.rate

    def move(self, objective: Objective, step: Step, velocity: np.ndarray) -> np.ndarray:
        assert step.gradient is not None
        return -self.rate_at(step.updates) * step.gradient

    def accepts(self, step: Step, move: np.ndarray, cost: float) -> bool:
        return math.isfinite(cost)


@dataclass(frozen=True)
class Careful(Batch):
    """The same, but a move must gain half of what the gradient promises for it."""

    def accepts(self, step: Step, move: np.ndarray, cost: float) -> bool:
        promised = float(step.gradient @ move)
        return cost <= step.cost + promised / 2 + _ROUNDING * (abs(step.cost) + 1e4)


@dataclass(frozen=True)
class MiniBatch(Batch):
    """The same with `size` rows at a time. Size 1 is stochastic descent."""

    size: int = 1
    seed: int | None = 0  # None takes the rows in the table's order
    cooling: float = math.inf  # the updates after which the rate has halved

    def batches(self, count: int) -> Iterator[np.ndarray | None]:
        random = np.random.default_rng(self.seed)
        while True:  # one epoch
            order = np.arange(count) if self.seed is None else random.permutation(count)
            for first in range(0, count, self.size):
                yield order[first : first + self.size]

    def rate_at(self, updates: int) -> float:
        return self.rate / (1 + updates / self.cooling)


@dataclass(frozen=True)
class Momentum(Batch):
    """v ← β·v − α·∇J, then θ ← θ + v: a share of the last move is kept."""

    beta: float = 0.9

    def move(self, objective: Objective, step: Step, velocity: np.ndarray) -> np.ndarray:
        assert step.gradient is not None
        return self.beta * velocity - self.rate * step.gradient


@dataclass(frozen=True)
class Newton(Batch):
    """θ ← θ − H⁻¹·∇J: straight to the bottom of the bowl that fits the cost here."""

    rate: float = 1.0

    def move(self, objective: Objective, step: Step, velocity: np.ndarray) -> np.ndarray:
        assert step.gradient is not None
        return -self.rate * solve(objective.hessian(step.theta), step.gradient)

    def accepts(self, step: Step, move: np.ndarray, cost: float) -> bool:
        return cost <= step.cost + _ROUNDING * abs(step.cost)


def solve(hessian: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """H⁻¹·g, whatever the units of θ. A direction with no curvature gets no move."""
    unit = np.sqrt(np.abs(np.diag(hessian)))
    unit[unit == 0] = 1
    return np.linalg.lstsq(hessian / np.outer(unit, unit), gradient / unit)[0] / unit
