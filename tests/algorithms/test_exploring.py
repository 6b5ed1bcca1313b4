import numpy as np
import pandas as pd
import pytest

from algorithms import exploring


@pytest.mark.parametrize("seed", range(5))
def test_summaries_correlations_and_counts_equal_pandas(seed):
    random = np.random.default_rng(seed)
    cells = random.normal(size=(40, 3)).cumsum(axis=1)
    cells[random.random(cells.shape) < 0.2] = np.nan
    frame = pd.DataFrame(cells)
    assert exploring.summarise(cells[:, 0]) == pytest.approx(frame[0].describe().tolist())
    assert exploring.correlations(list(cells.T)) == pytest.approx(frame.corr().to_numpy())
    groups, labels = random.integers(0, 3, 40), random.integers(-1, 2, 40)
    assert exploring.cross_table(groups, labels).tolist() == pd.crosstab(groups, labels)[[0, 1]].to_numpy().tolist()


@pytest.mark.parametrize("y", [[0.1, 0.1, 0.1, 2], [np.nan, np.nan, np.nan, 2]])
def test_a_correlation_is_undefined_where_a_column_does_not_vary(y):
    assert np.isnan(exploring.pair_of(np.array([1, 2, 4, np.nan]), np.array(y)).r)
