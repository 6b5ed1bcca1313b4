"""The arithmetic of a mean and of a median."""

import numpy as np

from scenes.language.formula import Formula
from scenes.language.words import Words


def mean_formula(say: Words, values: np.ndarray, mean: float, colour: str) -> Formula:
    symbols = rf"\{colour}{{\bar{{x}}}} = \frac{{\sum x}}{{n}}"
    return say.calc(symbols, "sum(x) / n", mean, x=values, n=len(values), colour=colour)


def median_formula(say: Words, values: np.ndarray, median: float, colour: str) -> Formula:
    """The mean of the middle two values, or the middle one between its neighbours."""
    ordered, half = np.sort(values), len(values) // 2
    symbols = rf"\{colour}{{\text{{median}}}}"
    if len(values) % 2 == 0:
        return say.calc(symbols, "sum(x) / 2", median, x=ordered[half - 1 : half + 1], colour=colour)
    near = [say.tex(value) for value in ordered[max(half - 1, 0) : half + 2]]
    more = [r"\ldots"] * (len(values) > 3)
    return Formula(f"{symbols}({say.separator.join([*more, *near, *more])})", rf"\{colour}{{{say.tex(median)}}}")
