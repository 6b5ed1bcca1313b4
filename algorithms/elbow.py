"""The elbow method: K-Means for k = 1, 2, …, and the k after which little is gained."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.k_means import distances, k_means, pick_start

#: Points spread evenly along a line, with no clusters at all, reach a ratio of 5.4.
SHARP = 7
_SLOW = 2000  # points whose every round is worth a word of progress


class Step(NamedTuple):
    phase: str
    centres: tuple[np.ndarray, ...] = ()  # the best found for k = 1, 2, …
    inertias: tuple[float, ...] = ()
    bend: int | None = None


def elbow(points: np.ndarray, most: int, restarts: int, seed: int) -> Iterator[Step]:
    """Keep the lowest inertia of several starts for each k, then look for the bend."""
    random, step = np.random.default_rng(seed), Step("start")
    yield step
    for k in range(1, most + 1):
        ends = []
        for restart in range(restarts if k > 1 else 1):
            # The first start adds a centre to the last k's, so inertia cannot rise.
            given = step.centres[-1] if k > 1 and restart == 0 else None
            start = pick_start(points, k, random, spread=True, given=given)
            for state in k_means(points, start):
                if state.phase == "move" and len(points) > _SLOW:
                    yield step._replace(phase="searching")
            ends.append((state.inertia, restart, state.centres))
        inertia, _, centres = min(ends)
        centres = in_order_of(step.centres[-1], centres) if k > 1 else centres
        step = Step("cluster", (*step.centres, centres), (*step.inertias, inertia))
        yield step
    yield step._replace(phase="compare")
    yield step._replace(phase="done", bend=bend(step.inertias))


def in_order_of(earlier: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """So that a cluster keeps its number from one k to the next, where it can."""
    gaps, order = distances(earlier, centres, 2), np.empty(len(earlier), dtype=int)
    for _ in earlier:
        old, new = np.unravel_index(gaps.argmin(), gaps.shape)
        order[old], gaps[old], gaps[:, new] = new, np.inf, np.inf
    return np.vstack([centres[order], np.delete(centres, order, axis=0)])


def ratios(inertias: tuple[float, ...]) -> np.ndarray:
    """For k = 2, 3, …: the drop in inertia that leads to k, over the drop after it."""
    drops = -np.diff(inertias)
    return drops[:-1] / np.maximum(drops[1:], 1e-15 * np.array(inertias[1:-1]))


def sharpest(inertias: tuple[float, ...]) -> int:
    return 2 + int(np.argmax(ratios(inertias)))


def bend(inertias: tuple[float, ...]) -> int | None:
    """The k with the highest ratio, if that is high enough to mean something."""
    return sharpest(inertias) if ratios(inertias).max() >= SHARP else None
