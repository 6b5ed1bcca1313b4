"""Naive Bayes: a bell (Gaussian) for each measurement, a coin (Bernoulli) for each 0/1."""

from typing import NamedTuple

import numpy as np

SMOOTHING = 1e-9  # of the largest variance, added to each so that none is 0


class Model(NamedTuple):
    """The arrays have one row per class and one column per feature."""

    sizes: np.ndarray  # training rows in each class
    coins: np.ndarray  # whether each feature is a coin
    means: np.ndarray  # for a coin, its chance of showing 1
    variances: np.ndarray

    @property
    def priors(self) -> np.ndarray:
        return self.sizes / self.sizes.sum()

    def log_likelihoods(self, feature: int, values: np.ndarray) -> np.ndarray:
        """ln p(value | class), with one row per class and one column per value."""
        mean, variance = self.means[:, [feature]], self.variances[:, [feature]]
        if self.coins[feature]:
            return log(np.where(values == 1, mean, 1 - mean))
        return -((values - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2

    def log_scores(self, rows: np.ndarray) -> np.ndarray:
        """ln(prior × likelihoods). As a sum of logs it cannot round to 0."""
        scores = np.repeat(log(self.priors)[:, None], len(rows), axis=1)
        for feature, values in enumerate(rows.T):
            scores += self.log_likelihoods(feature, values)
        return scores.T

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        """One row per row, one column per class."""
        return normalise(self.log_scores(rows))


def log(chances: np.ndarray) -> np.ndarray:
    """ln 0 is −∞ here, with no warning."""
    return np.log(chances, out=np.full(chances.shape, -np.inf), where=chances > 0)


def normalise(log_scores: np.ndarray) -> np.ndarray:
    """Each score over their total. If every class is ruled out, they share equally."""
    floored = np.maximum(log_scores, np.finfo(float).min)
    scores = np.exp(floored - floored.max(axis=-1, keepdims=True))
    return scores / scores.sum(axis=-1, keepdims=True)


def are_coins(rows: np.ndarray) -> np.ndarray:
    return np.all((rows == 0) | (rows == 1), axis=0)


def fit(
    rows: np.ndarray,
    labels: np.ndarray,
    classes: int,
    coins: np.ndarray | None = None,
    alpha: float = 1.0,
    smoothing: float = SMOOTHING,
) -> Model:
    """`alpha` imaginary rows are added to each side of a coin (Laplace smoothing)."""
    coins = are_coins(rows) if coins is None else coins
    sizes = np.bincount(labels, minlength=classes)
    means, variances = np.zeros((2, classes, rows.shape[1]))
    for label in np.flatnonzero(sizes):
        own = rows[labels == label]
        chances = (own.sum(axis=0) + alpha) / (len(own) + 2 * alpha)
        means[label] = np.where(coins, chances, own.mean(axis=0))
        variances[label] = own.var(axis=0)
    largest = rows.var(axis=0)[~coins].max(initial=0) or 1.0
    return Model(sizes, coins, means, variances + smoothing * largest)
