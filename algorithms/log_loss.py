"""Three models of class probabilities, each with its log loss, gradient and Hessian.

`x` has a row per sample and begins with a column of ones; `y` holds class numbers from 0.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    """1 / (1 + e^−z), in a form that cannot overflow."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


def softplus(z: np.ndarray) -> np.ndarray:
    """ln(1 + e^z), which is −ln sigmoid(−z), in a form that cannot overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def logit(p: np.ndarray | float) -> np.ndarray:
    """The log-odds: the score whose sigmoid is p."""
    return np.log(p / (1 - p))


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """For a row of scores per class: ln(e^z / Σ e^z)."""
    behind = scores - scores.max(axis=0)
    return behind - np.log(np.exp(behind).sum(axis=0))


@dataclass(frozen=True, eq=False)
class LogLoss:
    """Two classes: p = sigmoid(θ·x)."""

    x: np.ndarray
    y: np.ndarray
    classes: int = 2
    #: Added to each row's curvature, so that Newton can leave a θ that is sure of all.
    doubt: float = 0.0

    def __len__(self) -> int:
        return len(self.y)

    def on(self, rows: np.ndarray | None) -> Self:
        return self if rows is None else replace(self, x=self.x[rows], y=self.y[rows])

    @property
    def shares(self) -> np.ndarray:
        return np.bincount(self.y, minlength=self.classes) / len(self.y)

    def flat(self) -> np.ndarray:
        """The best θ that ignores the features: each class gets its share of the rows."""
        theta = np.zeros((self.classes - 1, self.x.shape[1]))
        theta[:, 0] = np.log(self.shares[1:] / self.shares[0])
        return theta.ravel()

    def scores(self, theta: np.ndarray) -> np.ndarray:
        return self.x @ theta

    def probabilities(self, theta: np.ndarray) -> np.ndarray:
        """A row per class, a column per sample."""
        z = self.scores(theta)
        return sigmoid(np.stack([-z, z]))

    def losses(self, theta: np.ndarray) -> np.ndarray:
        """−ln of the probability that each sample's own class gets."""
        return softplus((1 - 2 * self.y) * self.scores(theta))

    def value(self, theta: np.ndarray) -> float:
        return float(self.losses(theta).mean())

    def errors(self, theta: np.ndarray) -> np.ndarray:
        """p − y, in a form that keeps its digits when p is nearly y."""
        sign = 1 - 2 * self.y
        return sign * sigmoid(sign * self.scores(theta))

    def gradient(self, theta: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        return self.on(rows)._gradient(theta)

    def _gradient(self, theta: np.ndarray) -> np.ndarray:
        return (self.errors(theta) @ self.x).ravel() / len(self.y)

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        return self._weighted(self._bell(self.scores(theta)))

    def _bell(self, z: np.ndarray) -> np.ndarray:
        """The sigmoid's slope, p·(1 − p)."""
        small = np.exp(-np.abs(z))
        return small / (1 + small) ** 2 + self.doubt

    def _weighted(self, weights: np.ndarray) -> np.ndarray:
        return (self.x.T * weights) @ self.x / len(self.y)


class Softmax(LogLoss):
    """One score per class. The first class's is 0, since only differences matter."""

    def scores(self, theta: np.ndarray) -> np.ndarray:
        lines = theta.reshape(self.classes - 1, -1)
        return np.vstack([np.zeros(len(self.x)), lines @ self.x.T])

    def probabilities(self, theta: np.ndarray) -> np.ndarray:
        return np.exp(log_softmax(self.scores(theta)))

    def losses(self, theta: np.ndarray) -> np.ndarray:
        return -log_softmax(self.scores(theta))[self.y, np.arange(len(self.y))]

    def errors(self, theta: np.ndarray) -> np.ndarray:
        p, own = self.probabilities(theta), self.y == np.arange(self.classes)[:, None]
        others = np.where(own, 0, p)
        return np.where(own, -others.sum(axis=0), others)[1:]

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        p, size = self.probabilities(theta), self.x.shape[1]
        blocks = np.zeros((self.classes, size, self.classes, size))
        for a in range(self.classes):
            for b in range(a):
                pair = self._weighted(p[a] * p[b] + self.doubt)
                blocks[a, :, b] = blocks[b, :, a] = -pair
                blocks[a, :, a] += pair
                blocks[b, :, b] += pair
        return blocks[1:, :, 1:].reshape(len(theta), len(theta))


class Ordinal(LogLoss):
    """Ordered classes: P(y ≤ j) = sigmoid(cut_j − slopes·x).

    θ holds the middle cut, the logarithm of each gap between cuts, and the slopes.
    A gap is e to some power, so no step can put the cuts out of order.
    """

    @property
    def middle(self) -> int:
        return (self.classes - 1) // 2

    def theta(self, cuts: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        return np.concatenate([cuts[[self.middle]], np.log(np.diff(cuts)), slopes])

    def gaps(self, theta: np.ndarray) -> np.ndarray:
        return np.exp(np.clip(theta[1 : self.classes - 1], -200, 200))

    def cuts(self, theta: np.ndarray) -> np.ndarray:
        ladder = np.cumsum([0, *self.gaps(theta)])
        return theta[0] + (ladder - ladder[self.middle])

    def slopes(self, theta: np.ndarray) -> np.ndarray:
        return theta[self.classes - 1 :]

    def flat(self) -> np.ndarray:
        return self.theta(logit(self.shares.cumsum()[:-1]), np.zeros(self.x.shape[1] - 1))

    def scores(self, theta: np.ndarray) -> np.ndarray:
        """A row per cut."""
        return self.cuts(theta)[:, None] - self.x[:, 1:] @ self.slopes(theta)

    def probabilities(self, theta: np.ndarray) -> np.ndarray:
        edges = np.pad(
            self.scores(theta), ((1, 1), (0, 0)), constant_values=(-np.inf, np.inf)
        )
        gaps = np.array([np.inf, *self.gaps(theta), np.inf])[:, None]
        return sigmoid(edges[1:]) * sigmoid(-edges[:-1]) * -np.expm1(-gaps)

    def _edges(self, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The cut below each sample's class and the cut above, less its score."""
        cuts = np.array([-np.inf, *self.cuts(theta), np.inf])
        z = self.x[:, 1:] @ self.slopes(theta)
        return cuts[self.y] - z, cuts[self.y + 1] - z

    def losses(self, theta: np.ndarray) -> np.ndarray:
        # σ(above) − σ(below) = σ(above) · σ(−below) · (1 − e^−gap), which never cancels.
        below, above = self._edges(theta)
        narrow = np.pad(-np.log(-np.expm1(-self.gaps(theta))), 1)
        return softplus(-above) + softplus(below) + narrow[self.y]

    def errors(self, theta: np.ndarray) -> np.ndarray:
        """How each loss changes with its score: P(higher class) − P(lower class)."""
        below, above = self._edges(theta)
        return sigmoid(-above) - sigmoid(below)

    def _gradient(self, theta: np.ndarray) -> np.ndarray:
        below, above = self._edges(theta)
        lower, higher, gaps = sigmoid(below), sigmoid(-above), self.gaps(theta)
        by_cut = self._by_class(lower)[1:] - self._by_class(higher)[:-1]
        by_slope = (higher - lower) @ self.x[:, 1:] / len(self.y)
        gradient = np.concatenate([by_cut, by_slope]) @ self._chain(theta)
        gradient[1 : self.classes - 1] -= (
            self.shares[1:-1] * gaps * np.exp(-gaps) / -np.expm1(-gaps)
        )
        return gradient

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        """Less a term that is 0 at the best fit, so that it always curves upwards."""
        below, above = map(self._bell, self._edges(theta))
        x, gaps = self.x[:, 1:], self.gaps(theta)
        by_cut = np.diag(self._by_class(below)[1:] + self._by_class(above)[:-1])
        mixed = np.array(
            [-self._by_class(below * v)[1:] - self._by_class(above * v)[:-1] for v in x.T]
        )
        mixed = mixed.reshape(x.shape[1], self.classes - 1)
        plain = np.block(
            [[by_cut, mixed.T], [mixed, self._weighted(below + above)[1:, 1:]]]
        )
        hessian = self._chain(theta).T @ plain @ self._chain(theta)
        at = np.arange(1, self.classes - 1)
        hessian[at, at] += (
            self.shares[1:-1] * np.exp(-gaps) * (gaps / np.expm1(-gaps)) ** 2
        )
        return hessian

    def _by_class(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.y, values, self.classes) / len(self.y)

    def _chain(self, theta: np.ndarray) -> np.ndarray:
        """How the cuts and slopes change with θ."""
        chain, cuts = np.eye(len(theta)), self.classes - 1
        ladder = np.tri(cuts)[:, 1:] * self.gaps(theta)
        chain[:cuts, 0], chain[:cuts, 1:cuts] = 1, ladder - ladder[self.middle]
        return chain
