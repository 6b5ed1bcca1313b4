"""Rotating and shifting a line of log-odds until the data are as likely as can be."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms import descent
from algorithms.log_loss import LogLoss
from algorithms.logistic import model
from algorithms.update_rules import Newton

MOST_MOVES = 300
SEPARATED_MOVES = 6  # enough to see that there is no end to it


class Line(NamedTuple):
    """z = height + slope·(x − pivot)"""

    pivot: float
    height: float
    slope: float

    @property
    def theta(self) -> np.ndarray:
        return np.array([self.at(0.0), self.slope])

    def at(self, x: np.ndarray | float) -> np.ndarray:
        return self.height + self.slope * (np.asarray(x) - self.pivot)


class Step(NamedTuple):
    phase: str
    line: Line
    log_likelihood: float
    before: Line | None = None
    gain: float = 0.0  # in log-likelihood, since the line before


def climb(x: np.ndarray, y: np.ndarray, line: Line, separated: bool) -> Iterator[Step]:
    """Judge one line, then rotate and shift it for as long as that helps."""
    centre, unit = x.mean(), x.std()
    loss = model(LogLoss, (x - centre) / unit, y, 2)

    def standard(line: Line) -> np.ndarray:
        return np.array([line.at(centre), line.slope * unit])

    def judge(phase: str, line: Line, last: Step | None = None) -> Step:
        value = -float(loss.losses(standard(line)).sum())
        if last is None:
            return Step(phase, line, value)
        return Step(phase, line, value, last.line, value - last.log_likelihood)

    def at_the_top(move: descent.Step) -> str | None:
        return "converged" if np.abs(loss.gradient(move.theta)).max() < 1e-12 else None

    step = judge("start", line)
    yield step
    yield step._replace(phase="project")  # z = θ₀ + θ₁x
    yield step._replace(phase="squash")  # p = 1 / (1 + e^−z)
    yield step._replace(phase="read")  # p if y = 1, and 1 − p if y = 0
    yield step._replace(phase="multiply")  # the likelihood is their product
    yield step._replace(phase="log")  # and its logarithm is a sum
    limit = SEPARATED_MOVES if separated else MOST_MOVES
    for move in descent.descend(loss, standard(line), RotateOrShift(), at_the_top, limit):
        if move.phase == "update":
            rotated = move.updates % 2 == 1
            pivot = (
                balance(loss, move.before) if rotated else (line.pivot - centre) / unit
            )
            height, slope = move.theta @ (1, pivot), move.theta[1] / unit
            line = Line(centre + pivot * unit, height, slope)
            yield (step := judge("rotate" if rotated else "shift", line, step))
    if not separated:
        yield (step := judge("best", line))
    more = np.copysign(max(1.5 * abs(line.slope), 0.5 / unit), line.slope)
    yield (steeper := judge("steeper", line._replace(slope=line.slope + more), step))
    if separated:
        yield steeper._replace(phase="separated", before=None)
        return
    yield judge("flat", Line(centre, loss.flat()[0], 0.0), step)
    yield step._replace(phase=move.phase)


class RotateOrShift(Newton):
    """Newton's step along one direction at a time: the slope, then the height."""

    def move(
        self, objective: descent.Objective, step: descent.Step, velocity: np.ndarray
    ) -> np.ndarray:
        rotate = np.array([-balance(objective, step.theta), 1])
        way = np.array([1, 0]) if step.updates % 2 else rotate
        bend = way @ objective.hessian(step.theta) @ way
        return -way * (way @ step.gradient) / max(bend, 1e-14)


def balance(loss: descent.Objective, theta: np.ndarray | None) -> float:
    """The mean x of the rows in doubt. Rotating there least upsets the height."""
    assert theta is not None
    weight, moment = loss.hessian(theta)[0]
    return float(moment / weight) if weight > 1e-14 else 0.0
