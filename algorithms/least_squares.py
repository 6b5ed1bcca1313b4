"""The squared error of a linear model, and the direct solution that makes it smallest."""

from typing import NamedTuple

import numpy as np

_MANY = 50  # rows, past which it pays to condense them
_BLOCK = 1024


def with_ones(features: np.ndarray) -> np.ndarray:
    """A first column of ones, so that θ₀ is the intercept."""
    return np.column_stack([np.ones(len(features)), features])


def condensed(table: np.ndarray) -> np.ndarray:
    """R of table = QR: a few rows that give every sum of squares that the table does."""
    size = max(_BLOCK, 8 * table.shape[1])  # in blocks, it stays in the cache
    blocks = (table[first : first + size] for first in range(0, len(table), size))
    stacked = np.vstack([np.linalg.qr(each, "r") for each in blocks])
    return np.asarray(np.linalg.qr(stacked, "r"))


class SquaredError:
    """J(θ) = factor · Σ (x·θ − y)², divided by the number of rows if `mean`."""

    def __init__(
        self, x: np.ndarray, y: np.ndarray, factor: float = 0.5, *, mean: bool = True
    ) -> None:
        self.x, self.y, self.factor, self.mean = x, y, factor, mean
        self._weight = self.weight(len(y))
        table = np.column_stack([x, y])
        table = condensed(table) if len(y) > _MANY else table
        self._x, self._y = table[:, :-1].copy(), table[:, -1].copy()

    def __len__(self) -> int:
        return len(self.y)

    def weight(self, rows: int) -> float:
        return self.factor / rows if self.mean else self.factor

    def value(self, theta: np.ndarray) -> float:
        errors = self._x.dot(theta) - self._y
        return self._weight * float(errors.dot(errors))

    def values(self, thetas: np.ndarray) -> np.ndarray:
        """J for many θ at once, each along the last axis."""
        return self._weight * np.square(thetas @ self._x.T - self._y).sum(axis=-1)

    def gradient(self, theta: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        if rows is None:
            return 2 * self._weight * (self._x.dot(theta) - self._y).dot(self._x)
        x = self.x.take(rows, axis=0)
        return 2 * self.weight(len(rows)) * (x.dot(theta) - self.y[rows]).dot(x)

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        return 2 * self._weight * self._x.T @ self._x


def least_squares(features: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The intercept, then a slope for each feature. No feature may be constant."""
    centre = features.mean(axis=0)
    r = condensed(np.column_stack([features - centre, y - y.mean()]))
    unit = np.linalg.norm(r[:, :-1], axis=0)
    slopes = np.linalg.lstsq(r[:, :-1] / unit, r[:, -1], rcond=1e-12)[0] / unit
    return np.array([y.mean() - centre @ slopes, *slopes])


def collinear(features: np.ndarray) -> list[int]:
    """The first set of columns of which one follows exactly from the rest, if any."""
    r = condensed(features - features.mean(axis=0))
    r = r / np.linalg.norm(r, axis=0)
    new = np.abs(np.diag(r))  # what each column adds to those before it
    redundant = np.flatnonzero(np.append(new, 0) < 1e-7)[0]
    if redundant == features.shape[1]:
        return []
    recipe = np.linalg.lstsq(r[:, :redundant], r[:, redundant])[0]
    return [*np.flatnonzero(np.abs(recipe) > 1e-6).tolist(), int(redundant)]


class Errors(NamedTuple):
    mse: float
    rmse: float
    mae: float
    r2: float


def errors_of(predicted: np.ndarray, actual: np.ndarray) -> Errors:
    residuals = actual - predicted
    mse, spread = float(np.mean(residuals**2)), float(np.var(actual))
    r2 = 1 - mse / spread if spread else np.nan
    return Errors(mse, mse**0.5, float(np.mean(np.abs(residuals))), r2)
