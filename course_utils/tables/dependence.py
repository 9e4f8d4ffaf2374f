"""Measure how much KNN's score falls when a row may not use the other rows of its group.

Here X is a table from `encoded`: a column of floats holds numbers, and one of integers holds text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

NEIGHBORS = 3
FEWEST_GROUPS = 6
LARGEST_SHARE = 0.25  # a value on more of the rows than this is a category, not a group
SMALLEST_FALL = 0.05
STANDARD_ERRORS = 3.5
STRETCHES = 12
MOST_ROWS = 1500  # in one trial
LAST_WORD = re.compile(r"[\W_]*(\d+|[^\W\d_]+)\W*$")


class Trial(NamedTuple):
    seen: float  # the score when a row may use its own group
    new: float  # the score when it may not
    is_clear: bool

    @property
    def fall(self) -> float:
        return self.seen - self.new


def encoded(table: pd.DataFrame) -> pd.DataFrame:
    """Number the values of each text column, since numbers are faster to compare. A gap is -1."""
    columns = {
        name: column.to_numpy() if column.dtype.kind == "f" else pd.factorize(column)[0]
        for name, column in table.items()
    }
    return pd.DataFrame(columns, index=table.index)


def strata(y: pd.Series, bands: int = 10) -> np.ndarray:
    """Number each row's class. A numeric target is cut into bands, from low to high."""
    if y.dtype.kind == "f":
        y = np.ceil(y.rank(pct=True) * bands)
    return pd.factorize(y, sort=True)[0]


def prefixes(column: pd.Series) -> pd.Series:
    """Cut off each text's last word or number: "S01_2" gives "S01", and so does "S01b"."""
    texts = column.dropna().unique()
    return column.map({text: LAST_WORD.sub("", text) or np.nan for text in texts})


def stretches(positions: pd.Series, within: np.ndarray) -> pd.Series:
    """Cut the rows into twelve runs of near positions, separately for each value of `within`."""
    return np.ceil(positions.groupby(within).rank(pct=True) * STRETCHES)


def could_be_groups(groups: pd.Series) -> bool:
    codes = pd.factorize(groups.to_numpy())[0]
    sizes = np.bincount(codes[codes >= 0])
    repeated = sizes[sizes > 1]
    return (
        len(repeated) >= FEWEST_GROUPS
        and repeated.sum() >= 0.2 * len(groups)
        and sizes.max() <= LARGEST_SHARE * len(groups)
    )


def is_a_label(column: pd.Series, y: pd.Series) -> bool:
    """Whether numbers only name things: patient 7 is no more like patient 8 than like any other.

    With a measurement, the mean target changes smoothly from one value to the next.
    """
    is_known = column.notna().to_numpy()
    values = pd.factorize(column[is_known], sort=True)[0]
    sizes = np.bincount(values)
    if len(sizes) < 10:
        return False
    # A quantity is one column of ranks, and each class is a column of 0s and 1s. The table of sums
    # is sparse, because many values times many classes would fill the memory.
    targets = (y.rank().to_numpy() if y.dtype.kind == "f" else np.ones(len(y)))[is_known]
    places = np.zeros(len(y), int) if y.dtype.kind == "f" else strata(y)
    means = csr_array((targets / sizes[values], (values, places[is_known])))
    squares = (means**2).sum(axis=1)
    between = (squares.sum() - (means.sum(axis=0) ** 2).sum() / len(sizes)) / (len(sizes) - 1)
    within = (np.bincount(values, targets**2) - sizes * squares)[sizes > 1] / (sizes[sizes > 1] - 1)
    jump = ((means[1:] - means[:-1]) ** 2).sum() / (len(sizes) - 1)
    by_chance = within.mean() * np.mean(1 / sizes[1:] + 1 / sizes[:-1])
    return jump > max(between, 2 * by_chance)


