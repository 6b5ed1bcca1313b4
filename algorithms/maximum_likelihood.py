"""Maximum likelihood. The descent loop climbs it, by descending J = −log-likelihood."""

import math
from collections.abc import Iterator

import numpy as np

from algorithms.descent import Step
from algorithms.naive_bayes import Bells


class Gaussian:
    """θ = (μ, σ). The rows enter only through their count, mean and variance."""

    def __init__(self, x: np.ndarray) -> None:
        self.x, self.mean, self.variance = x, float(x.mean()), float(x.var())

    def __len__(self) -> int:
        return len(self.x)

    def closed_form(self) -> np.ndarray:
        return np.array([self.mean, math.sqrt(self.variance)])

    def log_densities(self, theta: np.ndarray, x: np.ndarray) -> np.ndarray:
        return Bells(theta[:1], theta[1:] ** 2).log_likelihoods(x)[0]

    def values(self, thetas: np.ndarray) -> np.ndarray:
        mu, allowed = thetas[..., 0], thetas[..., 1] > 0
        variance = np.where(allowed, thetas[..., 1], 1) ** 2
        squares = self.variance + (self.mean - mu) ** 2  # the mean of (x − μ)²
        each = (np.log(2 * np.pi * variance) + squares / variance) / 2
        return np.where(allowed, len(self) * each, np.inf)

    def value(self, theta: np.ndarray) -> float:
        return float(self.values(theta))

    def gradient(self, theta: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        if rows is not None:
            return Gaussian(self.x[rows]).gradient(theta)
        gap, sigma = self.mean - theta[0], theta[1]
        squares = self.variance + gap**2
        return -len(self) * np.array([gap / sigma**2, squares / sigma**3 - 1 / sigma])

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        """Where the true one is no bowl, its expected value (Fisher's information)."""
        gap, sigma = (self.mean - theta[0]) / theta[1], theta[1]
        bend = 3 * (self.variance / sigma**2 + gap**2) - 1
        true = [[1, 2 * gap], [2 * gap, bend]]
        shape = true if bend > 4 * gap**2 else [[1, 0], [0, 2]]
        return len(self) / sigma**2 * np.array(shape)


class Bernoulli:
    """θ = (p,), the chance of a 1."""

    def __init__(self, x: np.ndarray) -> None:
        self.x, self.ones, self.zeros = x, int(x.sum()), int(len(x) - x.sum())

    def __len__(self) -> int:
        return len(self.x)

    def closed_form(self) -> np.ndarray:
        return np.array([self.ones / len(self)])

    def log_densities(self, theta: np.ndarray, x: np.ndarray) -> np.ndarray:
        return np.log(np.where(x == 1, theta[0], 1 - theta[0]))

    def values(self, thetas: np.ndarray) -> np.ndarray:
        allowed = (thetas[..., 0] > 0) & (thetas[..., 0] < 1)
        p = np.where(allowed, thetas[..., 0], 0.5)
        log_likelihood = self.ones * np.log(p) + self.zeros * np.log(1 - p)
        return np.where(allowed, -log_likelihood, np.inf)

    def value(self, theta: np.ndarray) -> float:
        return float(self.values(theta))

    def gradient(self, theta: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        if rows is not None:
            return Bernoulli(self.x[rows]).gradient(theta)
        return -(self.ones / theta - self.zeros / (1 - theta))

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        return np.diag(self.ones / theta**2 + self.zeros / (1 - theta) ** 2)


def maximum_likelihood(
    model: Gaussian | Bernoulli, climb: Iterator[Step]
) -> Iterator[Step]:
    """Climb to the top. There the slope is zero, which algebra can solve for."""
    for step in climb:
        if step.phase == "cost" and not step.updates:
            yield step._replace(phase="product")  # before its logarithm is taken
        if step.phase != "converged":
            yield step
    if step.phase == "converged":
        yield step._replace(phase="top", gradient=model.gradient(step.theta))
        theta = model.closed_form()
        yield Step("converged", step.updates, theta, model.value(theta))
