"""A decision tree by CART, for classes and for numbers."""

from collections import deque
from collections.abc import Generator, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from algorithms.gain import IMPURITY, TIE, best_of_each
from algorithms.preparing import typical

Path = tuple[bool, ...]  # the answers that lead from the root to a node
_NOTHING = np.arange(0)


class Split(NamedTuple):
    """Is x[feature] ≤ threshold? Or, for text: is it the category with that code?"""

    feature: int
    threshold: float
    text: bool = False
    gain: float = np.nan

    def says_yes(self, values: np.ndarray) -> np.ndarray:
        return values == self.threshold if self.text else values <= self.threshold


class Node(NamedTuple):
    size: int
    impurity: float
    prediction: float  # the commonest class (the first, in a tie), or the mean
    counts: tuple[int, ...] = ()  # of each class
    split: Split | None = None
    yes: "Node | None" = None
    no: "Node | None" = None

    @property
    def depth(self) -> int:
        return (
            1 + max(self.child(True).depth, self.child(False).depth) if self.split else 0
        )

    @property
    def leaves(self) -> int:
        return self.child(True).leaves + self.child(False).leaves if self.split else 1

    def child(self, answer: bool) -> "Node":
        child = self.yes if answer else self.no
        assert child
        return child

    def at(self, path: Path) -> "Node":
        return self.child(path[0]).at(path[1:]) if path else self

    def grafted(self, path: Path, node: "Node") -> "Node":
        """A new tree with `node` at the end of `path`."""
        if not path:
            return node
        yes, no = self.yes, self.no
        assert yes and no
        if path[0]:
            return Node(*self[:5], yes.grafted(path[1:], node), no)
        return Node(*self[:6], no.grafted(path[1:], node))


@lru_cache(4096)  # small nodes have the same few counts over and over
def _of_classes(counts: tuple[int, ...], criterion: str) -> Node:
    size, most = sum(counts), max(counts)
    mixed = 0 if most == size else IMPURITY[criterion](np.array(counts), size)
    return Node(size, float(mixed), counts.index(most), counts)


class Task(NamedTuple):
    """The training rows and the rules of growth."""

    columns: np.ndarray  # one row per feature
    y: np.ndarray  # class numbers from 0, or any numbers for squared error
    classes: int  # 0 for numbers
    text: np.ndarray  # which features hold category codes
    criterion: str
    depth: int
    smallest: int  # the fewest rows that a leaf may hold

    def node(self, rows: np.ndarray) -> Node:
        y = self.y[rows]
        if not self.classes:
            return Node(len(y), float((y - y[0]).var()), float(y.mean()))
        counts = np.bincount(y, minlength=self.classes)
        return _of_classes(tuple(counts.tolist()), self.criterion)

    def terms(self, rows: np.ndarray) -> np.ndarray:
        """What each row adds to the sums of its group."""
        y = self.y[rows]
        if self.classes:
            return (y == np.arange(self.classes)[:, None]).astype(float)
        y = y - y.mean()  # or Σy² would swallow the digits that matter
        return np.array([np.ones(len(y)), y, y * y])

    def tie(self, node: Node) -> float:
        """Gains this close are equal. A squared error has units, so its margin too."""
        return TIE if self.classes else TIE * node.impurity

    def question(
        self, rows: np.ndarray, feature: int, value: float, gain: float
    ) -> Split:
        """The split just after `value`: halfway to the next value among these rows."""
        if self.text[feature]:
            return Split(feature, float(value), True, float(gain))
        column = self.columns[feature].take(rows)
        following = column[column > value].min()
        middle = float(f"{(value + following) / 2:.15g}")  # 0.4, not 0.39999999999999997
        threshold = middle if value <= middle < following else float(value)
        return Split(feature, threshold, False, float(gain))


class Step(NamedTuple):
    phase: str
    tree: Node
    path: Path = ()
    rows: np.ndarray = _NOTHING  # those that reach the node
    gains: np.ndarray = _NOTHING  # each feature's best; −∞ if it cannot split
    values: np.ndarray = _NOTHING  # after which each feature is best cut
    feature: int = -1
    reason: str = ""  # why the node is a leaf


