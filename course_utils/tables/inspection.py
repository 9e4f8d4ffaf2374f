"""Look for whatever would make a table's score too optimistic. Column names are never evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency

from course_utils.tables import dependence
from course_utils.tables.dependence import Trial, could_be_groups, strata, stretches, try_grouping
from course_utils.tables.give_aways import give_aways, parts_of_a_sum
from course_utils.tables.times import as_times, holds_dates, in_order
from course_utils.tables.values import is_a_numbering, likely_codes, why_not_a_feature

ROW_ORDER = "row order"  # stands for a column's name where only the file's order links the rows
GIVES_AWAY = "alone, it gives the target away"
MOST_COLUMNS = 1000
MOST_TRIALS = 25
MOST_CLASSES = 1000
FEW_NUMBERS = 10  # a target with more different whole numbers than this is a quantity

Grouping = tuple[Any, pd.Series, str]  # a column, the group of each row, and words for such rows


@dataclass(repr=False)
class Advice:
    inspected: tuple  # a fingerprint of the table and the student's lines
    group: Any = None
    time: Any = None
    reasons: dict[Any, str] = field(default_factory=dict)  # why each column is set aside
    questions: dict[str, str] = field(default_factory=dict)  # by the line that answers each
    by_prefix: bool = False  # whether the start of the group's text, not all of it, links rows

    @property
    def set_aside(self) -> list[Any]:
        roles = [name for name in (self.group, self.time) if name is not None]
        return list(dict.fromkeys([*self.reasons, *roles]))

    def groups_by(self, column: pd.Series, y: pd.Series) -> pd.Series:
        """Each row's group, for whichever column the student names."""
        column = column.loc[y.index]
        if is_a_numbering(column) or column.name == ROW_ORDER:
            return stretches(column, _classes(y))
        if column.dtype.kind != "f":
            starts = dependence.prefixes(column)
            was_found = self.by_prefix and column.name == self.group
            if was_found or (column.dropna().is_unique and could_be_groups(starts)):
                print(
                    f"Rows are grouped by the start of {column.name!r}: {starts.dropna().min()!r}."
                )
                return starts
        return column

    def __repr__(self) -> str:
        lines = [f"Set aside {name!r}: {reason}." for name, reason in self.reasons.items()]
        lines += self.questions.values() or ["No sign of groups, of time or of codes for missing."]
        return "\n".join(lines)


def question(text: str, *answers: str) -> str:
    return "\n    ".join([fill(text, 100), *answers])


def _plain(column: pd.Series) -> pd.Series:
    if column.dtype.kind not in "iuf":
        return column.astype(str).astype(object).where(column.notna(), np.nan)
    numbers = column.to_numpy(float, na_value=np.nan)
    return pd.Series(np.where(np.isinf(numbers), np.nan, numbers))


def plain_columns(table: pd.DataFrame, target: Any) -> pd.DataFrame:
    """A copy, with its rows numbered from 0, in which every column holds floats or text."""
    if target not in table.columns:
        raise ValueError(f"There is no column {target!r}. Choose one of {list(table.columns)}.")
    if table.columns.has_duplicates:
        raise ValueError(f"Two columns are named {table.columns[table.columns.duplicated()][0]!r}.")
    if table.shape[1] > MOST_COLUMNS:
        raise ValueError(f"The table has over {MOST_COLUMNS:,} columns. Choose some of them first.")
    columns = {name: _plain(column) for name, column in table.reset_index(drop=True).items()}
    return pd.DataFrame(columns).copy()  # a copy joins the columns, which is faster to slice


def as_target(column: pd.Series, numbers_are_classes: bool | None = None) -> pd.Series:
    """The known values of the target: floats for a quantity, and text for classes."""
    y = column.dropna()
    if y.nunique() < 2:
        raise ValueError(f"{y.name!r} has fewer than two different values. Choose another TARGET.")
    if y.dtype.kind == "f":
        if numbers_are_classes in (None, ...):
            numbers_are_classes = y.nunique() <= (5 if (y % 1).any() else FEW_NUMBERS)
        if not numbers_are_classes:
            return y
        y = y.astype(str).str.removesuffix(".0").astype(object)
    if y.nunique() > MOST_CLASSES:
        raise ValueError(
            f"{y.name!r} holds {y.nunique():,} classes, such as {y.iloc[0]!r}, and the limit is "
            f"{MOST_CLASSES:,}. Choose another TARGET. For a quantity, the cells must be numbers."
        )
    return y


def shuffled(rows: pd.DataFrame) -> pd.DataFrame:
    """A random order that depends on the values alone, so that sorting the file changes nothing."""
    return rows.iloc[np.argsort(pd.util.hash_pandas_object(rows, index=False), kind="stable")]


