"""What K and the weights do to a regression curve."""

from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from course_utils.explorers.player import Explorer, slider
from course_utils.explorers.reel import Reel, new_figure
from course_utils.explorers.scene import refuse_large
from course_utils.maths.grid import Grid
from course_utils.maths.inputs import as_features
from course_utils.plots.palette import BLUE, GRAY, ORANGE

MAX_ROWS = 5000
MAX_K = 100
COLOR_OF_WEIGHTS = {"uniform": BLUE, "distance": ORANGE}


def explore_regression(x: Any, y: Any) -> Explorer:
    """A slider for K, over scikit-learn's KNN regression of y on one feature x."""
    if np.size(x) != len(x) or np.size(y) != len(x):
        raise ValueError(
            f"x has shape {np.shape(x)} and y has shape {np.shape(y)}. "
            "Give one feature, and one target for each of its values."
        )
    feature, target = as_features(np.reshape(x, (-1, 1)), "x"), as_features(np.c_[y], "y")[:, 0]
    refuse_large(len(target), MAX_ROWS)
    grid = Grid.around(np.column_stack([feature, target]))
    # The curve must pass through each training x, where distance weights jump to that row's y.
    queries = np.union1d(grid.across, feature[:300])[:, None]
    ks = range(1, min(MAX_K, len(target)) + 1)

    figure = new_figure(height=3.8)
    axes = figure.subplots(1, 2, sharey=True)
    for ax, (weights, color) in zip(axes, COLOR_OF_WEIGHTS.items(), strict=True):
        ax.scatter(feature, target, s=14, color=GRAY, label="training points")
        ax.plot([], [], color=color, label="prediction")
        ax.set(xlim=grid.extent[:2], ylim=grid.extent[2:], xlabel="x", title=f"{weights} weights")
        ax.legend()
    axes[0].set_ylabel("y")
    reel = Reel(figure)
    errors = []
    for ax, (weights, color) in zip(axes, COLOR_OF_WEIGHTS.items(), strict=True):
        models = [KNeighborsRegressor(k, weights=weights).fit(feature, target) for k in ks]
        curves = ([np.column_stack([queries, model.predict(queries)])] for model in models)
        reel.add_lines(ax, curves, stroke=color, width=2)
        errors.append([np.sqrt(np.mean((m.predict(feature) - target) ** 2)) for m in models])
    readouts = [
        f"K = {k}. Typical error (RMSE) on the training points:\n"
        f"{uniform:.2f} with uniform weights, {weighted:.2f} with distance weights."
        for k, uniform, weighted in zip(ks, *errors, strict=True)
    ]
    return Explorer(
        reel,
        [slider("K", min(5, len(ks)), 1, len(ks))],
        readouts,
        "KNN regression curves with uniform weights and with distance weights.",
    )
