"""What a column's own values show: that it cannot be a feature, or has a code for missing."""

import re

import numpy as np
import pandas as pd

from course_utils.tables.times import holds_dates

SURPRISING_REPEATS = 7  # where this many are expected, none at all has odds of 1 in 1,000


def _known(numbers: pd.Series) -> np.ndarray:
    values = numbers.to_numpy()
    return values[~np.isnan(values)]


def is_a_numbering(column: pd.Series) -> bool:
    """Whole numbers that lie close together, and yet hardly repeat.

    Measure 500 people's heights in whole centimeters and many will agree. Number them, and none do.
    """
    if column.dtype.kind != "f":
        return False
    values = _known(column)
    if (values % 1).any() or len(different := np.unique(values)) <= 0.9 * len(column):
        return False
    usual_gap = np.median(np.diff(different))
    return usual_gap == 1 or (
        len(different) == len(values) and 0.35 * len(values) / usual_gap > SURPRISING_REPEATS
    )


def why_not_a_feature(column: pd.Series) -> str | None:
    codes, different = pd.factorize(column.to_numpy())
    n_known = np.count_nonzero(codes >= 0)
    if len(different) + (n_known < len(column)) < 2:  # a gap counts as one more value
        return "it never varies"
    if n_known < 0.2 * len(column):
        return "it is mostly empty"
    if holds_dates(column):
        return "it holds dates or times"
    if is_a_numbering(column):
        return "it numbers the rows"
    if column.dtype.kind != "f" and len(different) > 0.5 * n_known:
        return "it is text that seldom repeats"
    return None


def likely_codes(column: pd.Series) -> list[float]:
    """The smallest or largest number, if it stands apart as a code for a missing value does."""
    if column.dtype.kind != "f" or len(np.unique(values := _known(column))) < 5:
        return []
    codes = []
    for end in values.min(), values.max():
        rest = values[values != end]
        count, gap, width = len(values) - len(rest), np.abs(rest - end).min(), np.ptp(rest)
        is_nines = re.fullmatch(r"-9+|99+", f"{end:.10g}")
        is_below_all = end in (0, -1) and end < rest.min() and 3 <= count < len(rest)
        if (
            (is_nines and gap > 0.5 * width)
            or (is_below_all and gap > max(1, 1.5 * np.ptp(np.quantile(rest, [0.25, 0.75]))))
            or (count >= 3 and gap > 10 * width)
        ):
            codes.append(int(end) if end % 1 == 0 else float(end))
    return codes