def _scores(trial: Trial, y: pd.Series, seen: str, new: str) -> str:
    measure = "R²" if y.dtype.kind == "f" else "balanced accuracy"
    return (
        f"In a quick trial, KNN's {measure} is {trial.seen:.2f} {seen}, and {trial.new:.2f} {new}."
    )


def _groupings_by_value(advice: Advice, rows: pd.DataFrame) -> Iterator[Grouping]:
    n_values = rows.nunique().to_dict()
    # Of two columns that explain as much, the first is named. Text and many values suggest an id.
    for name in sorted(rows, key=lambda n: (rows[n].dtype.kind == "f", -n_values[n])):
        column = rows[name]
        # A give-away may be an id that was handed out class by class. Ids are many, or have about
        # as many rows each. A grade that decides who passes is no group.
        if advice.reasons.get(name) == GIVES_AWAY:
            sizes = column.value_counts()
            if len(sizes) < 25 and sizes.var() > sizes.mean() / 4:
                continue
        yield name, column, f"with the same {name!r}"
        if column.dtype.kind != "f" and n_values[name] > 0.1 * len(column):
            starts = dependence.prefixes(column)
            yield name, starts, f"whose {name!r} starts alike, as in {starts.dropna().min()!r},"


def _groupings_by_order(rows: pd.DataFrame, X: pd.DataFrame, y: pd.Series) -> Iterator[Grouping]:
    orders = {name: rows[name] for name in rows if name not in X and is_a_numbering(rows[name])}
    classes, columns = _classes(y), {key: column.to_numpy() for key, column in X.items()}
    for name, positions in {**orders, ROW_ORDER: y.index.to_series()}.items():
        order = positions.dropna().sort_values().index
        if y.dtype.kind == "f" and in_order(y[order]):
            continue
        # Sorting by a feature puts alike rows side by side, and that is no fault. So only the
        # order among rows with the same value of it counts.
        places = pd.Series(y.index.get_indexer(order))
        parts = [part.to_numpy() for _, part in places.groupby(classes[places])]
        sorted_by = [X[key] for key in X if all(_is_sorted(columns[key][part]) for part in parts)]
        within = y.groupby([classes, *sorted_by], dropna=False).ngroup().to_numpy()
        yield name, stretches(positions, within)[order], f"that are close in {name!r}"


def _is_sorted(values: np.ndarray) -> bool:
    """Any order of texts counts, so long as equal ones stand together."""
    is_number = values.dtype.kind == "f"
    known = values[~np.isnan(values)] if is_number else pd.factorize(values[values >= 0])[0]
    return bool((known[1:] >= known[:-1]).all() or (known[1:] <= known[:-1]).all())


def _classes(y: pd.Series) -> np.ndarray:
    return np.zeros(len(y)) if y.dtype.kind == "f" else strata(y)


def _ask_about_groups(advice: Advice, rows: pd.DataFrame, X: pd.DataFrame, y: pd.Series) -> None:
    by_order = _groupings_by_order(rows, X, y)
    groupings = chain(_groupings_by_value(advice, rows), by_order if advice.time is None else [])
    candidates = [grouping for grouping in groupings if could_be_groups(grouping[1])]
    if len(candidates) > MOST_TRIALS:
        spreads = list(dependence.spreads_within(X, y, [groups for _, groups, _ in candidates]))
        candidates = [candidates[i] for i in sorted(np.argsort(spreads)[:MOST_TRIALS])]
    largest_fall = 0.0
    for name, groups, words in candidates:
        features = X
        if name in X and X[name].dtype.kind == "f":
            # A label is compared as text is. A measurement is left out, since a score that falls
            # without the rows of the same height shows only that height matters.
            features = X.drop(columns=[name])
            if dependence.is_a_label(X[name], y):
                features[name] = pd.factorize(X[name])[0]
        trial = try_grouping(features, y, groups)
        # Stretches cut through some groups, so a column is the better answer if it comes near.
        is_order = name not in rows or is_a_numbering(rows[name])
        margin = largest_fall if is_order else dependence.SMALLEST_FALL
        if trial.is_clear and trial.fall > largest_fall + margin:
            largest_fall = trial.fall
            advice.group = name if name in rows else None
            advice.by_prefix = name in rows and not groups.equals(rows[name])
            advice.questions["GROUP"] = question(
                f"Rows {words} are much alike. "
                + _scores(trial, y, "on such groups that it has seen", "on new ones")
                + " Which will you predict? Write one of these lines:",
                f"GROUP = {name!r}  # new groups",
                "GROUP = None  # more rows from the groups in this table",
            )


