"""Tables that no lesson was written for: 18 columns, skewed and correlated, on scales from 0.01 to 100,000."""

import csv
import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

#: None stands for the lesson's own example.
SIZES = (None, 1_200, 12_000, 120_000)


def write_table(folder: Path, rows: int | None) -> Path | None:
    if rows is None:
        return None
    random = np.random.default_rng(rows)
    group = random.integers(3, size=rows)
    hidden = random.normal(size=(rows, 4)) + np.eye(3, 4)[group] * 2
    mixing = np.random.default_rng(0).normal(size=(4, 15))
    measures = hidden @ mixing + random.normal(size=(rows, 15))
    score = 0.5 * measures[:, 0] + 0.3 * measures[:, 1] - 0.2 * measures[:, 5]
    measures[:, 2::3] = np.exp(measures[:, 2::3] / 4)
    columns = {f"measure {at + 1}": (10.0 ** (at % 7 - 2) * measures[:, at]).round(6 - at % 7) for at in range(15)}
    columns["region"] = np.array(["north", "south", "west"])[group]
    columns["price"] = (50_000 + 9_000 * (score + random.normal(size=rows))).round()
    columns["bought"] = np.where(score + random.logistic(size=rows) > score.mean(), "yes", "no")
    file = folder / f"{rows}.csv"
    with file.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([columns, *zip(*(column.tolist() for column in columns.values()), strict=True)])
    return file


def by_size(values: Iterable[float], digits: int = 0) -> str:
    """One cell for all the sizes. A dash is something that does not apply."""
    return " / ".join("–" if math.isnan(value) else f"{value:,.{digits}f}" for value in values)
