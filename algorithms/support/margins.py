"""Where K-Means ends on many points, with most of the measuring left out.

A point whose second centre is farther than its first by some margin keeps its cluster
until the centres have travelled that far (Hamerly, 2010). No result changes.
"""

from typing import NamedTuple

import numpy as np

from algorithms.support.clustering import (
    MOST_ROUNDS,
    Patience,
    blocks,
    closest,
    first_lowest,
    quick_means,
    sizes,
)

_ROUNDING = 1e-12  # of a squared length: more than a matrix product loses


class End(NamedTuple):
    centres: np.ndarray
    labels: np.ndarray
    rounds: int
    is_settled: bool


class Margins:
    def __init__(self, points: np.ndarray) -> None:
        self._points, self._middle = points, points.mean(axis=0)
        self._centred = np.subtract(points, self._middle, order="C")
        self._lengths = np.einsum("pf,pf->p", self._centred, self._centred)

    def end_from(self, centres: np.ndarray) -> End | None:
        """None if a cluster runs empty on the way."""
        k, patience = len(centres), Patience()
        travelled = 0.0
        labels = np.full(len(self._points), -1, dtype=np.int8)
        safe_until = np.zeros(len(self._points))
        for rounds in range(1, MOST_ROUNDS + 1):
            before, due = labels.copy(), np.flatnonzero(safe_until <= travelled)
            for some in blocks(len(due), k):
                labels[due[some]], margins = self._measure(due[some], centres)
                safe_until[due[some]] = travelled + margins
            if np.array_equal(labels, before):
                return End(centres, labels, rounds, is_settled=True)
            if patience.runs_out(centres):
                return End(centres, labels, rounds, is_settled=False)
            if 0 in sizes(labels, k):
                return None
            moved = quick_means(self._points, labels, k)
            journeys = np.sort(np.linalg.norm(moved - centres, axis=1))
            travelled += journeys[-2:].sum()  # one centre may leave as another comes
            centres = moved
        return End(centres, labels, MOST_ROUNDS, is_settled=False)

    def _measure(
        self, rows: np.ndarray, centres: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """These points' clusters, and the least that their margins can be."""
        centred = centres - self._middle
        lengths, own_lengths = np.square(centred).sum(axis=1), self._lengths[rows]
        costs = -2 * centred @ self._centred.take(rows, axis=0).T + lengths[:, None]
        labels, first = first_lowest(costs)
        costs[labels, np.arange(len(rows))] = np.inf
        doubt = _ROUNDING * (own_lengths + lengths.max())
        second = np.maximum(costs.min(axis=0) + own_lengths - doubt, 0)
        margins = np.sqrt(second) - np.sqrt(first + own_lengths + doubt)
        close = np.flatnonzero(margins <= 0)
        labels[close] = closest(self._points[rows[close]], centres)[0]
        return labels, margins
