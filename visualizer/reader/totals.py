"""Tells a row that sums up the others from a row of data: by its name, or by its numbers."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from scenes.data.table import Column

_SUM = r"(grand |sub)?total|jumlah|jml|sum|[Σ∑]"
_STATISTIC = (
    r"rata.?rata|rata2|rerata|average|mean|median|modus|(nilai )?(tertinggi|terendah|ma(ks|x)imum|minimum)"
    r"|highest|lowest|ma(ks|x)|min|standar deviasi|simpangan baku|std?\.? ?(dev)?|standard deviation"
)
_A_SUM = re.compile(rf"(?<!\w)({_SUM})(?!\w)", re.IGNORECASE)
_SUMMARY = re.compile(rf"(({_SUM}|{_STATISTIC})\W*){{1,3}}", re.IGNORECASE)


def is_named_summary(row: list[str], neighbours: list[list[str]]) -> bool:
    """Unless "average" is just one of a column's labels, or Max is somebody's name."""
    at = next((at for at, cell in enumerate(row) if cell), 0)
    name = row[at]
    if not _SUMMARY.fullmatch(name):
        return False
    labels = Counter(other[at] for other in neighbours if other[at][:1].isalpha())
    if labels[name] > 1:
        return False
    summaries = {other[at] for other in neighbours[-8:] if _SUMMARY.fullmatch(other[at])}
    return bool(_A_SUM.search(name)) or len(summaries) > 1 or (len(name) > 4 and max(labels.values(), default=0) < 2)


def ends_in_sums(columns: Sequence[Column]) -> bool:
    """Whether every number in the last row is the sum of those above it, and not by chance as in 1, 2, 3, 6."""
    filled = [column.values for column in columns if column.numeric and not np.isnan(column.values[-1])]
    if not filled or not all(np.isclose(each[-1], np.nansum(each[:-1]), rtol=1e-3, atol=0) for each in filled):
        return False
    first = columns[0]
    unnamed = first.missing[-1] and not first.missing[:-1].all()
    marked = unnamed or any(_A_SUM.search(column.values[-1]) for column in columns if not column.numeric)
    terms = max(np.count_nonzero(each[:-1] > 0) * (np.nanmin(each) >= 0) for each in filled)
    return bool(terms >= (3 if marked else 5))
