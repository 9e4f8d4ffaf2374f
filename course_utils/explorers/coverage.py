"""Conformal prediction sets: their coverage and their size, for each coverage that is asked for."""

from typing import Any

import numpy as np
import pandas as pd

from course_utils.explorers.explorer import Explorer, Track
from course_utils.explorers.panel import INK, Axis, Panel
from course_utils.maths.inputs import as_labels
from course_utils.plots.palette import BLUE, GRAY, ORANGE

MAX_CLASSES = 12  # each has a line of its own in one panel
TARGETS = np.arange(50, 100)  # percent


def _predict(model: Any, X: Any, y: Any, part: str) -> tuple[np.ndarray, np.ndarray]:
    """The table of probabilities, and the column of each row's true label."""
    probabilities = model.predict_proba(X)
    labels = as_labels(y, len(probabilities), f"y_{part}", f"X_{part}")
    columns = pd.Index(model.classes_).get_indexer(pd.Index(labels))
    if (columns < 0).any():
        raise ValueError(
            f"y_{part} has the label {labels[columns < 0].tolist()[0]!r}, which the model does "
            "not know. Fit the model on rows of every class."
        )
    return probabilities, columns


def _thresholds(scores: np.ndarray) -> np.ndarray:
    """For each target, the score that a label needs to enter a set.

    With 39 scores and a target of 95%, it is the second smallest, since 5% of 40 is 2.
    With 9 scores, the rank is 0. The threshold is then 0, and every label enters.
    """
    ranks = (100 - TARGETS) * (len(scores) + 1) // 100
    return np.r_[0, np.sort(scores)][ranks]


def _coverage_panel(coverages: np.ndarray) -> Panel:
    lowest = min(TARGETS[0], coverages.min()) - 2
    panel = Panel(Axis("target coverage (%)", 48, 101), Axis("test coverage (%)", lowest, 102))
    panel.add_curve([50, 100], [50, 100], "equal to the target", stroke=GRAY, dashed=True)
    panel.add_curve(TARGETS, coverages, "measured", stroke=BLUE, width=2)
    panel.add_cursor(TARGETS)
    panel.add_markers(np.column_stack([TARGETS, coverages]), fill=INK)
    return panel


def _size_panel(sizes: list[np.ndarray], n_classes: int) -> Panel:
    def bar(size: int, height: float) -> list[tuple[float, float]]:
        return [(size - 0.4, 0), (size - 0.4, height), (size + 0.4, height), (size + 0.4, 0)]

    ticks = [(size, str(size)) for size in range(n_classes + 1)]
    across = Axis("labels in the set", -0.6, n_classes + 0.6, labels=ticks)
    panel = Panel(across, Axis("test rows (%)", 0, 102))
    heights = [100 * np.bincount(frame) / len(frame) for frame in sizes]
    panel.add_lines([[bar(*pair) for pair in enumerate(frame)] for frame in heights], fill=BLUE)
    return panel


def _class_panel(covered: np.ndarray, columns: np.ndarray, classes: np.ndarray) -> Panel:
    present = np.unique(columns)
    coverages = np.column_stack([100 * covered[:, columns == c].mean(axis=1) for c in present])
    names = [(line, str(label)) for line, label in enumerate(classes[present])]
    down = Axis("", len(present) - 0.5, -0.5, labels=names)
    panel = Panel(Axis("coverage of each class (%)", -3, 103), down, width=1.3)
    target_lines = [[[(target, down.low), (target, down.high)]] for target in TARGETS]
    panel.add_lines(target_lines, "target", stroke=GRAY, dashed=True)
    lines = np.arange(len(present))
    panel.add_markers([np.column_stack([frame, lines]) for frame in coverages], fill=ORANGE)
    return panel


def explore_coverage(
    model: Any, X_calibration: Any, y_calibration: Any, X_test: Any, y_test: Any
) -> Explorer:
    """A slider for the coverage that conformal prediction sets should have.

    A set holds each label whose probability reaches a threshold. The calibration rows choose the
    threshold, and the pictures show the sets of the test rows.

    Parameters
    ----------
    model : classifier
        Already fitted on other rows, with `predict_proba` and up to 12 classes.
    X_calibration, X_test : tables
        Rows that the model has not seen, in the form that it takes.
    y_calibration, y_test : labels
        The true class of each of those rows.

    Returns
    -------
    Explorer
        It appears when it is the last line of a cell.

    Examples
    --------
    >>> from course_utils import KNNClassifier, make_example
    >>> table = make_example(300)
    >>> X, y = table[["x1", "x2"]], table["y"]
    >>> model = KNNClassifier(15).fit(X[:100], y[:100])
    >>> explorer = explore_coverage(model, X[100:200], y[100:200], X[200:], y[200:])
    """
    classes = np.asarray(getattr(model, "classes_", []))  # an unfitted model says so below
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"This explorer can show {MAX_CLASSES} classes, and the model has {len(classes)}. "
            "Join some classes, and fit the model again."
        )
    probabilities, columns = _predict(model, X_calibration, y_calibration, "calibration")
    thresholds = _thresholds(probabilities[np.arange(len(columns)), columns])

    probabilities, columns = _predict(model, X_test, y_test, "test")
    covered = probabilities[np.arange(len(columns)), columns] >= thresholds[:, None]
    coverages = 100 * covered.mean(axis=1)
    sizes = [(probabilities >= threshold).sum(axis=1) for threshold in thresholds]
    readouts = [
        f"Target: {target}%. A set holds each label with a probability of {threshold:.3g} or more."
        f"\nTest rows covered: {coverage:.1f}%. Labels in a set, on average: {size.mean():.2f}."
        for target, threshold, coverage, size in zip(
            TARGETS, thresholds, coverages, sizes, strict=True
        )
    ]
    return Explorer(
        [
            _coverage_panel(coverages),
            _size_panel(sizes, len(classes)),
            _class_panel(covered, columns, classes),
        ],
        [Track("Target (%)", 95, int(TARGETS[0]), int(TARGETS[-1]))],
        readouts,
        "The coverage of prediction sets, their sizes, and the coverage of each class.",
        "You can also drag along the curve.",
    )
