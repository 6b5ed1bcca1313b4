"""What a worksheet asks: the tables and the arithmetic of a run's first stops."""

from collections import Counter
from typing import NamedTuple

from scenes.language.formula import Formula
from scenes.language.words import Words
from scenes.notes import Grid
from visualizer.drawing.frames import cell_text
from visualizer.drawing.show import Show

_ROUNDS = 2  # how often a phase is asked
_MOST_TASKS = 12


class Task(NamedTuple):
    step: int
    sentence: str
    formulas: list[Formula]
    grids: list[Grid]


def tasks_of(show: Show) -> list[Task]:
    """Up to where a phase brings a third table, or the stops begin to skip iterations. Nothing is asked twice."""
    tasks: list[Task] = []
    asked: Counter[str] = Counter()
    for step, stop in enumerate(show.stops):
        if stop.previous and stop.iteration > stop.previous.iteration + 1:
            break
        note = show.stage.note(stop)
        known = {formula for task in tasks for formula in task.formulas}
        formulas = [each for each in note.formulas if (each.result or (step and each.numbers)) and each not in known]
        grids = [each for each in grids_at(show, step) if not _absorbed(each, tasks, show.stage.say)]
        if not (formulas or grids):
            continue
        asked[stop.phase] += 1
        if len(tasks) == _MOST_TASKS or (asked[stop.phase] > _ROUNDS and grids):
            break
        if asked[stop.phase] <= _ROUNDS:
            tasks.append(Task(step, note.sentence, formulas, grids))
    return tasks


def grids_at(show: Show, step: int) -> list[Grid]:
    shown = show.stage.shown(show.stops[step])
    return [each.sheet._replace(title=show.stage.title(each)) for each in shown if isinstance(each.sheet, Grid)]


def _absorbed(grid: Grid, tasks: list[Task], say: Words) -> bool:
    """Whether it holds nothing new to ask. A table that fills up is asked in full where it first appears."""
    cells = answers(grid, say).items()
    for task in tasks if cells else ():
        for at, earlier in enumerate(task.grids):
            if cells <= answers(earlier, say).items():
                return True
            if cells > answers(earlier, say).items():
                task.grids[at] = grid
                return True
    return not cells


def answers(grid: Grid, say: Words) -> dict[tuple[int, int], str]:
    """What belongs in the cells that the student fills in, by row and column. The footer is row −1."""
    rows = (*enumerate(grid.rows), (-1, grid.footer))
    texts = {(at, place): str(cell_text(cell, say).value) for at, row in rows for place, cell in enumerate(row)}
    return {key: text for key, text in texts.items() if text and grid.given is not None and key[1] >= grid.given}
