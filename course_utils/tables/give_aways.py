"""Score each column on its own, to find any that gives the class away."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.tree import DecisionTreeClassifier

PERFECT = 0.995  # a mushroom's odor, which is strong but fair, scores 0.985
FEWEST_ROWS = 20  # among fewer, a fair column can sort the classes by luck
MOST_ROWS = 3000  # to fit on; more would hardly change a score


def _mean_recall(actual: np.ndarray, predicted: np.ndarray) -> float:
    sizes = np.bincount(actual)
    return float(np.mean(np.bincount(actual, actual == predicted)[sizes > 0] / sizes[sizes > 0]))


def _weights(labels: np.ndarray) -> np.ndarray:
    return 1 / np.bincount(labels)[labels]


def _by_cuts(fit: np.ndarray, labels: np.ndarray, held: np.ndarray, pieces: int) -> np.ndarray:
    step = len(fit) // MOST_ROWS + 1
    fit, labels = fit[::step], labels[::step]
    tree = DecisionTreeClassifier(max_leaf_nodes=pieces, random_state=0)
    return tree.fit(fit[:, None], labels, _weights(labels)).predict(held[:, None])


def _by_value(fit: np.ndarray, labels: np.ndarray, held: np.ndarray) -> np.ndarray:
    votes = pd.Series(_weights(labels)).groupby([fit, labels]).sum().sort_values(kind="stable")
    favorite = dict(votes.index.tolist())  # the last pair of each value has the most votes
    return pd.Series(held).map(favorite).fillna(np.bincount(labels).argmax()).to_numpy()


def _judge(column: pd.Series, labels: np.ndarray, folds: list) -> tuple[float, bool]:
    is_number, n_classes = column.dtype.kind in "iuf", labels.max() + 1
    # A tree works in 32 bits, which can hold any rank but not any number.
    values = column.rank(method="dense").to_numpy(float) if is_number else pd.factorize(column)[0]
    guesses = [
        _by_cuts(values[fit], labels[fit], values[held], 2 * n_classes)
        if is_number
        else _by_value(values[fit], labels[fit], values[held])
        for fit, held in folds
    ]
    actual = np.concatenate([labels[held] for _, held in folds])
    score = _mean_recall(actual, np.concatenate(guesses))
    known = column.notna().to_numpy()
    if known.sum() < FEWEST_ROWS:
        return score, False
    values, labels = values[known], labels[known]
    sorts_classes = (
        is_number
        and len(set(labels)) > 1
        and _mean_recall(labels, _by_cuts(values, labels, values, n_classes)) >= PERFECT
    )
    # Values that stand on one row each would fix the class of any table.
    is_label = column.nunique() <= min(3 * n_classes, len(values) / 4) and len(set(labels)) > 1
    fixes = is_label and _mean_recall(labels, _by_value(values, labels, values)) >= PERFECT
    return score, bool(score >= PERFECT or sorts_classes or fixes)


def _is_too_mixed(column: pd.Series, labels: np.ndarray) -> bool:
    """Whether `_judge` is sure to find no give-away. That saves fitting trees to most columns.

    Sort the rows by the column. If a rule cuts it into pieces and predicts one class for each, the
    true class changes only between two pieces, or on either side of a mistake. So a a b a b b a b,
    with five changes, cannot be two pieces with one mistake.
    """
    sizes = np.bincount(labels)
    most_mistakes = (1 - PERFECT) * len(sizes) * sizes.max()
    # Each of `_judge`'s rules must get at least the odd rows right.
    values, labels = column.to_numpy()[1::2], labels[1::2]
    is_known = pd.notna(values)
    values, labels, most_pieces = values[is_known], labels[is_known], 3 * len(sizes)
    if column.dtype.kind != "f":
        values, different = pd.factorize(values)
        most_pieces = len(different)
    changes = np.count_nonzero(np.diff(labels[np.argsort(values)]))
    return changes > most_pieces + 2 * most_mistakes


def _gives_class_away(column: pd.Series, labels: np.ndarray) -> bool:
    if len(labels) < FEWEST_ROWS or _is_too_mixed(column, labels):
        return False
    even, odd = np.arange(0, len(labels), 2), np.arange(1, len(labels), 2)
    return _judge(column, labels, [(even, odd)])[1]


def _gives_quantity_away(column: pd.Series, y: np.ndarray) -> bool:
    is_known = column.notna().to_numpy()
    codes, y = pd.factorize(column.to_numpy()[is_known], sort=True)[0], y[is_known]
    sizes = np.bincount(codes)
    if len(y) < FEWEST_ROWS or len(sizes) < 2 or y.min() == y.max():
        return False
    if column.dtype.kind == "f" and abs(spearmanr(codes, y).statistic) >= PERFECT:
        return True
    if np.median(sizes) < 5 or sizes.min() < 2:
        return False
    # Bands that were cut from the target, such as cheap and expensive, do not overlap.
    by_value = pd.Series(y).groupby(codes)
    lows, highs = by_value.min().to_numpy(), by_value.max().to_numpy()
    order = np.argsort(lows)
    return bool((lows[order][1:] >= highs[order][:-1]).all())


def give_aways(X: pd.DataFrame, y: pd.Series) -> list:
    """The columns that are the target in disguise. The rows must be in a random order."""
    if y.dtype.kind == "f":
        return [name for name, column in X.items() if _gives_quantity_away(column, y.to_numpy())]
    labels = pd.factorize(y)[0]
    return [name for name, column in X.items() if _gives_class_away(column, labels)]


def parts_of_a_sum(X: pd.DataFrame, y: pd.Series) -> list:
    """The columns that add up to a numeric target, as a price and its tax add up to a total."""
    numbers = X.select_dtypes("number").dropna()[:MOST_ROWS]
    if y.dtype.kind != "f" or numbers.empty or len(numbers) < 5 * numbers.shape[1]:
        return []
    scaled = ((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy()
    total = y.loc[numbers.index] - y.loc[numbers.index].mean()
    weights = np.linalg.lstsq(scaled, total, rcond=None)[0]
    is_exact = np.std(total - scaled @ weights) < 0.001 * total.std()
    return list(numbers.columns[np.abs(weights) > 0.01 * total.std()]) if is_exact else []


def score_alone(X: pd.DataFrame, y: pd.Series, folds: Iterable) -> pd.DataFrame:
    """How well each column predicts the class with no help from the others.

    Parameters
    ----------
    X : DataFrame
        The training rows. Text and missing cells are fine.
    y : Series
        Their classes.
    folds : list of pairs
        The positions of the rows to fit on and to hold back, as a scikit-learn splitter gives them.

    Returns
    -------
    DataFrame
        A row for each column, best first. "score alone" is the cross-validated mean recall of a
        small decision tree, and "gives it away" marks a column that makes almost no mistake.

    Examples
    --------
    >>> X = pd.DataFrame({"profit": range(-20, 20), "shop": ["a", "b"] * 20})
    >>> halves = [(range(0, 40, 2), range(1, 40, 2))]
    >>> score_alone(X, X["profit"] > 0, halves)["gives it away"].to_dict()
    {'profit': True, 'shop': False}
    """
    labels, folds = pd.factorize(y)[0], list(folds)
    if len(labels) != len(X) or (labels < 0).any() or labels.max() < 1 or not folds:
        raise ValueError("This needs a label for each row of X, two classes or more, and a fold.")
    judged = [_judge(column, labels, folds) for _, column in X.items()]
    scores = pd.DataFrame(judged, index=X.columns, columns=["score alone", "gives it away"])
    return scores.sort_values("score alone", ascending=False, kind="stable")
