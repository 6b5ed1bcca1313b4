"""Filling, scaling and encoding: learned from training rows, then applied to any rows.

Cells are floats. A missing one is NaN, and a category is its place in sorted order.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np


class Rule(NamedTuple):
    """What the training rows taught about one column."""

    fill: float = np.nan  # what goes into a missing cell; NaN leaves it empty
    low: float = 0.0  # these two become 0 and 1
    high: float = 1.0
    categories: tuple[float, ...] | None = None  # None for a column of numbers
    one_hot: bool = False

    @property
    def flags(self) -> tuple[float, ...]:
        """The categories that get a 0/1 column. Of two, the second says it all."""
        seen = self.categories or ()
        return seen[1:] if len(seen) == 2 else seen


Recipe = tuple[Rule, ...]  # one rule a column


class Step(NamedTuple):
    phase: str
    train: np.ndarray
    test: np.ndarray
    recipe: Recipe  # as much of it as is in use so far
    column: int = 0
    nth: int = 0  # how many columns have had this step before

    def using(self, phase: str, **learned: Any) -> "Step":
        """The same with more of this column's rule in use."""
        recipe = list(self.recipe)
        recipe[self.column] = recipe[self.column]._replace(**learned)
        return self._replace(phase=phase, recipe=tuple(recipe))


def prepare(
    cells: np.ndarray,
    nominal: tuple[bool, ...],
    split: tuple[np.ndarray, np.ndarray],
    fill: str,  # mean, median, mode or drop
    scale: bool,
    one_hot: bool,
) -> Iterator[Step]:
    """Split first. Then learn from the training rows, and change all rows alike."""
    step = Step("start", *split, (Rule(),) * len(nominal))
    yield step
    yield step._replace(phase="split")
    gaps = np.isnan(cells)
    yield step._replace(phase="missing")
    if fill == "drop" and gaps.any():
        train, test = (rows[~gaps[rows].any(axis=1)] for rows in split)
        yield (step := Step("drop", train, test, step.recipe))
    recipe = learn(cells[step.train], nominal, fill=fill, scale=scale, one_hot=one_hot)
    for nth, column in _each(gaps.any(axis=0) & (fill != "drop")):
        step, rule = step._replace(column=column, nth=nth), recipe[column]
        yield step._replace(phase="typical")
        yield (step := step.using("fill", fill=rule.fill))
    for nth, column in _each(~np.array(nominal) & scale):
        step, rule = step._replace(column=column, nth=nth), recipe[column]
        yield step._replace(phase="range")
        yield (step := step.using("scale", low=rule.low, high=rule.high))
    for nth, column in _each(np.array(nominal)):
        step, rule = step._replace(column=column, nth=nth), recipe[column]
        if not one_hot or len(rule.flags) > 2:
            yield (step := step.using("number", categories=rule.categories))
        if one_hot:
            yield (step := step.using("one-hot", **rule._asdict()))
    yield Step("done", step.train, step.test, recipe)


def _each(wanted: np.ndarray) -> Iterator[tuple[int, int]]:
    return enumerate(np.flatnonzero(wanted).tolist())


def typical(cells: np.ndarray, how: str) -> float:
    """The mean, median or mode (the smallest, in a tie) of the cells that are there."""
    present = cells[~np.isnan(cells)]
    if not len(present):
        return 0.0
    if how == "mode":
        values, counts = np.unique(present, return_counts=True)
        return float(values[np.argmax(counts)])
    return float(np.mean(present) if how == "mean" else np.median(present))


def filled(cells: np.ndarray, rule: Rule) -> np.ndarray:
    return np.where(np.isnan(cells), rule.fill, cells)


def scaled(cells: np.ndarray, rule: Rule) -> np.ndarray:
    """Min-max scaling. A row that was not learned from can land outside 0 to 1."""
    return (cells - rule.low) / (rule.high - rule.low or 1.0)


def encoded(cells: np.ndarray, rule: Rule) -> np.ndarray:
    """A category that the training rows never had is all zeros, or the number −1."""
    if rule.one_hot:
        return (cells[:, None] == np.array(rule.flags)).astype(float)
    seen = np.array(rule.categories)
    return np.where(np.isin(cells, seen), np.searchsorted(seen, cells), -1.0)[:, None]


def learn_numbers(train: np.ndarray, fill: str, scale: bool) -> Rule:
    rule = Rule(typical(train, fill))
    cells = filled(train, rule)
    return (
        rule._replace(low=float(cells.min()), high=float(cells.max())) if scale else rule
    )


def learn_categories(train: np.ndarray, fill: bool, one_hot: bool) -> Rule:
    seen = tuple(np.unique(train[~np.isnan(train)]).tolist())
    mode = typical(train, "mode") if fill and seen else np.nan
    return Rule(mode, categories=seen, one_hot=one_hot)


def learn(
    train: np.ndarray,
    nominal: tuple[bool, ...],
    *,
    fill: str = "median",
    scale: bool = True,
    one_hot: bool = True,
    fill_categories: bool = True,
) -> Recipe:
    """A rule for each column. `nominal` says which columns hold categories."""
    return tuple(
        learn_categories(cells, fill_categories, one_hot)
        if names
        else learn_numbers(cells, fill, scale)
        for cells, names in zip(train.T, nominal, strict=True)
    )


def prepared(cells: np.ndarray, rule: Rule) -> np.ndarray:
    """One column, as the one or more columns of numbers that a model sees."""
    cells = filled(cells, rule)
    return (
        scaled(cells, rule)[:, None] if rule.categories is None else encoded(cells, rule)
    )


def apply(recipe: Recipe, rows: np.ndarray) -> np.ndarray:
    return np.hstack(
        [prepared(cells, rule) for cells, rule in zip(rows.T, recipe, strict=True)]
    )


def sources(recipe: Recipe) -> list[tuple[int, int | None]]:
    """For each column of `apply`: where it came from, and any category that it flags."""
    return [
        (column, None if flag is None else int(flag))
        for column, rule in enumerate(recipe)
        for flag in (rule.flags if rule.one_hot else (None,))
    ]
