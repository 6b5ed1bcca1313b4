"""K-Means by Lloyd's algorithm, with restarts."""

from collections.abc import Generator, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from algorithms.support.clustering import (
    MOST_ROUNDS,
    Patience,
    beyond_doubt,
    closest,
    costs_to,
    distances,
    own_costs,
    quick_means,
    sizes,
)
from algorithms.support.margins import Margins
from algorithms.support.running import finish
from algorithms.support.students import is_ours

_SMALL = 1000  # cells; past that, quicker functions give the same results
_MANY = 10_000  # points; past that, so does measuring only those near a border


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
    before: np.ndarray = np.empty(0)  # the centres before they moved
    restart: int = 0
    outcomes: tuple[Outcome, ...] = ()  # of the starts that are finished
    gaps: np.ndarray | None = None  # from each point to each centre, when measured


def assign(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each point's cluster: the number, from 0, of its nearest centre.

    `points` and `centres` have a row each. Distance is Euclidean, and of centres that
    are equally near, the first is taken.
    """
    gaps = points[:, None] - centres
    squared_distances = (gaps**2).sum(axis=2)
    return squared_distances.argmin(axis=1)


def means(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """The k new centres, a row each: row c is the mean of the points whose label is c."""
    return np.array([points[labels == cluster].mean(axis=0) for cluster in range(k)])


def medians(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    clusters = (points[labels == cluster] for cluster in range(k))
    return np.array([np.median(cluster, axis=0) for cluster in clusters])


class Rule(NamedTuple):
    """How to measure and move. A student's own `assign` or `means` always runs."""

    power: float = 2  # of the Minkowski distance
    centre: str = "mean"  # or "median"

    def assign(
        self, points: np.ndarray, centres: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each point's cluster, and its part of the inertia."""
        if not is_ours(assign):
            labels = closest(points, centres)[0]
            clear = beyond_doubt(points, centres)  # so that no rounding error counts
            labels[clear] = assign(points[clear], centres)
        elif self.power == 2 and points.size <= _SMALL:
            labels = assign(points, centres).astype(np.int8)
        else:
            return closest(points, centres, self.power)
        return labels, own_costs(points, centres, labels, self.power)

    def move(self, points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
        if self.centre == "median":
            return medians(points, labels, k)
        if is_ours(means) and points.size > _SMALL:
            return quick_means(points, labels, k)
        return np.asarray(means(points, labels, k), dtype=float)


USUAL = Rule()


def k_means(
    points: np.ndarray, centres: np.ndarray, rule: Rule = USUAL, restart: int = 0
) -> Generator[Step, None, Step]:
    """Assign each point to its nearest centre, then move each centre to its points."""
    k, patience = len(centres), Patience()
    labels = unassigned(points)
    yield (step := Step("start", centres=centres, labels=labels, restart=restart))
    gaps = distances(points, centres, rule.power)
    yield step._replace(phase="measure", gaps=gaps)
    while True:
        labels, costs = rule.assign(points, centres)  # to the nearest centre
        yield (step := assigned(step, labels, costs, patience))
        if step.phase != "assign":  # "settled": no point has changed its cluster
            return step
        if 0 in sizes(labels, k):
            labels = refill(labels, costs, k)
            yield (step := step._replace(phase="empty", labels=labels))
        centres = rule.move(points, labels, k)  # to the mean of each cluster
        yield (step := moved(step, points, centres, rule))


def best_of(
    points: np.ndarray, starts: Iterable[np.ndarray], rule: Rule = USUAL
) -> Iterator[Step]:
    """K-Means from each start. Only the first and the best are shown step by step."""
    tries = Tries(points, rule)
    for restart, start in enumerate(starts):
        if restart == 0:
            tries.add(start, (yield from k_means(points, start, rule)))
        else:
            end = tries.end_from(start, restart)
            yield tries.add(start, end)._replace(phase="restart")
    best = tries.lowest_inertia()
    yield from tries.announce(best)
    if best.restart > 0:
        yield from k_means(points, best.outcomes[best.restart].start, rule, best.restart)
    if best.phase == "settled":
        yield best._replace(phase="converged")
    else:
        yield best._replace(phase="limit")


class Tries:
    """Where each start has led."""

    def __init__(self, points: np.ndarray, rule: Rule) -> None:
        self.points, self.rule = points, rule
        self.ends: list[Step] = []
        self.outcomes: tuple[Outcome, ...] = ()

    @cached_property
    def _margins(self) -> Margins | None:
        is_usual = self.rule == USUAL and is_ours(assign) and is_ours(means)
        return Margins(self.points) if is_usual and len(self.points) > _MANY else None

    def end_from(self, start: np.ndarray, restart: int) -> Step:
        """The last step of `k_means`, when those before it are not shown."""
        end = self._margins.end_from(start) if self._margins else None
        if end is None:
            return finish(k_means(self.points, start, self.rule, restart))
        return Step(
            "settled" if end.is_settled else "unsettled",
            centres=end.centres,
            labels=end.labels,
            inertia=inertia(self.points, end.centres, end.labels, self.rule.power),
            round=end.rounds,
            restart=restart,
        )

    def add(self, start: np.ndarray, end: Step) -> Step:
        """Returns `end` with all the outcomes so far."""
        self.ends.append(end)
        self.outcomes += (
            Outcome(
                start=start, centres=end.centres, inertia=end.inertia, rounds=end.round
            ),
        )
        return end._replace(outcomes=self.outcomes)

    def lowest_inertia(self) -> Step:
        """The earliest, of those that differ only by rounding."""
        best = self.ends[0]
        for end in self.ends:
            if end.inertia < best.inertia * (1 - 1e-12):
                best = end
        return best._replace(outcomes=self.outcomes)

    def announce(self, best: Step) -> list[Step]:
        """A winner is only named if there was a contest."""
        return [best._replace(phase="best")] if len(self.ends) > 1 else []


def unassigned(points: np.ndarray) -> np.ndarray:
    return np.full(len(points), -1, dtype=np.int8)


def inertia(
    points: np.ndarray, centres: np.ndarray, labels: np.ndarray, power: float
) -> float:
    return float(own_costs(points, centres, labels, power).sum())


def assigned(
    last: Step, labels: np.ndarray, costs: np.ndarray, patience: Patience
) -> Step:
    """The state after an assignment: "assign", or else "settled" or "unsettled"."""
    if last.round >= MOST_ROUNDS:
        return last._replace(phase="unsettled")
    changed = int(np.count_nonzero(labels != last.labels))
    if not changed:
        phase = "settled"
    elif patience.runs_out(last.centres):
        phase = "unsettled"
    else:
        phase = "assign"
    return Step(
        phase,
        centres=last.centres,
        labels=labels,
        inertia=float(costs.sum()),
        round=last.round + 1,
        changed=changed,
        restart=last.restart,
    )


def moved(last: Step, points: np.ndarray, centres: np.ndarray, rule: Rule) -> Step:
    """The state after a move. A mean that moves by d saves d² for each of its points."""
    saved = sizes(last.labels, len(centres)) @ np.square(centres - last.centres).sum(1)
    is_usual = rule == USUAL and is_ours(means) and last.phase == "assign"
    if is_usual and saved < last.inertia / 2:
        lower = last.inertia - float(saved)
    else:  # the short cut does not hold, or would lose digits
        lower = inertia(points, centres, last.labels, rule.power)
    return last._replace(
        phase="move", centres=centres, before=last.centres, inertia=lower
    )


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
    least = costs_to(points, np.array(centres), 2).min(axis=0)
    while len(centres) < k:
        weights = np.cumsum(least if spread else least > 0)
        centres.append(
            points[np.searchsorted(weights, random.random() * weights[-1], side="right")]
        )
        least = np.minimum(least, costs_to(points, centres[-1][None], 2)[0])
    return np.array(centres)
