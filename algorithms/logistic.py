"""The exact logistic fit by Newton's method, and the test of whether one exists."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.descent import Step
from algorithms.least_squares import with_ones
from algorithms.log_loss import LogLoss, Ordinal, Softmax

MOST_STEPS = 30


class Fit(NamedTuple):
    """A fitted model, in the units of the features that it was given."""

    ordered: bool
    classes: int
    theta: np.ndarray
    log_likelihood: float
    #: No finite best fit exists. `theta` is then the last one tried; it still classifies.
    separated: bool
    #: The features that are constant or follow from earlier ones. Their weights are 0.
    redundant: tuple[int, ...]

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        """A row per sample, a column per class."""
        loss = model(
            _kind(self.classes, self.ordered), features, np.zeros(0, int), self.classes
        )
        return loss.probabilities(self.theta).T

    def predict(self, features: np.ndarray) -> np.ndarray:
        return self.probabilities(features).argmax(axis=1)


def model(
    kind: type[LogLoss], features: np.ndarray, labels: np.ndarray, classes: int
) -> LogLoss:
    return kind(np.asfortranarray(with_ones(features)), labels, classes)


def _kind(classes: int, ordered: bool) -> type[LogLoss]:
    return Ordinal if ordered else LogLoss if classes == 2 else Softmax


def fit(features: np.ndarray, labels: np.ndarray, *, ordered: bool = False) -> Fit:
    """Unpenalised logistic regression. `labels` are 0, 1, …, and none is unused."""
    classes = int(labels.max()) + 1
    kind = _kind(classes, ordered)
    shift, mix, redundant = whitening(features)
    standard = model(kind, (features - shift) @ mix, labels, classes)
    theta, separated = newton(standard)
    if separated and (near := _overlapping(features, labels, ordered, redundant)):
        shift, redundant = near
        mix = np.delete(np.eye(len(shift)), redundant, axis=1)
        standard = model(kind, (features - shift) @ mix, labels, classes)
        theta, separated = _settle(standard), False
    log_likelihood = -float(standard.losses(theta).sum())
    return Fit(
        ordered,
        classes,
        in_units(standard, theta, shift, mix),
        log_likelihood,
        separated,
        redundant,
    )


def newton(loss: LogLoss) -> tuple[np.ndarray, bool]:
    """The θ with the lowest cost, and whether separated classes mean there is none.

    Near a finite best fit, Newton's steps shrink to nothing. With separated classes, each
    goes on moving some score by about 1, until the cost is too flat to curve at all.
    """
    theta = loss.flat()
    cost = loss.value(theta)
    for taken in range(MOST_STEPS + 1):
        curvatures, directions = np.linalg.eigh(loss.hessian(theta))
        if curvatures[0] <= 1e-13 * curvatures[-1]:
            return theta, True
        step = directions @ (loss.gradient(theta) @ directions / curvatures)
        change = np.abs(loss.scores(theta - step) - loss.scores(theta)).max()
        if change < 1e-7:
            return theta - step, False
        if taken < MOST_STEPS:
            theta, cost = _downhill(loss, theta, cost, step)
    return theta, bool(change >= 0.5)


def _settle(loss: LogLoss) -> np.ndarray:
    """The θ with the lowest cost, where there is one, whatever the features' scales."""
    theta = loss.flat()
    cost = loss.value(theta)
    for _ in range(3 * MOST_STEPS):
        hessian = loss.hessian(theta)
        unit = hessian.diagonal() ** -0.5
        scaled = np.linalg.pinv(hessian * np.outer(unit, unit), hermitian=True)
        step = unit * (scaled @ (unit * loss.gradient(theta)))
        theta, cost = _downhill(loss, theta, cost, step)
    return theta


def _downhill(
    loss: LogLoss, theta: np.ndarray, cost: float, step: np.ndarray
) -> tuple[np.ndarray, float]:
    while (lower := loss.value(theta - step)) > cost * (1 + 1e-12):
        step = step / 2
    return theta - step, lower


