"""What a worksheet asks: the tables and the arithmetic of a run's first stops, with blanks for the answers."""

import re
from collections import Counter
from typing import NamedTuple

from scenes.language.formula import Formula
from scenes.language.words import Words
from scenes.notes import Cell, Grid, Note
from visualizer.drawing.frames import cell_text
from visualizer.drawing.show import Show
from visualizer.exports.prose import BLANK

_ROUNDS = 2  # how often a phase is asked
_MOST_TASKS = 12
#: A number with its sign, unless it is a power.
_NUMBER = re.compile(r"(?<!\^\{)(?:\(-N\)|(?:^|(?<=[{(]))-N|N)".replace("N", r"\\text\{[\d.,]+\}"))


class Task(NamedTuple):
    step: int
    #: The sentence, and the formulas that have something to work out.
    note: Note
    grids: tuple[Grid, ...]


def tasks_of(show: Show) -> list[Task]:
    """Up to where a phase comes round a third time, or the stops begin to skip iterations."""
    tasks: list[Task] = []
    asked: Counter[str] = Counter()
    for step, stop in enumerate(show.stops):
        if stop.previous and stop.iteration > stop.previous.iteration + 1:
            break
        task = _merged(_task(show, step), tasks, show.stage.say)
        asked[stop.phase] += bool(task.grids or task.note.formulas)
        if asked[stop.phase] > _ROUNDS and task.grids:
            break
        if asked[stop.phase] <= _ROUNDS:
            tasks.append(task)
    return [task for task in tasks if task.grids or task.note.formulas][:_MOST_TASKS]


def _task(show: Show, step: int) -> Task:
    stage, stop = show.stage, show.stops[step]
    note = stage.note(stop)
    grids = [
        shown.sheet._replace(title=stage.title(shown))
        for shown in stage.shown(stop)
        if isinstance(shown.sheet, Grid) and answers(shown.sheet, stage.say)
    ]
    return Task(
        step, Note(note.sentence, [each for each in note.formulas if each.numbers or each.result]), tuple(grids)
    )


def _merged(task: Task, earlier: list[Task], say: Words) -> Task:
    """A table that fills up from stop to stop is asked once, where it is fullest. So is a repeated formula."""
    new = []
    for grid in task.grids:
        cells = answers(grid, say).items()
        for at, other in enumerate(earlier):
            if any(cells <= answers(each, say).items() for each in other.grids):
                break
            earlier[at] = other._replace(grids=tuple(g for g in other.grids if not answers(g, say).items() < cells))
        else:
            new.append(grid)
    known = {formula for other in earlier for formula in other.note.formulas}
    return Task(task.step, Note(task.note.sentence, [f for f in task.note.formulas if f not in known]), tuple(new))


def answers(grid: Grid, say: Words) -> dict[tuple[int, int], str]:
    """What belongs in the cells that the student fills in, by row and column. The footer is row −1."""
    rows = (*enumerate(grid.rows), (-1, grid.footer))
    texts = {(at, place): str(cell_text(cell, say).value) for at, row in rows for place, cell in enumerate(row)}
    return {key: text for key, text in texts.items() if text and grid.given is not None and key[1] >= grid.given}


def blank_grid(grid: Grid) -> Grid:
    """No colour or mark is left either, since they would give answers away."""
    footer, *rows = (
        [
            (cell.value if isinstance(cell, Cell) else cell) if at < (grid.given or 0) else ""
            for at, cell in enumerate(row)
        ]
        for row in (grid.footer, *grid.rows)
    )
    return grid._replace(rows=rows, footer=footer)


def blank_formula(formula: Formula, *, guided: bool = False) -> Formula:
    """A box for each number. A `guided` one keeps its operands, to show what is meant."""
    numbers = formula.numbers
    if not guided and formula.result:
        numbers = _NUMBER.sub(lambda found: _box(max(3, sum(map(str.isdigit, found[0])))), numbers)
    elif not formula.result:
        numbers = _box(10)
    return Formula(formula.symbols, numbers, formula.result and _box(6))


def _box(length: int) -> str:
    return rf"\text{{{BLANK * min(length, 10)}}}"
