import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, train_test_split

from algorithms.splits import stratified_folds, train_test


@pytest.mark.parametrize(
    ("count", "sizes", "first_train", "first_test"),
    [
        (150, (100, 50), [76, 64, 22, 75, 13], [140, 97, 94, 120, 108]),
        (889, (595, 294), [23, 65, 122, 436, 329], [79, 471, 857, 502, 179]),
        (891, (596, 295), [23, 65, 122, 421, 423], [535, 561, 377, 636, 34]),
    ],
)
def test_the_tutorials_splits(count, sizes, first_train, first_test):
    train, test = train_test(count, 0.33, 91)
    assert (len(train), len(test)) == sizes
    assert (train[:5].tolist(), test[:5].tolist()) == (first_train, first_test)


@pytest.mark.parametrize("seed", range(20))
def test_splits_and_folds_are_scikit_learns(seed):
    random = np.random.default_rng(seed)
    folds, share = int(random.integers(2, 11)), random.choice([0.1, 0.2, 0.25, 0.33, 0.7])
    sizes = random.integers(folds, 40, random.integers(2, 6))
    labels = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    theirs = train_test_split(np.arange(len(labels)), test_size=share, random_state=seed)
    assert all(map(np.array_equal, train_test(len(labels), share, seed), theirs))
    fold_of = stratified_folds(labels, folds)
    for fold, (_, held) in enumerate(StratifiedKFold(folds).split(labels, labels)):
        assert np.array_equal(np.flatnonzero(fold_of == fold), held)
