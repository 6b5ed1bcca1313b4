"""A confusion matrix and an ROC curve, built up one step at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from algorithms.metrics import Counts, Roc, confusion


class Tally(NamedTuple):
    phase: str
    counts: Counts
    row: int = -1  # the one just counted
    value: float | None = None  # of this phase's measure; None if it is undefined


def tally(
    actual: np.ndarray, predicted: np.ndarray, singly: list[int]
) -> Iterator[Tally]:
    """Each row falls into one cell: those in `singly` one by one, the rest together."""
    matrix = np.zeros((2, 2), dtype=int)
    yield Tally("start", Counts())
    yield Tally("predict", Counts())
    for row in singly:
        matrix[actual[row], predicted[row]] += 1
        yield Tally("row", Counts.of(matrix), row)
    if len(singly) < len(actual):
        matrix = confusion(actual, predicted)
        yield Tally("rest", Counts.of(matrix))
    yield from judge(Counts.of(matrix))


def judge(counts: Counts) -> Iterator[Tally]:
    """Four measures from the four cells, and which of them suits which job."""
    yield Tally("accuracy", counts, value=counts.accuracy)
    yield Tally("precision", counts, value=counts.precision)
    yield Tally("recall", counts, value=counts.recall)
    yield Tally("f1", counts, value=counts.f1)
    yield Tally("fraud", counts, value=counts.recall)
    yield Tally("spam", counts, value=counts.precision)
    yield Tally("done", counts)


def given(counts: Counts) -> Iterator[Tally]:
    """The same from counts that are already known."""
    yield Tally("start", counts)
    yield from judge(counts)


class Sweep(NamedTuple):
    phase: str
    threshold: float
    counts: Counts
    reached: int = -1  # the last point of the curve so far
    since: int = 0  # the point at which this step's piece of curve or of area begins
    filled: int = 0  # the last point with the area under it added in
    area: float = 0.0


def sweep(
    curve: Roc, chosen: float, stops: Iterable[int], edges: Iterable[int]
) -> Iterator[Sweep]:
    """Lower the threshold past every score, then add up the area strip by strip."""
    at_chosen = curve.counts(int(np.count_nonzero(curve.thresholds >= chosen)) - 1)
    yield Sweep("start", chosen, at_chosen)
    step = Sweep("top", np.inf, curve.counts(0), 0)
    yield step
    for at in stops:
        counts = curve.counts(at)
        move = direction(step.counts, counts) if at == step.reached + 1 else "stride"
        step = Sweep(move, curve.thresholds[at], counts, at, step.reached)
        yield step
    areas = np.diff(curve.fpr) * (curve.tpr[:-1] + curve.tpr[1:]) / 2
    for edge in edges:
        area = float(areas[:edge].sum())
        step = Sweep("area", chosen, at_chosen, at, step.filled, edge, area)
        yield step
    yield step._replace(phase="chance", area=curve.auc)
    yield step._replace(phase="done", area=curve.auc)


def direction(before: Counts, after: Counts) -> str:
    """A positive moves the curve up and a negative right. Tied ones do both at once."""
    if after.fp == before.fp:
        return "up"
    return "right" if after.tp == before.tp else "diagonal"
