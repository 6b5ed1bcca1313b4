"""Finds the table in a sheet: below the titles, above the footnotes. Rows are counted as in `Sheet`."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scenes.errors import InputError
from visualizer.reader.sheet import MARGIN, Sheet
from visualizer.reader.spelling import UNITS, Kind

_NOTE = re.compile(
    r"[*#]+\)?\s|(sumber|source|catatan|notes?|keterangan|ket)\b[\w ]{0,12}:"
    r"|((grand |sub)?total|jumlah|sum|rata-rata|average)\W*$",
    re.IGNORECASE,
)
_UNIT = re.compile(rf"\(.*\)|\[.*\]|-|{UNITS}", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")


class Layout(NamedTuple):
    header: int | None
    body: np.ndarray


class _Survey:
    """What each row looks like beside the columns that mostly hold numbers."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, kinds = sheet, sheet.kinds
        several = sheet.filled > 1
        self.single = several.sum() < min(2, len(several))
        self.width = 1 if self.single else int(np.median(sheet.filled[several]))
        usual = kinds if self.single else kinds[several]
        numbers, texts = (np.count_nonzero(usual == kind, axis=0) for kind in (Kind.NUMBER, Kind.TEXT))
        self.numeric = (numbers >= texts) & (numbers > 0)
        self.numbers, self.texts = (
            np.count_nonzero(kinds[:, self.numeric] == kind, axis=1) for kind in (Kind.NUMBER, Kind.TEXT)
        )
        self.wide = (several | self.single) & (2 * sheet.filled >= self.width)
        self.data = self.wide & (self.numbers > self.texts if self.numeric.any() else True)
        gap = np.diff(sheet.numbers, prepend=0) > 1
        double_spaced = gap[self.data].sum() > max(2, self.data.sum() / 2)
        self.after_gap = gap & (not double_spaced)

    def tables(self) -> list[int]:
        """Where one table ends and the next begins: at an empty row, with other column names below it."""
        heading = self.wide & (self.numbers == 0) & (self.texts >= min(2, max(1, self.numeric.sum())))
        starts, first = [0], None
        blocks = [0, *np.flatnonzero(self.after_gap[1:])[:MARGIN] + 1, len(heading)]
        for start, stop in pairwise(blocks):
            above = int(np.argmax([*self.data[start : min(stop, start + MARGIN)], True]))
            for at in np.flatnonzero(heading[start : start + above])[-1:] + start:
                names = self.sheet.row(at)
                if names != first and start and not any(name[:1].isdigit() for name in names):
                    starts.append(start)
                first = names
        return [*starts, len(heading)]


def find_layout(sheet: Sheet, header_number: int | None = None) -> Layout:
    """`header_number` is the header's row in the file, from 1, or 0 for none."""
    survey = _Survey(sheet)
    bounds = survey.tables()
    if header_number:
        if header_number not in sheet.numbers:
            raise InputError("reader:no_header", row=header_number)
        start = int(np.searchsorted(sheet.numbers, header_number))
        header: int | None = start
        stop = next(bound for bound in bounds if bound > start)
    else:
        start, stop = max(pairwise(bounds), key=lambda span: survey.data[slice(*span)].sum())
        header = None if header_number == 0 else _header(survey, start, stop)
        start += int(np.argmax(survey.wide[start:stop]))
    body = np.arange(start if header is None else header + 1, _end(survey, start, stop))
    return Layout(header, body if header is None else _without_headings(survey, header, body))


def _header(survey: _Survey, start: int, stop: int) -> int | None:
    sheet = survey.sheet
    stop = min(stop, start + MARGIN)
    if not survey.numeric.any():
        return start + int(np.argmax(sheet.filled[start:stop] >= survey.width))
    data = [at for at in range(start, stop) if survey.data[at] and not _is_note(sheet.row(at))]
    first = data[0] if data else stop
    if data and _is_numbered(survey, first) and not any(_is_numbered(survey, at) for at in data[1:2]):
        return first
    above = [at for at in range(start, first) if Kind.TEXT in sheet.kinds[at] and not _is_note(sheet.row(at))]
    if len(above) > 1 and survey.wide[above[-2]] and survey.texts[above[-2]] and _is_units(sheet.row(above[-1])):
        above.pop()
    named = [at for at in above if survey.wide[at] and survey.texts[at]]
    if not named:
        return first if data and survey.texts[first] else above[-1] if above else None
    most = max(survey.texts[named])
    named = [at for at in named if survey.texts[at] == most]
    if most > 1:
        return named[-1]
    # One word among numbers may be a mistyped cell, which must be reported rather than taken for a name.
    return max(named, key=lambda at: (sheet.filled[at] >= survey.width, survey.after_gap[: at + 1].sum(), -at))


def _is_numbered(survey: _Survey, at: int) -> bool:
    """Whether the row's numbers are names: rising or falling years, or 0, 1, 2 as pandas writes them."""
    row = survey.sheet.row(at)
    cells = [cell for cell, kind in zip(row, survey.sheet.kinds[at], strict=True) if kind == Kind.NUMBER]
    in_order = sorted(set(cells)) in (cells, cells[::-1])
    counting = cells == [str(n) for n in range(len(cells))] and len(cells) + (not row[0]) > 2
    return counting or (in_order and all(map(_YEAR.fullmatch, cells)))


def _is_note(row: list[str]) -> bool:
    return bool(_NOTE.match(next(filter(None, row), "")))


def _is_units(row: list[str]) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in row if cell)


def _end(survey: _Survey, start: int, stop: int) -> int:
    """The row after the last one of data. Footnotes and totals are left below it."""
    first = max(start + 1, stop - MARGIN)
    for at, row in reversed(list(enumerate(survey.sheet.rows(first, stop) if first < stop else (), first))):
        lone = survey.sheet.filled[at] == 1 and not survey.numbers[at] and Kind.TEXT in survey.sheet.kinds[at]
        sentence = not survey.numbers[at] and survey.texts[at] and (survey.after_gap[at] or " " in row[0])
        narrow = sentence and (survey.single or survey.numeric[0] or not survey.wide[at])
        if not (_is_note(row) or (lone and not survey.single) or narrow):
            return at + 1
    return first


def _without_headings(survey: _Survey, header: int, body: np.ndarray) -> np.ndarray:
    """Leaves out a row of units or of (1), (2), (3) below the header, and the header wherever it is repeated."""
    sheet = survey.sheet
    if len(body) and _is_units(row := sheet.row(body[0])):
        counting = [cell[1:-1] for cell in row if cell] == [str(n + 1) for n in range(sheet.filled[body[0]])]
        body = body[1:] if (counting and sheet.filled[body[0]] > 1) or not survey.numbers[body[0]] else body
    alike = body[(sheet.kinds[body] == sheet.kinds[header]).all(axis=1)]
    for column, name in zip(sheet.columns, sheet.row(header), strict=True):
        if len(alike):
            alike = alike[[cell == name for cell in column.shown(alike)]]
    return np.setdiff1d(body, alike, assume_unique=True)
