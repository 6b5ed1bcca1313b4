"""Which rows are for learning and which for testing, exactly as in scikit-learn."""

import math

import numpy as np


def train_test(count: int, test_share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The training rows and the test rows, as `train_test_split` orders them."""
    shuffled = np.random.RandomState(seed).permutation(count)
    tested = math.ceil(test_share * count)
    return shuffled[tested:], shuffled[:tested]


def stratified_folds(labels: np.ndarray, folds: int) -> np.ndarray:
    """The fold in which each row is held out, as in an unshuffled `StratifiedKFold`.

    Each class is cut, in order, into pieces of nearly equal size, one for each fold.
    """
    _, first_rows = np.unique(labels, return_index=True)
    fold_of, dealt = np.empty(len(labels), dtype=int), 0
    for label in labels[np.sort(first_rows)]:
        members = np.flatnonzero(labels == label)
        # Dealing goes on from where the last class stopped, which keeps the folds level.
        fold_of[members] = np.sort((dealt + np.arange(len(members))) % folds)
        dealt += len(members)
    return fold_of
