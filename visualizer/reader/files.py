"""From the bytes of a file, or from pasted text, to a `Sheet`."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mode

from scenes.data import builtin
from scenes.errors import InputError
from visualizer.reader import limits
from visualizer.reader.columns import decimal_mark
from visualizer.reader.layout import YEAR
from visualizer.reader.sheet import Sheet
from visualizer.reader.spelling import Kind, spell

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods, and xls, begin
_SAMPLE = 2**17  # characters from which the separator is found
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')
_PADDED = re.compile(r",0\d\d")  # as in 3,000, where no second cell begins
_NOT_A_TABLE = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*+(%PDF|<[!?]|<html|<table|\{\\rtf|\[?\s*\{\s*\")", re.IGNORECASE)


def from_path(path: Path, sheet: str | None = None, decimal: str | None = None) -> Sheet:
    try:
        with path.expanduser().open("rb") as file:
            raw = file.read(limits.MOST_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise InputError("reader:no_file", file=str(path)[:200], valid=list(builtin.NAMES)) from None
    except OSError as error:
        raise InputError("reader:cannot_open", file=str(path)[:200], cause=error.strerror) from None
    return from_bytes(raw, path.name, sheet, decimal)


def from_bytes(raw: bytes, name: str = "", sheet: str | None = None, decimal: str | None = None) -> Sheet:
    """The content decides the format, since names often lie."""
    limits.check_bytes(len(raw))
    if raw.startswith(_WORKBOOKS):
        from visualizer.reader import workbooks

        return workbooks.from_bytes(raw, name, sheet)
    if sheet is not None:
        raise InputError("reader:no_sheets")
    from bs4 import UnicodeDammit

    text = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if _NOT_A_TABLE.search(text[:_SAMPLE]) or any(reserved in text for reserved in "\x00\x01\x02"):
        raise InputError("reader:not_a_table")
    text = text.rstrip("\x1a")
    sample = _QUOTED.sub("q", text.lstrip()[:_SAMPLE])
    lines = [line.strip(" ") for line in sample.splitlines() if line.strip(" \t,;|")][:200]
    separator = _separator(lines)
    if separator == "," and _may_be_decimals(lines):
        return replace(Sheet.of(_rows(text, "," if decimal_mark(decimal) == "." else "\t"), name), one_or_two=lines[0])
    return Sheet.of(_rows(text, separator), name)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A StringIO would hold four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8", newline="")
    del text
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 0
    try:
        for row in reader:
            line = reader.line_num
            yield row
    except csv.Error:
        raise InputError("reader:quote", line=line + 1) from None


def _separator(lines: list[str]) -> str:
    """A comma may be a decimal mark, so it comes last. A mark that also splits the header beats one that does not.

    CleverCSV's sniffer takes the comma when a title or a column name has one above decimal commas, and when a
    tab-separated file has commas in its dates and its thousands.
    """
    split = {mark: {at for at, line in enumerate(lines) if mark in line.rstrip()} for mark in "\t;|,"}
    if len(lines) < 2 or (0 not in split[","] and _are_numbers(lines[1:])):
        return next((mark for mark in split if 0 in split[mark]), "\t")  # one row, or one column
    if _are_numbers(lines) and (len({line.count(",") for line in lines}) > 1 or any(map(_PADDED.search, lines))):
        return "\t"  # one column with no header
    aligned = len({len(line.split()) for line in lines}) == 1 and not any(0 in each for each in split.values())
    if aligned and any(spell(word).kind == Kind.NUMBER for word in lines[-1].split()[1:]):
        return " "
    most = max(map(len, split.values()))
    best, *rivals = [mark for mark in split if len(split[mark]) >= 0.6 * most]
    for rival in rivals:
        counts = [line.count(rival) for line in lines]
        usual = mode(counts)
        if usual and split[best] < {at for at, count in enumerate(counts) if count == usual}:
            best = rival
    return best


def _are_numbers(lines: list[str]) -> bool:
    return all(spell(line).kind != Kind.TEXT for line in lines)


def _may_be_decimals(lines: list[str]) -> bool:
    """Whether lines such as 165,5 may be one number each. Decimals are written to one length, or with no last 0."""
    if not all(line.count(",") == 1 and spell(line).kind == Kind.NUMBER for line in lines):
        return False
    cells = [line.split(",") for line in lines]
    wholes, ends = zip(*cells, strict=True)
    if all(map(YEAR.fullmatch, cells[0])) or all(map(YEAR.fullmatch, wholes)):
        return False
    if len(set(map(len, ends))) == 1:
        return not all(end.endswith("00") for end in ends) or len(ends[0]) < 4
    return not any(end.endswith("0") for end in ends)
