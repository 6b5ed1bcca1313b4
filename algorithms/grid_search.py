"""Grid search: choose a tree's depth and criterion by cross-validation, then test."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from algorithms import tree
from algorithms.support.large_sweeps import Ranked

_SLOW = 2000  # rows in a node whose split is worth a word of progress


@dataclass(frozen=True)
class Search:
    x: np.ndarray  # one row per sample; NaN where a number is missing
    y: np.ndarray  # class numbers from 0
    text: np.ndarray  # which features hold category codes
    train: np.ndarray
    test: np.ndarray
    fold_of: np.ndarray  # for each training row, the fold that holds it out
    criteria: tuple[str, ...]
    depths: tuple[int, ...]  # rising

    @property
    def folds(self) -> int:
        return int(self.fold_of.max()) + 1

    def parts(self, fold: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows to learn from, and those held out."""
        return self.train[self.fold_of != fold], self.train[self.fold_of == fold]

    def ranked(self, filled: np.ndarray, rows: np.ndarray) -> Iterator[Ranked]:
        """Each feature in these rows. One with no gaps is sorted once for all trees."""
        for column, whole in zip(filled.T, self._ranked, strict=True):
            has_gaps = np.isnan(whole.values[-1])
            yield Ranked.of(column[rows]) if has_gaps else whole.of_rows(rows)

    @cached_property
    def _ranked(self) -> list[Ranked]:
        return [Ranked.of(column) for column in self.x.T]


class Step(NamedTuple):
    phase: str
    scores: np.ndarray  # accuracy by criterion, depth and fold; NaN until it is known
    cell: tuple[int, int] = (0, 0)  # which criterion and which depth
    fold: int = -1
    model: tree.Node | None = None
    predicted: np.ndarray | None = None  # for the held-out rows, or the test rows
    mean: float = np.nan  # of the cell's scores

    def scored(
        self, fold: int, score: float, model: tree.Node, predicted: np.ndarray
    ) -> "Step":
        """With one more of the first cell's scores."""
        scores = entered(self.scores, (0, 0, fold), score)
        return Step("score", scores, fold=fold, model=model, predicted=predicted)

    def averaged(self, cell: tuple[int, int], found: np.ndarray, mean: float) -> "Step":
        """With all the scores of one more cell."""
        return Step("mean", entered(self.scores, cell, found), cell=cell, mean=mean)


def grid_search(search: Search) -> Iterator[Step]:
    """Score each cell on every fold, refit the best on all training rows, and test it."""
    scores = np.full((len(search.criteria), len(search.depths), search.folds), np.nan)
    yield (step := Step("start", scores))
    parts = [search.parts(fold) for fold in range(search.folds)]
    yield step._replace(phase="folds")
    for c in range(len(search.criteria)):
        step = yield from cross_validate(search, parts, c, step)
    c, d = winner(step.scores)  # the highest mean
    yield (step := Step("best", step.scores, cell=(c, d)))
    criterion, depth = search.criteria[c], search.depths[d]
    model, x = yield from grow_on(search, search.train, criterion, depth, step)
    yield (step := step._replace(phase="refit", model=model))
    predicted = tree.predict(model, x[search.test])
    yield step._replace(phase="done", predicted=predicted)


def cross_validate(
    search: Search, parts: list[tuple[np.ndarray, np.ndarray]], c: int, step: Step
) -> Generator[Step, None, Step]:
    """Criterion c at every depth. One deep tree a fold holds all the shallower ones."""
    depths, deepest = list(search.depths), search.depths[-1]
    found = np.empty((len(depths), len(parts)))
    for fold, (taught, held) in enumerate(parts):
        model, x = yield from grow_on(search, taught, search.criteria[c], deepest, step)
        predicted = tree.predict_by_depth(model, x[held], deepest)[depths]
        found[:, fold] = [accuracy(each, search.y[held]) for each in predicted]
        if c == 0:  # the first cell is shown fold by fold
            score = found[0, fold]
            yield (step := step.scored(fold, score, model, predicted[0]))
    for d in range(len(depths)):
        mean = found[d].mean()
        yield (step := step.averaged((c, d), found[d], mean))
    return step


def grow_on(
    search: Search, rows: np.ndarray, criterion: str, depth: int, step: Step
) -> Generator[Step, None, tuple[tree.Node, np.ndarray]]:
    """A tree from these rows, and the table with its gaps filled from them alone."""
    x = tree.with_medians(search.x, rows)
    setup = tree.setup_of(
        x.T.take(rows, axis=1).T,  # x[rows], but kept column by column
        search.y[rows],
        criterion,
        depth,
        classes=search.y.max() + 1,
        text=search.text,
        ranked=search.ranked(x, rows),
    )
    for growth in tree.grow(setup, each_feature=False):
        if growth.phase == "split" and len(growth.rows) > _SLOW:
            yield step._replace(phase="growing")
    return growth.tree, x


def accuracy(predicted: np.ndarray, actual: np.ndarray) -> float:
    """Return the share, from 0 to 1, of the predictions that equal the actual class."""
    return float(np.mean(predicted == actual))


def entered(
    scores: np.ndarray, place: tuple[int, ...], new: np.ndarray | float
) -> np.ndarray:
    scores = scores.copy()
    scores[place] = new
    return scores


def winner(scores: np.ndarray) -> tuple[int, int]:
    """Return the (criterion, depth) place of the highest mean over the folds.

    `scores` is indexed by criterion, depth and fold, with NaN where nothing is known.
    Of means within 1e-12 of the highest, take the first, reading row by row.
    """
    means = scores.mean(axis=2)
    return divmod(int(np.argmax(means >= np.nanmax(means) - 1e-12)), means.shape[1])
