"""A formula as matplotlib's mathtext, for the exports."""

import re

from scenes.language.formula import COLOURED, Formula, reveal

_ESCAPES = {" ": " ", "\\": "∖", "{": "❴", "}": "❵", "$": "＄", "%": r"\%", "#": r"\#"}
_FRACTION = re.compile(r"\\frac(?![a-z])")


def mathtext(formula: Formula) -> list[str]:
    """One `$…$` string for each piece between the places where the line may break. It has no colours."""
    pieces = (_FRACTION.sub(r"\\dfrac", COLOURED.sub("", tex)) for tex in formula.pieces())
    return ["$" + reveal(tex, lambda mark: _ESCAPES.get(mark, mark)) + "$" for tex in pieces]
