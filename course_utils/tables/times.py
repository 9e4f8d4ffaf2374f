"""Recognize a column of dates, and put its rows in order of time."""

import re

import numpy as np
import pandas as pd

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
LIKE_A_DATE = re.compile(
    rf"\d{{1,4}}[-/.](?:\d\d?|{MONTH})[-/.]\d{{1,4}}\b|\d\d?:\d\d"
    rf"|^(?:19|20)\d\d[-/ ]?(?:[-/][01]?\d|Q[1-4])$|^[01]?\d[-/.]\d{{4}}$|\b{MONTH}.*\d{{4}}",
    re.IGNORECASE,
)
SHARE_OF_DATES = 0.9
SAMPLED_VALUES = 200


def holds_dates(column: pd.Series) -> bool:
    if column.dtype.kind in "Mbiuf":
        return column.dtype.kind == "M"
    different = pd.unique(column.to_numpy())
    sample = different[pd.notna(different)][:SAMPLED_VALUES]
    n_dates = sum(bool(LIKE_A_DATE.search(str(value))) for value in sample)
    return n_dates > 0 and n_dates / len(sample) >= SHARE_OF_DATES


def in_order(times: pd.Series) -> bool:
    known = times.dropna()
    return known.is_monotonic_increasing or known.is_monotonic_decreasing


def as_times(column: pd.Series) -> pd.Series:
    """A column of dates or numbers, in a form that sorts from the earliest to the latest.

    Parameters
    ----------
    column : pandas Series
        Dates as they were typed, or numbers. In a date such as 03/04/2026, the day comes first if
        the column's other dates say so, or if only that reading puts the rows in order.

    Returns
    -------
    pandas Series
        Timestamps or numbers. A cell that is not a date is missing.

    Examples
    --------
    >>> as_times(pd.Series(["25/03/2026", "02/04/2026"])).dt.month.tolist()
    [3, 4]
    """
    if column.dtype.kind in "Miuf":
        return column
    if not holds_dates(column):
        raise ValueError(
            f"The column {column.name!r} holds neither dates nor numbers, so it cannot put the "
            "rows in order of time. Name another column, or None."
        )
    codes, values = pd.factorize(column)
    texts = pd.Series(values, dtype=str).str.replace(r"^(\d\d?)\.(\d{4})$", r"\1/\2", regex=True)

    def read(day_first: bool) -> pd.Series:
        dates = pd.to_datetime(texts, format="mixed", dayfirst=day_first, errors="coerce", utc=True)
        return dates.reindex(codes).set_axis(column.index).rename(column.name)

    first, second = texts.str.extract(r"^(\d\d?)\D(\d\d?)\D\d").astype(float).max()
    if np.isnan(first) or max(first, second) > 12:
        return read(first > 12)
    day_first = read(True)
    return day_first if in_order(day_first) else read(False)
