"""From the bytes of a file, or from pasted text, to a `Sheet`."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import mode

from scenes.data import builtin
from scenes.errors import InputError
from visualizer.reader import limits
from visualizer.reader.sheet import Sheet
from visualizer.reader.spelling import Kind, spell

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods, and xls, begin
_SAMPLE = 2**17  # characters from which the separator is found
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')
_NOT_A_TABLE = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*+(%PDF|<[!?]|<html|<table|\{\\rtf|\[?\s*\{\s*\")", re.IGNORECASE)


def from_path(path: Path, sheet: str | None = None) -> Sheet:
    try:
        with path.expanduser().open("rb") as file:
            raw = file.read(limits.MOST_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise InputError("reader:no_file", file=str(path)[:200], valid=list(builtin.NAMES)) from None
    except OSError as error:
        raise InputError("reader:cannot_open", file=str(path)[:200], cause=error.strerror) from None
    return from_bytes(raw, path.name, sheet)


def from_bytes(raw: bytes, name: str = "", sheet: str | None = None) -> Sheet:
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
    return Sheet.of(_rows(text.rstrip("\x1a")), name)


def _rows(text: str) -> Iterator[list[str]]:
    separator = _separator(text.lstrip()[:_SAMPLE])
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


def _separator(sample: str) -> str:
    """A comma may be a decimal mark, so it comes last. A mark that also splits the header beats one that does not.

    CleverCSV's sniffer takes the comma when a title or a column name has one above decimal commas, and when a
    tab-separated file has commas in its dates and its thousands.
    """
    lines = [line.strip(" ") for line in _QUOTED.sub("q", sample).splitlines() if line.strip(" \t,;|")][:200]
    split = {mark: {at for at, line in enumerate(lines) if mark in line.rstrip()} for mark in "\t;|,"}
    if len(lines) < 2 or (0 not in split[","] and all(spell(line).kind != Kind.TEXT for line in lines[1:])):
        return next((mark for mark in split if 0 in split[mark]), "\t")  # one row, or one column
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
