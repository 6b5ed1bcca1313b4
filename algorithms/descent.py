"""Gradient descent: one loop for every objective and every update rule."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

MOST_UPDATES = 20_000
RUNAWAY = 1e6  # a cost that has grown this many times over has diverged


class Objective(Protocol):
    """A cost J(θ) to be made small. θ is a flat vector."""

    def __len__(self) -> int:
        """The number of rows."""

    def value(self, theta: np.ndarray) -> float:
        """Infinite where θ is not allowed, so that no step goes there."""

    def gradient(self, theta: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        """Of the same cost on these rows alone, or on all of them."""

    def hessian(self, theta: np.ndarray) -> np.ndarray: ...


class Step(NamedTuple):
    phase: str
    updates: int  # how many have been made
    theta: np.ndarray
    cost: float  # at theta, on all rows
    rows: np.ndarray | None = None  # those that this update looks at; None is all
    gradient: np.ndarray | None = None
    # From the update on:
    before: np.ndarray | None = None
    cost_before: float = math.nan
    velocity: np.ndarray | None = None  # the change that the previous update made
    share: float = 1.0  # how much of the rule's move was taken: 1, ½, ¼, …


class Rule(Protocol):
    """How a gradient becomes a move. See `algorithms.update_rules`."""

    def batches(self, count: int) -> Iterator[np.ndarray | None]: ...

    def move(
        self, objective: Objective, step: Step, velocity: np.ndarray
    ) -> np.ndarray: ...

    def accepts(self, step: Step, move: np.ndarray, cost: float) -> bool: ...


#: Names the ending that a state has reached, such as "converged" or "separated".
Ending = Callable[[Step], str | None]


def descend(
    objective: Objective,
    theta: np.ndarray,
    rule: Rule,
    ending: Ending,
    limit: int = MOST_UPDATES,
) -> Iterator[Step]:
    """Predict, measure the cost, find which way is up, and step the other way."""
    cost = first = objective.value(theta)
    step = Step("start", 0, theta, cost)
    yield step
    velocity = np.zeros_like(theta)
    for t, rows in enumerate(rule.batches(len(objective))):
        if end := ending(step) or given_up(step, first, limit):
            break
        yield Step("predict", t, theta, cost, rows)
        yield Step("cost", t, theta, cost, rows)
        gradient = objective.gradient(theta, rows)
        step = Step("gradient", t, theta, cost, rows, gradient)
        yield step
        move = rule.move(objective, step, velocity)
        step = update(objective, rule, step, move, velocity)
        yield step
        theta, cost, velocity = step.theta, step.cost, step.theta - theta
    yield step._replace(phase=end or "limit")


def update(
    objective: Objective, rule: Rule, step: Step, move: np.ndarray, velocity: np.ndarray
) -> Step:
    """Make the move, halved as often as it takes for the rule to accept it."""
    _, t, before, was, rows, gradient = step[:6]
    theta, share = before + move, 1.0
    while not rule.accepts(step, move, cost := objective.value(theta)) and share:
        share, move = (share / 2, move / 2) if share > 1e-30 else (0.0, 0 * move)
        theta = before + move
    return Step(
        "update", t + 1, theta, cost, rows, gradient, before, was, velocity, share
    )


def given_up(step: Step, first_cost: float, limit: int) -> str | None:
    if step.cost - first_cost > RUNAWAY * abs(first_cost):
        return "diverged"
    return "limit" if step.updates >= limit else None


def cost_settles(change: float) -> Ending:
    """Converged once an update changes the cost by less than `change`."""
    return lambda step: (
        "converged" if abs(step.cost - step.cost_before) < change else None
    )


def close_to(exact: np.ndarray, tolerance: np.ndarray, units: np.ndarray) -> Ending:
    """Converged once each of `units @ θ` is within its tolerance of `exact`."""

    def ending(step: Step) -> str | None:
        gaps = np.abs(units.dot(step.theta) - exact)
        return "converged" if all((gaps <= tolerance).tolist()) else None

    return ending


def finish(steps: Iterator[Step]) -> Step:
    """The last state of a run."""
    return deque(steps, maxlen=1)[0]


def the_idea(objective: Objective, start: Step, rate: float) -> Iterator[Step]:
    """One step in θ₁ alone. With θ₀ held still, the cost is a curve on paper."""
    yield start._replace(phase="parabola")
    slope = objective.gradient(start.theta) * (0, 1)
    yield start._replace(phase="tangent", gradient=slope)
    theta = start.theta - rate * slope
    cost = objective.value(theta)
    yield Step("downhill", 0, theta, cost, None, slope, start.theta, start.cost)
