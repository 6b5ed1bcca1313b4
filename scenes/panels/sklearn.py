"""The opening lines of every "same in scikit-learn" snippet. `df` stands for the lesson's table."""

from scenes.inputs import Inputs


def load_lines(inputs: Inputs) -> str:
    """Lines that define `X`, and `y` if there is a label, from the complete rows of the columns in use."""
    used = [*inputs.x, *filter(None, [inputs.y])]
    gaps = any(inputs.table.find(name).missing.any() for name in used)
    others = [name for name in inputs.table.names if name not in inputs.x]
    if (
        len(inputs.x) > 2
        and len(others) < len(inputs.x)
        and inputs.x == tuple(n for n in inputs.table.names if n in inputs.x)
    ):
        lines = [f"X = df.drop(columns={_listed(others)})" if others else "X = df"]
    else:
        lines = [f"X = df[{_listed(list(inputs.x))}]"]
    if gaps:
        lines.append("X = X.dropna()" if not inputs.y else f"X = X[df[{inputs.y!r}].notna()].dropna()")
    if inputs.y:
        lines.append(f"y = df[{inputs.y!r}]" + ("[X.index]" if gaps else ""))
    return "\n".join(lines)


def _listed(names: list[str]) -> str:
    text = repr(names)
    return text if len(text) <= 34 else "[" + ",\n    ".join(map(repr, names)) + "]"