def grow(task: Task, each_feature: bool = True) -> Generator[Step, None, Node]:
    """Split each node by its best question, a level at a time, until all are leaves."""
    rows = np.arange(len(task.y))
    tree = task.node(rows)
    yield Step("start", tree, (), rows)
    waiting: deque[tuple[Path, Node, np.ndarray]] = deque([((), tree, rows)])
    while waiting:
        path, node, rows = waiting.popleft()
        if reason := reason_to_stop(task, node, len(path)):
            yield Step("leaf", tree, path, rows, reason=reason)
            continue
        yield Step("node", tree, path, rows)
        columns, tie = task.columns.take(rows, axis=1), task.tie(node)
        gains, values = best_of_each(
            columns, task.terms(rows), task.text, task.criterion, task.smallest, tie
        )
        for feature in range(len(gains) if each_feature else 0):
            yield Step("sweep", tree, path, rows, gains, values, feature)
        best = int((gains >= gains.max() - tie).argmax())  # the first, in a tie
        if gains[best] == -np.inf:
            yield Step("leaf", tree, path, rows, gains, values, reason="no question")
            continue
        yield Step("best", tree, path, rows, gains, values, best)
        split = task.question(rows, best, values[best], gains[best])
        answers = split.says_yes(columns[best])
        yes_rows, no_rows = rows[answers], rows[~answers]
        yes, no = task.node(yes_rows), task.node(no_rows)
        tree = tree.grafted(path, Node(*node[:4], split, yes, no))
        waiting += [((*path, True), yes, yes_rows), ((*path, False), no, no_rows)]
        yield Step("split", tree, path, rows, gains, values, best)
    yield Step("grown", tree)
    return tree


def reason_to_stop(task: Task, node: Node, depth: int) -> str:
    if node.impurity == 0:
        return "pure"
    if depth >= task.depth:
        return "depth"
    return "small" if node.size < 2 * task.smallest else ""


def grow_and_use(task: Task, row: np.ndarray) -> Iterator[Step]:
    """Grow the tree, then let one row answer its questions from the root to a leaf."""
    tree = yield from grow(task)
    path: Path = ()
    while split := tree.at(path).split:
        path += (bool(split.says_yes(row[split.feature])),)
        yield Step("walk", tree, path)
    yield Step("done", tree, path)


def with_medians(x: np.ndarray, train: np.ndarray) -> np.ndarray:
    """`x` with each gap filled by its column's median in the `train` rows."""
    missing = np.isnan(x)
    medians = np.zeros(x.shape[1])
    for column in np.flatnonzero(missing.any(axis=0)):
        medians[column] = typical(x[train, column], "median")
    return np.where(missing, medians, x)


def task_of(
    x: np.ndarray,
    y: np.ndarray,
    criterion: str = "gini",
    depth: int = 4,
    smallest: int = 1,
    *,
    classes: int | None = None,
    text: np.ndarray | None = None,
) -> Task:
    """From one row per sample. Give `classes` if the last ones may be absent from `y`."""
    columns = np.ascontiguousarray(x.T, dtype=float)
    text = np.zeros(len(columns), dtype=bool) if text is None else np.asarray(text, bool)
    if criterion == "squared-error":
        return Task(columns, y.astype(float), 0, text, criterion, depth, smallest)
    classes = classes or int(y.max()) + 1
    return Task(columns, y.astype(int), classes, text, criterion, depth, smallest)


def fit(task: Task) -> Node:
    return deque(grow(task, each_feature=False), maxlen=1)[0].tree


def route(tree: Node, x: np.ndarray) -> Iterator[tuple[int, Node, np.ndarray]]:
    """Each node that rows of `x` reach, parents first, with its depth and those rows."""
    waiting = deque([(0, tree, np.arange(len(x)))])
    while waiting:
        depth, node, rows = waiting.popleft()
        yield depth, node, rows
        if node.split:
            yes = node.split.says_yes(x[rows, node.split.feature])
            sides = (node.child(True), rows[yes]), (node.child(False), rows[~yes])
            waiting += [(depth + 1, child, own) for child, own in sides if len(own)]


def predict(tree: Node, x: np.ndarray) -> np.ndarray:
    """A class number or a number for each row."""
    return predict_by_depth(tree, x, 0)[-1]


def predict_by_depth(tree: Node, x: np.ndarray, deepest: int) -> np.ndarray:
    """Row d holds the predictions of the tree cut at depth d; the last, the whole tree's.

    Growth never looks ahead, so a tree cut at depth d is the tree grown to depth d.
    """
    predictions = np.empty((deepest + 1, len(x)), dtype=int if tree.counts else float)
    for depth, node, rows in route(tree, x):
        predictions[min(depth, deepest) :, rows] = node.prediction
    return predictions


def shares(tree: Node, x: np.ndarray) -> np.ndarray:
    """For each row, each class's share of the training rows in its leaf."""
    found = np.empty((len(x), len(tree.counts)))
    for _, node, rows in route(tree, x):
        if not node.split:
            found[rows] = np.divide(node.counts, node.size)
    return found


def nodes(tree: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node with its path, parents first and yes before no."""
    yield path, tree
    for answer in (True, False) if tree.split else ():
        yield from nodes(tree.child(answer), (*path, answer))