def _ask_about_time(advice: Advice, dates: pd.DataFrame, X: pd.DataFrame, y: pd.Series) -> None:
    for name, column in dates.items():
        times = as_times(column.sort_index()).loc[dates.index].dropna()
        periods = stretches(times, np.zeros(len(times)))
        if len(times) < 0.9 * len(dates) or not could_be_groups(periods):
            continue
        trial = try_grouping(X, y, periods.loc[times.sort_values(kind="stable").index])
        is_late = periods > 0.75 * dependence.STRETCHES
        counts = pd.crosstab(is_late, strata(y.loc[times.index], 4))
        if trial.is_clear:
            evidence = _scores(trial, y, "in periods that it has seen", "in new ones")
        elif chi2_contingency(counts, lambda_="log-likelihood", correction=False).pvalue < 0.005:
            evidence = "In the latest quarter of the rows, it differs by more than chance."
        else:
            continue
        advice.time = name
        advice.questions["TIME"] = question(
            f"The target changes with {name!r}. {evidence} Which will you predict? "
            "Write one of these lines:",
            f"TIME = {name!r}  # later rows",
            "TIME = None  # more rows from the period of this table",
        )
        return


def inspect_rows(
    table: pd.DataFrame, y: pd.Series, set_aside: list, keep: list, earlier: Advice | None = None
) -> Advice:
    """Inspect a table from `plain_columns`, given what the student has decided so far."""
    contents = pd.util.hash_pandas_object(table).sum()
    advice = Advice((contents, list(table), y.name, y.dtype.kind, set_aside, keep))
    if isinstance(earlier, Advice) and earlier.inspected == advice.inspected:
        return earlier
    rows = shuffled(table.loc[y.index].drop_duplicates()).drop(columns=[y.name])
    judged = [name for name in rows if name not in keep]
    advice.reasons = {name: why for name in judged if (why := why_not_a_feature(rows[name]))}
    # Many names that each fix the class are more likely people or models than a disguise.
    many = 3 * strata(y).max() + 3
    texts = rows.select_dtypes(exclude="float")
    names = {
        n for n, column in texts.items() if column.nunique() > many and could_be_groups(column)
    }
    suspects = [name for name in judged if name not in advice.reasons and name not in names]
    advice.reasons |= dict.fromkeys(give_aways(rows[suspects], y.loc[rows.index]), GIVES_AWAY)
    features = [name for name in rows if name not in [*advice.reasons, *set_aside]]
    for name in parts_of_a_sum(rows[features], y):
        if name not in keep:
            advice.reasons[name] = "with other columns, it adds up to the target"
            features.remove(name)

    codes = {name: found for name in [*features, y.name] if (found := likely_codes(table[name]))}
    if codes:
        cells = [
            f"{name!r} holds {code} in {(table[name] == code).sum():,} of its cells"
            for name in codes
            for code in codes[name]
        ]
        advice.questions["MISSING"] = question(
            f"{'; '.join(cells)}. That is far from the other values. Does it mean that the value "
            "is missing? Write one of these lines:",
            f"MISSING = {codes}  # it means missing",
            "MISSING = {}  # it is a real value",
        )

    # Identical rows are kept together in any case, so they must not count as evidence of groups.
    rows = rows[~table.loc[rows.index, [*features, y.name]].duplicated()]
    X, y = dependence.encoded(rows[features]), y.loc[rows.index]
    dates = [name for name in rows if holds_dates(rows[name])]
    _ask_about_time(advice, rows[dates], X, y)
    _ask_about_groups(advice, rows.drop(columns=dates), X, y)
    return advice


def inspect_columns(table: pd.DataFrame, target: Any) -> Advice:
    """Find the columns that are not features, and the questions that only you can answer.

    Parameters
    ----------
    table : DataFrame
        A row for each case, and at most 1,000 columns.
    target : column name
        The column to predict: a number, or at most 1,000 classes.

    Returns
    -------
    advice
        It prints with its evidence. `group` is a column whose rows lean on each other, and `time`
        is a date that the target changes with. Either may be None. `set_aside` lists those two, row
        numbers, dates, give-aways, and columns with almost nothing in them.

    Examples
    --------
    >>> pets = pd.DataFrame({"a": range(6), "kg": [4.1, 9.5, 3.2] * 2, "cat": [1, 0] * 3})
    >>> inspect_columns(pets, "cat")
    Set aside 'a': it numbers the rows.
    No sign of groups, of time or of codes for missing.
    """
    table = plain_columns(table, target)
    return inspect_rows(table, as_target(table[target]), [], [])
