"""The arithmetic of a mean, a median and a split."""

import numpy as np

from scenes.language.formula import Formula
from scenes.language.words import Words


def mean_formula(say: Words, values: np.ndarray, mean: float, colour: str, name: str = "x") -> Formula:
    symbols = rf"\{colour}{{\bar{{{name}}}}} = \frac{{\sum {name}}}{{n}}"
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


def split_formulas(say: Words, share: float, train: int, test: int) -> list[Formula]:
    """A part of a row is rounded up."""
    rows, names = train + test, [say.tex(say(f"features:{side}")) for side in ("test", "training")]
    tested = say.calc(rf"\orange{{{names[0]}}}", "share * n", share * rows, share=share, n=rows)
    if share * rows != test:
        tested = tested._replace(result=rf"{tested.result} \to \orange{{{say.tex(test)}}}")
    return [tested, say.calc(rf"\blue{{{names[1]}}}", "n - orange(t)", train, n=rows, t=test, colour="blue")]
