"""Which columns a lesson needs, and a first guess at them in a table that it has never seen."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from scenes.data.table import Column, Table
from scenes.errors import InputError
from scenes.language.numbers import are_years

MOST_CLASSES = 30
_IDS = {"id", "uid", "nim", "npm", "nrp", "nis", "nisn", "nip", "nidn", "nik", "npwp"}
#: These name an identifier only if its values never repeat, since "No. of rooms" is a feature.
_SERIAL = {"no", "nomor", "index", "kode", "code", "telp", "telepon", "phone", "unnamed", *_IDS}
_LABEL = re.compile(r"label|target|outcome|species|spesies|diagnosis|survived", re.IGNORECASE)
_WHEN = re.compile(r"year|month|week|day|date|tahun|bulan|minggu|hari|tanggal", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\d\d?[- ][^\W\d]{3,9}[- ]\d{2,4}\b|[^\W\d]{3,9} \d\d?, \d{4}\b")


class Needs(NamedTuple):
    """From `fewest` to `most` features, of which the first `guess` usable ones are taken when none is named."""

    fewest: int = 1
    most: int = 500
    guess: int = 500
    #: What the label is: a number, one of two classes, one of several, or either a number or a class.
    label: Literal["number", "binary", "class", "any"] | None = None
    #: Whether the lesson also runs with no label.
    label_optional: bool = False
    #: Whether a feature may be text.
    text: bool = False
    #: Gives the features and the label of a table whose column names already say what they are.
    recognise: Callable[[Table], tuple[tuple[str, ...], str] | None] | None = None


def words_in(name: str) -> set[str]:
    """Of `customer_id`, `Customer ID` and `CustomerID` alike."""
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))


def identifies_rows(column: Column) -> bool:
    """Whether this is a row number, an identifier, a timestamp or free text: nothing to learn from."""
    present, words = column.values[~column.missing], words_in(column.name)
    if len(present) < 3 or (column.numeric and np.any(present % 1)):
        return False
    if (words & _SERIAL and column.distinct == len(present)) or (
        words & _IDS and column.numeric and column.distinct > 8
    ):
        return True
    if not column.numeric:
        dates = all(map(_DATE.match, present[:20]))
        return dates or column.distinct > MOST_CLASSES * 2 or 8 < column.distinct > 0.9 * len(present)
    time = _WHEN.fullmatch(column.name) or are_years(present[0], present[-1])
    long_or_unnamed = len(present) > 20 or (column.name == "A" and present[0] in (0, 1))
    return long_or_unnamed and not time and bool(np.all(np.diff(present) == 1))


def choose(table: Table, needs: Needs, x: Sequence[str], y: str | None) -> tuple[tuple[str, ...], str | None]:
    """The features and the label under their names in the table; whichever is not given is guessed."""
    if not len(table):
        raise InputError("errors.empty_table")
    features = tuple(dict.fromkeys(table.find(name).name for name in x))
    label = table.find(y).name if y and needs.label else None
    if label in features:
        raise InputError("errors.label_is_feature", column=label)
    if needs.recognise and (known := needs.recognise(table)):
        label = label or (None if known[1] in features else known[1])
        features = features or (known[0] if label == known[1] else ())
    if needs.label and not label and not needs.label_optional:
        label = _guess_label([column for column in table.columns if column.name not in features], needs)
    if not features:
        features = _guess_features([column for column in table.columns if column.name != label], needs)
    if not needs.fewest <= len(features) <= needs.most:
        few = len(features) < needs.fewest
        key = "errors.few_features" if few else "errors.many_features"
        raise InputError(key, n=needs.fewest if few else needs.most, columns=list(table.names[:60]))
    return features, label


def _guess_label(columns: list[Column], needs: Needs) -> str:
    """The last column of the right type, unless a name speaks for another."""

    def fits(column: Column) -> bool:
        if needs.label == "number":
            return column.numeric and column.distinct > 0
        most = 2 if needs.label == "binary" else min(MOST_CLASSES, max(2, 0.75 * len(column.values)))  # classes recur
        if needs.label == "any" and column.numeric:
            return column.distinct > 1
        return 2 <= column.distinct <= most and not (column.numeric and np.any(column.values % 1 > 0))

    def promise(column: Column) -> tuple[bool, bool]:
        name = column.name
        return bool(_LABEL.fullmatch(name)), not (_WHEN.fullmatch(name) or words_in(name) & _SERIAL)

    if fitting := [column for column in reversed(columns) if fits(column)]:
        return max(fitting, key=promise).name
    raise InputError(f"errors.no_label_{needs.label}", columns=[column.name for column in columns[:60]])


def _guess_features(columns: list[Column], needs: Needs) -> tuple[str, ...]:
    typed = [column for column in columns if (column.numeric or needs.text) and column.distinct]
    usable = [column for column in typed if column.distinct > 1 and not identifies_rows(column)]
    chosen = usable if len(usable) >= needs.fewest else typed
    return tuple(column.name for column in chosen[: min(needs.guess, needs.most)])
