"""Grid search: choose a tree's depth and criterion by cross-validation, then test."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from algorithms import tree
from algorithms.gain import TIE

_SLOW = 2000  # rows in a node whose split is worth a word of progress


class Search(NamedTuple):
    x: np.ndarray  # one row per sample; NaN where a number is missing
    y: np.ndarray  # class numbers from 0
    text: np.ndarray  # which features hold category codes
    train: np.ndarray
    test: np.ndarray
    fold_of: np.ndarray  # for each training row, the fold that holds it out
    criteria: tuple[str, ...]
    depths: tuple[int, ...]  # rising

    def parts(self, fold: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows to learn from, and those held out."""
        return self.train[self.fold_of != fold], self.train[self.fold_of == fold]


class Step(NamedTuple):
    phase: str
    scores: np.ndarray  # accuracy by criterion, depth and fold; NaN until it is known
    cell: tuple[int, int] = (0, 0)  # which criterion and which depth
    fold: int = -1
    model: tree.Node | None = None
    predicted: np.ndarray | None = None  # for the held-out rows, or the test rows


def grid_search(search: Search) -> Iterator[Step]:
    """Score each cell on every fold, refit the best on all training rows, and test it."""
    folds, depths = int(search.fold_of.max()) + 1, list(search.depths)
    step = Step("start", np.full((len(search.criteria), len(depths), folds), np.nan))
    yield step
    yield step._replace(phase="folds")
    for c, criterion in enumerate(search.criteria):
        found = np.empty((len(depths), folds))
        for fold in range(folds):  # one deep tree a fold holds all the shallower ones
            taught, held = search.parts(fold)
            model, x = yield from fit(search, taught, criterion, depths[-1], step)
            predicted = tree.predict_by_depth(model, x[held], depths[-1])[depths]
            found[:, fold] = (predicted == search.y[held]).mean(axis=1)
            if c == 0:
                scores = entered(step.scores, (0, 0, fold), found[0, fold])
                step = Step("score", scores, (0, 0), fold, model, predicted[0])
                yield step
        for d in range(len(depths)):
            step = Step("mean", entered(step.scores, (c, d), found[d]), (c, d))
            yield step
    c, d = winner(step.scores)
    step = Step("best", step.scores, (c, d))
    yield step
    model, x = yield from fit(search, search.train, search.criteria[c], depths[d], step)
    step = step._replace(phase="refit", model=model)
    yield step
    yield step._replace(phase="done", predicted=tree.predict(model, x[search.test]))


def fit(
    search: Search, rows: np.ndarray, criterion: str, depth: int, step: Step
) -> Generator[Step, None, tuple[tree.Node, np.ndarray]]:
    """A tree from these rows, and the table with its gaps filled from them alone."""
    x = tree.with_medians(search.x, rows)
    task = tree.task_of(
        x[rows],
        search.y[rows],
        criterion,
        depth,
        classes=search.y.max() + 1,
        text=search.text,
    )
    for growth in tree.grow(task, each_feature=False):
        if growth.phase == "split" and len(growth.rows) > _SLOW:
            yield step._replace(phase="growing")
    return growth.tree, x


def entered(scores: np.ndarray, place: tuple[int, ...], new: np.ndarray) -> np.ndarray:
    scores = scores.copy()
    scores[place] = new
    return scores


def winner(scores: np.ndarray) -> tuple[int, int]:
    """The cell with the highest mean so far; in a tie, the one that was tried first."""
    means = scores.mean(axis=2)
    return divmod(int(np.argmax(means >= np.nanmax(means) - TIE)), means.shape[1])
