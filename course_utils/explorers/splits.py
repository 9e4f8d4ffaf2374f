"""How the best K jumps when the same rows are split again."""

from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split

from course_utils.explorers.explorer import Explorer, Track
from course_utils.explorers.panel import Axis, Panel
from course_utils.explorers.scene import refuse_large
from course_utils.maths.blocks import progress_bar
from course_utils.maths.inputs import as_features, as_labels, whole_number
from course_utils.maths.sweeps import accuracy_by_k
from course_utils.plots.palette import BLUE, GRAY, ORANGE

MAX_ROWS, MAX_K, MAX_SPLITS = 20_000, 400, 50


def explore_splits(X: Any, y: Any, k_max: int = 100, n_splits: int = 10) -> Explorer:
    """A slider that splits the rows again, over each split's validation curve and best K.

    Split number s is `train_test_split(X, y, test_size=0.2, random_state=s)`. If several Ks tie,
    the best is the smallest.

    Parameters
    ----------
    X : table of numbers
        A row for each point, and up to 20,000 rows.
    y : labels
        The class of each row.
    k_max : int
        The largest K to try, up to 400. With fewer training rows, it is lowered to their number.
    n_splits : int
        How many splits to make, up to 50.

    Returns
    -------
    Explorer
        It appears when it is the last line of a cell.

    Examples
    --------
    >>> explorer = explore_splits([[x] for x in range(20)], [0] * 10 + [1] * 10, n_splits=3)
    """
    X = as_features(X)
    y = as_labels(y, len(X))
    refuse_large(len(X), MAX_ROWS)
    k_max = whole_number(k_max, "k_max", highest=MAX_K)
    seeds = range(1, whole_number(n_splits, "n_splits", highest=MAX_SPLITS) + 1)
    curves, peaks, readouts = [], [], []
    with progress_bar(len(seeds)) as bar:
        for seed in seeds:
            X_train, X_val, y_train, y_val = train_test_split(
                X, y, test_size=0.2, random_state=seed
            )
            ks = range(1, min(k_max, len(y_train)) + 1)
            scores = accuracy_by_k(X_train, y_train, X_val, y_val, ks)
            curves.append(np.column_stack([ks, scores]))
            peaks.append((scores.idxmax(), scores.max()))
            best_ks = [k for k, _ in peaks]
            readouts.append(
                f"Split {seed}: the best K is {best_ks[-1]}, with accuracy {scores.max():.3f}.\n"
                f"Best Ks so far: from {min(best_ks)} to {max(best_ks)}."
            )
            bar.update()

    accuracies = np.concatenate(curves)[:, 1]
    up = Axis("validation accuracy", accuracies.min() - 0.02, accuracies.max() + 0.02)
    chart = Panel(Axis("K", 0, ks[-1] + 1), up)
    earlier = range(len(seeds))
    faint: dict[str, Any] = {"stroke": GRAY, "width": 1, "opacity": 0.5}
    chart.add_lines([curves[:n] for n in earlier], "earlier splits", **faint)
    chart.add_markers([peaks[:n] for n in earlier], fill=GRAY, size=8)
    chart.add_lines([[curve] for curve in curves], "this split", stroke=BLUE, width=3)
    drops = [[[(k, up.low), (k, accuracy)]] for k, accuracy in peaks]
    chart.add_lines(drops, stroke=ORANGE, dashed=True)
    chart.add_markers(peaks, "its best K", fill=ORANGE, size=13)
    return Explorer(
        [chart],
        [Track("Split", 1, 1, len(seeds))],
        readouts,
        "Validation accuracy against K for one split after another, with a dot on each peak.",
    )
