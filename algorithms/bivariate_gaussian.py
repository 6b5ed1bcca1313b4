"""A bell over two features, fitted to each class, and the naive version of it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np


class Step(NamedTuple):
    phase: str
    means: np.ndarray  # a row for each class
    covariances: np.ndarray  # a 2 × 2 matrix for each class; NaN where not yet known
    densities: np.ndarray | None = None  # of each class, at the query


def bivariate_gaussian(
    classes: list[np.ndarray], query: np.ndarray, ddof: int = 0
) -> Iterator[Step]:
    """Each class is an array of points. Sums are divided by their count less `ddof`."""
    unknown = np.full((len(classes), 2, 2), np.nan)
    yield Step("start", unknown[:, 0], unknown)
    means = np.array([points.mean(axis=0) for points in classes])
    yield Step("means", means, unknown)
    gaps = [points - mean for points, mean in zip(classes, means, strict=True)]
    full = np.array([gap.T @ gap / (len(gap) - ddof) for gap in gaps])
    yield Step("across", means, np.where([[1, 0], [0, 0]], full, np.nan))
    yield Step("up", means, np.where(np.eye(2), full, np.nan))
    yield Step("covariance", means, full)
    yield Step("bell", means, full)
    yield Step("distance", means, full)
    yield Step("density", means, full, densities(query, means, full))
    naive = np.where(np.eye(2), full, 0.0)
    yield Step("naive", means, naive)
    yield Step("product", means, naive, densities(query, means, naive))
    yield Step("done", means, full, densities(query, means, full))


def correlation(covariance: np.ndarray) -> float:
    return float(covariance[0, 1] / np.sqrt(covariance.diagonal()).prod())


def squared_distance(
    points: np.ndarray, mean: np.ndarray, covariance: np.ndarray
) -> np.ndarray:
    """Mahalanobis's: how many of the bell's own widths away, squared."""
    a, b = np.moveaxis((points - mean) / np.sqrt(covariance.diagonal()), -1, 0)
    r = correlation(covariance)
    return (a**2 - 2 * r * a * b + b**2) / (1 - r**2)


def density(points: np.ndarray, mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    widths = np.sqrt(covariance.diagonal() * (1, 1 - correlation(covariance) ** 2))
    falling = np.exp(-squared_distance(points, mean, covariance) / 2)
    return falling / (2 * np.pi * widths.prod())


def densities(
    point: np.ndarray, means: np.ndarray, covariances: np.ndarray
) -> np.ndarray:
    bells = zip(means, covariances, strict=True)
    return np.array([density(point, mean, covariance) for mean, covariance in bells])
