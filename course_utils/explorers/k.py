"""What K does to the regions and to accuracy."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils.explorers.player import Explorer, slider
from course_utils.explorers.reel import Reel, new_figure
from course_utils.explorers.scene import Scene
from course_utils.maths.inputs import as_ks, whole_number
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.sweeps import training_and_left_out_accuracy
from course_utils.maths.votes import predict_codes
from course_utils.plots.palette import GREEN, PURPLE, region_colors
from course_utils.plots.parts import log_axis

MAX_ROWS = 20_000
MAX_K = 400


def _draw_curves(ax: Axes, ks: np.ndarray, training: np.ndarray, left_out: np.ndarray) -> None:
    ax.plot(ks, training, "--", color=PURPLE, label="on the training points")
    ax.plot(ks, left_out, color=GREEN, label="on points left out one at a time")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False, borderpad=0)
    log_axis(ax, "K", ks[-1])
    ax.set_ylabel("accuracy")


def _readout(k: int, training: float, left_out: float) -> str:
    score = "undefined, as only K − 1 others remain" if np.isnan(left_out) else f"{left_out:.1%}"
    return (
        f"K = {k}. Right on the training points: {training:.1%}.\n"
        f"Right on each point when it is left out of the vote: {score}."
    )


def explore_k(X: Any, y: Any, k_max: int | None = None) -> Explorer:
    """A slider for K, over the regions of `KNNClassifier(K)` and its two accuracy curves."""
    scene = Scene(X, y, MAX_ROWS)
    n_rows = len(scene.features)
    k_max = min(MAX_K, n_rows) if k_max is None else whole_number(k_max, "k_max", highest=MAX_K)
    ks = as_ks(range(1, k_max + 1), n_rows, "X")
    index = NeighborIndex(scene.features, scene.codes)
    curves = training_and_left_out_accuracy(index, scene.features, scene.codes, k_max)
    by_point = predict_codes(index, scene.grid.points, ks).reshape(*scene.grid.shape, k_max)
    # Turning one row of the grid at a time stays within the processor's cache.
    maps = np.ascontiguousarray(by_point.swapaxes(1, 2)).swapaxes(0, 1)

    figure = new_figure()
    plane, chart = figure.subplots(1, 2, width_ratios=[5, 4])
    scene.draw(plane)
    _draw_curves(chart, ks, *curves)
    reel = Reel(figure)
    reel.add_images(plane, maps, region_colors(scene.styles))
    reel.add_cursor(chart, ks)
    for curve, color in zip(curves, (PURPLE, GREEN), strict=True):
        places = [[] if np.isnan(score) else [(k, score)] for k, score in enumerate(curve, 1)]
        reel.add_markers(chart, places, fill=color)
    return Explorer(
        reel,
        [slider("K", 1, 1, k_max)],
        [_readout(*row) for row in zip(ks, *curves, strict=True)],
        "KNN's regions for the chosen K, beside its accuracy at every K.",
    )
