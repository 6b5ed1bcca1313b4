"""The table that a student would fill in."""

import numpy as np

from algorithms.descent import Step
from scenes.descent.linear import letter
from scenes.lessons.gradient_descent.picture import Scene
from scenes.notes import Cell, Grid
from scenes.run import Stop

_MOST_ROWS = 10
_COLOURS = (None, None, "blue", "red", "purple", "orange")
#: By phase: how many columns are filled in, and which of them are new.
_FILLED = {"start": (2, ()), "predict": (3, (2,)), "cost": (5, (3, 4)), "gradient": (6, (5,))}


def table(view: Scene, stop: Stop[Step]) -> Grid:
    problem, say, step = view.problem, view.say, stop.state
    # While the sub-steps are shown, an update keeps the table that its gradient came from.
    worked = stop.phase == "downhill" or (stop.phase == "update" and stop.adjacent)
    theta = step.before if worked and step.before is not None else step.theta
    in_batch = step.rows is not None and (worked or stop.phase in ("predict", "gradient"))
    rows = step.rows if in_batch else slice(None)
    x, y = problem.objective.x[rows, 1], problem.objective.y[rows]
    errors = theta[0] + theta[1] * x - y
    columns = np.column_stack([x, y, errors + y, errors, errors**2, errors * x])
    filled, new = _FILLED.get({"parabola": "cost", "tangent": "gradient"}.get(stop.phase, stop.phase), (6, ()))

    def cell(at: int, value: float, marked: bool = False) -> Cell:
        whole = at >= 2 and abs(value) >= (1e4 if at >= 4 else 1e5) and "decimals" not in view.inputs.given
        text = "" if at >= filled else say.number(value, 0 if whole else None)
        return Cell(text, _COLOURS[at] if at in new or marked else None, marked and bool(text))

    body = [[cell(at, value) for at, value in enumerate(row)] for row in columns[:_MOST_ROWS]]
    if len(columns) > _MOST_ROWS:
        body[-2:] = [[Cell("⋮" if at < filled else "") for at in range(6)]]
    needed = {"parabola": (4,), "cost": (4,), "tangent": (5,), "downhill": (5,)}.get(stop.phase, ())
    needed = needed or ((3, 5) if worked or stop.phase == "gradient" else ())
    totals = [cell(at, total, at in needed) for at, total in enumerate(columns.sum(axis=0))]
    names = (letter(problem), "y", "H", "e", "e²", f"e·{letter(problem)}")
    header = [Cell(name, colour) for name, colour in zip(names, _COLOURS, strict=True)]
    return Grid(header, body, ["Σ", "", "", *totals[3:]], say("table_at", theta=theta), given=2)