def spreads_within(X: pd.DataFrame, y: pd.Series, groupings: list[pd.Series]) -> Iterator[float]:
    """A quick forecast of each trial: near 0 if a group's rows are alike, and near 1 if not."""
    features = X.iloc[:, :20].select_dtypes("float")
    values = pd.DataFrame(np.column_stack([features, strata(y)]), index=X.index)
    variances = values.var()
    for groups in groupings:
        shares = (values.groupby(groups).var().mean() / variances).to_numpy()
        of_features = pd.Series(shares[:-1][features.columns != groups.name]).mean()
        yield np.nan_to_num([of_features, shares[-1]], nan=1).min()


def _squared_distances(X: pd.DataFrame) -> np.ndarray:
    """As a student's pipeline measures them: numbers are scaled, and text is one-hot encoded."""
    numbers = X.select_dtypes("float")
    means, deviations = numbers.mean().to_numpy(), numbers.std().replace(0, np.nan).to_numpy()
    scaled = np.nan_to_num(((numbers.to_numpy() - means) / deviations).astype(np.float32))
    lengths = (scaled**2).sum(axis=1)
    distances = lengths[:, None] + lengths - 2 * scaled @ scaled.T
    differences = np.zeros(distances.shape, np.int16)  # small integers are several times faster
    for column in X.select_dtypes("integer").to_numpy().T:
        codes = pd.factorize(column)[0].astype(np.int16)
        differences += codes[:, None] != codes
    return distances + 2 * differences


def _row_scores(distances: np.ndarray, groups: np.ndarray, y: pd.Series) -> np.ndarray:
    """Score each row by its nearest rows in other groups. The mean is balanced accuracy, or R²."""
    allowed = np.where(groups[:, None] == groups, np.inf, distances)
    nearest = np.empty((len(y), NEIGHBORS), int)
    for rank in range(NEIGHBORS):  # for so few, this is much faster than np.argpartition
        nearest[:, rank] = allowed.argmin(axis=1)
        allowed[np.arange(len(y)), nearest[:, rank]] = np.inf
    if y.dtype.kind == "f":
        ranks = y.rank().to_numpy()  # so that a few huge values do not decide the result
        return 1 - (ranks[nearest].mean(axis=1) - ranks) ** 2 / ranks.var()
    labels = strata(y)
    first, second, third = labels[nearest].T
    # A class of a few rows would make the mean noisy, so it weighs less than a full class.
    weights = 1 / np.bincount(labels).clip(min=10)[labels]
    return (np.where(second == third, second, first) == labels) * weights / weights.mean()


def try_grouping(X: pd.DataFrame, y: pd.Series, groups: pd.Series) -> Trial:
    """Compare KNN's score without each row's own group, and without as many strangers."""
    groups = groups.dropna()
    codes = pd.Series(pd.factorize(groups)[0], index=groups.index)
    # Sample whole groups. A sample of single rows would lose the repeats that we are looking for.
    rows_each = max(30, MOST_ROWS // (codes.max() + 1))
    codes = codes.groupby(codes).head(rows_each).sort_values(kind="stable")[:MOST_ROWS]
    X, y, own = X.loc[codes.index], y.loc[codes.index], codes.to_numpy()
    if y.nunique() < 2 or X.columns.empty:
        return Trial(0, 0, False)

    # The control: shuffle the groups within each class. Every row then loses as many rows of each
    # class as before, but they are strangers to it.
    rng, classes = np.random.default_rng(0), strata(y)
    shuffled = own.copy()
    shuffled[np.argsort(classes, kind="stable")] = own[np.lexsort((rng.random(len(y)), classes))]
    distances = _squared_distances(X)
    distances += 1e-4 * rng.random(len(y), np.float32)  # equally near rows come in a random order
    seen, new = _row_scores(distances, shuffled, y), _row_scores(distances, own, y)

    falls = seen - new
    smallest = SMALLEST_FALL * (2 if y.dtype.kind == "f" else 1)  # R² has twice accuracy's range
    is_clear = falls.mean() > max(smallest, STANDARD_ERRORS * falls.std() / np.sqrt(len(y)))
    return Trial(seen.mean(), new.mean(), bool(is_clear))