def _overlapping(
    features: np.ndarray, labels: np.ndarray, ordered: bool, redundant: tuple[int, ...]
) -> tuple[np.ndarray, tuple[int, ...]] | None:
    """The mean and redundant features of the near rows, if they have a finite fit.

    Then all rows have one: a value such as 999999999 only squashed the others together.
    """
    near = _near(features)
    if near.all() or len(np.unique(labels[near])) <= labels.max():
        return None
    rest = fit(features[near], labels[near], ordered=ordered)
    if rest.separated or not set(rest.redundant) <= set(redundant):
        return None
    return features[near].mean(axis=0), rest.redundant


def _near(features: np.ndarray) -> np.ndarray:
    """The rows with no value 10,000 times as far from the median as is usual."""
    gaps = np.abs(features - np.median(features, axis=0))
    usual = [np.median(gap[gap > 0]) if gap.any() else 0 for gap in gaps.T]
    return (gaps <= 1e4 * np.array(usual)).all(axis=1)


def whitening(features: np.ndarray) -> tuple[np.ndarray, np.ndarray, tuple[int, ...]]:
    """`(features − shift) @ mix` has uncorrelated columns of variance 1.

    It has none for a redundant feature; those are listed.
    """
    shift = features.mean(axis=0)
    centred = (features - shift) * (np.ptp(features, axis=0) > 0)
    covariance = centred.T @ centred / len(features)
    mix, redundant = np.zeros((len(shift), 0)), []
    for at, own in enumerate(np.eye(len(shift))):
        new = own - mix @ (
            covariance[at] @ mix
        )  # what the earlier features cannot explain
        variance = new @ covariance @ new
        if variance > 1e-11 * (new**2 @ covariance.diagonal()):
            mix = np.column_stack([mix, new / np.sqrt(variance)])
        else:
            redundant.append(at)
    return shift, mix, tuple(redundant)


def in_units(
    loss: LogLoss, theta: np.ndarray, shift: np.ndarray, mix: np.ndarray
) -> np.ndarray:
    """From the θ for `(features − shift) @ mix` to the θ for the features themselves."""
    if isinstance(loss, Ordinal):
        slopes = mix @ loss.slopes(theta)
        return np.concatenate(
            [[theta[0] + slopes @ shift], theta[1 : loss.classes - 1], slopes]
        )
    lines = theta.reshape(loss.classes - 1, -1)
    slopes = lines[:, 1:] @ mix.T
    return np.column_stack([lines[:, 0] - slopes @ shift, slopes]).ravel()


def mcfadden(log_likelihood: float, loss: LogLoss) -> tuple[float, float]:
    """The flat model's log-likelihood, and the share of it that a fit has removed."""
    flat = -float(loss.losses(loss.flat()).sum())
    return flat, 1 - log_likelihood / flat


def cut_off(theta: np.ndarray, level: float, spread: float) -> float:
    """The x at which θ₀ + θ₁x reaches `level`; NaN if it is flat over `spread`."""
    return (
        float((level - theta[0]) / theta[1]) if abs(theta[1]) * spread > 1e-9 else np.nan
    )


def in_detail(descent: Iterator[Step], link: str = "sigmoid") -> Iterator[Step]:
    """The states of `descend`, with each link of θ → z → p → loss on its own."""
    for step in descent:
        if step.phase == "predict":
            yield step._replace(phase="score")  # z = θ·x
            yield step._replace(phase=link)  # p = 1 / (1 + e^−z), for two classes
        elif step.phase == "cost":
            yield step._replace(phase="loss")  # −ln of the true class's probability
        elif step.phase == "gradient":
            yield step._replace(phase="chain")  # ∂loss/∂p · ∂p/∂z · ∂z/∂θ = (p − y)·x
            yield step  # the mean of that over the rows
        elif step.phase == "converged":
            yield step._replace(phase="decide")  # from a probability to a class
            yield step
        else:
            yield step  # θ ← θ − α·gradient
