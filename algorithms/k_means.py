"""K-Means by Lloyd's algorithm, with restarts."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

MOST_ROUNDS = 300


class Outcome(NamedTuple):
    """Where one start led."""

    start: np.ndarray
    centres: np.ndarray
    inertia: float
    rounds: int


class Step(NamedTuple):
    phase: str
    centres: np.ndarray
    labels: np.ndarray  # each point's cluster, or −1 before it has one
    inertia: float = np.nan
    round: int = 0
    changed: int = 0  # how many points have just changed cluster
    before: np.ndarray | None = None  # the centres before they moved
    restart: int = 0
    outcomes: tuple[Outcome, ...] = ()  # of the starts that are finished


def k_means(
    points: np.ndarray, centres: np.ndarray, g: float = 2, restart: int = 0
) -> Generator[Step, None, Step]:
    """Assign each point to its nearest centre, then move each centre to its points."""
    step = Step(
        "start", centres, np.full(len(points), -1, dtype=np.int8), restart=restart
    )
    yield step
    yield step._replace(phase="measure")
    seen = set()
    for round in range(1, MOST_ROUNDS + 1):
        labels, costs = assign(points, centres, g)
        changed = int(np.count_nonzero(labels != step.labels))
        step = Step(
            "assign", centres, labels, float(costs.sum()), round, changed, None, restart
        )
        if not changed or centres.tobytes() in seen:
            break
        yield step
        seen.add(centres.tobytes())
        if not np.bincount(labels, minlength=len(centres)).all():
            step = step._replace(
                phase="empty", labels=refill(labels, costs, len(centres))
            )
            yield step
        before, centres = centres, middles(points, step.labels, len(centres), g)
        lower = inertia(points, centres, step.labels, g)
        step = step._replace(phase="move", centres=centres, before=before, inertia=lower)
        yield step
    step = step._replace(phase="unsettled" if changed else "settled")
    yield step
    return step


def best_of(
    points: np.ndarray, starts: Iterable[np.ndarray], g: float = 2
) -> Iterator[Step]:
    """K-Means from each start. Only the first and the best are yielded step by step."""
    outcomes: tuple[Outcome, ...] = ()
    best = None
    for restart, start in enumerate(starts):
        run = k_means(points, start, g, restart)
        end = (yield from run) if restart == 0 else deque(run, maxlen=1)[0]
        if best is None or end.inertia < best.inertia * (1 - 1e-12):
            best = end
        outcomes += (Outcome(start, end.centres, end.inertia, end.round),)
        if restart:
            yield end._replace(phase="restart", outcomes=outcomes)
    assert best is not None
    if len(outcomes) > 1:
        yield best._replace(phase="best", outcomes=outcomes)
    if best.restart:
        yield from k_means(points, outcomes[best.restart].start, g, best.restart)
    yield best._replace(
        phase="converged" if best.phase == "settled" else "limit", outcomes=outcomes
    )


def cost(gaps: Iterable[np.ndarray], g: float) -> np.ndarray:
    """The Minkowski distance from the gaps along each feature; squared if g = 2."""
    parts = ((np.square if g == 2 else np.abs)(gap, out=gap) for gap in gaps)
    join = np.maximum if g == np.inf else np.add
    return reduce(lambda total, part: join(total, part, out=total), parts)


def costs_to(points: np.ndarray, centres: np.ndarray, g: float) -> np.ndarray:
    """One row per centre, one column per point."""
    return cost((feature - centres[:, [at]] for at, feature in enumerate(points.T)), g)


def distances(points: np.ndarray, centres: np.ndarray, g: float) -> np.ndarray:
    """One row per point, one column per centre."""
    costs = costs_to(points, centres, g).T
    return np.sqrt(costs) if g == 2 else costs


def assign(
    points: np.ndarray, centres: np.ndarray, g: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each point's nearest centre (the first, in a tie), and what it costs."""
    costs = costs_to(points, centres, g)
    lowest, labels = costs.min(axis=0), np.zeros(len(points), dtype=np.int8)
    farther = np.ones(len(points), dtype=bool)
    for row in costs[:-1]:  # several times faster than argmin across rows
        farther &= row > lowest
        labels += farther
    return labels, lowest


def inertia(
    points: np.ndarray, centres: np.ndarray, labels: np.ndarray, g: float
) -> float:
    own = labels.astype(np.intp)
    gaps = (feature - centres[:, at].take(own) for at, feature in enumerate(points.T))
    return float(cost(gaps, g).sum())


def middles(points: np.ndarray, labels: np.ndarray, k: int, g: float) -> np.ndarray:
    """Each cluster's mean, or the median, which is what lowers Manhattan distance."""
    if g == 1:
        return np.array(
            [np.median(points[labels == cluster], axis=0) for cluster in range(k)]
        )
    members = (labels == np.arange(k, dtype=labels.dtype)[:, None]).astype(float)
    return members @ points / members.sum(axis=1, keepdims=True)


def refill(labels: np.ndarray, costs: np.ndarray, k: int) -> np.ndarray:
    """Give each empty cluster the point that is farthest from its own centre."""
    labels = labels.copy()
    for cluster in np.flatnonzero(np.bincount(labels, minlength=k) == 0):
        can_be_spared = np.bincount(labels, minlength=k)[labels] > 1
        labels[np.argmax(np.where(can_be_spared, costs, -1))] = cluster
    return labels


def pick_start(
    points: np.ndarray,
    k: int,
    random: np.random.Generator,
    *,
    spread: bool,
    given: np.ndarray | None = None,
) -> np.ndarray:
    """k different points, after any `given`. `spread` (k-means++) favours far ones."""
    centres = list(points[[random.integers(len(points))]] if given is None else given[:k])
    nearest = costs_to(points, np.array(centres), 2).min(axis=0)
    while len(centres) < k:
        weights = np.cumsum(nearest if spread else nearest > 0)
        centres.append(
            points[np.searchsorted(weights, random.random() * weights[-1], side="right")]
        )
        nearest = np.minimum(nearest, costs_to(points, centres[-1][None], 2)[0])
    return np.array(centres)
