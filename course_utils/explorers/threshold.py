"""One threshold, seen in the regions, the confusion matrix and the ROC curve."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils.explorers.player import Explorer, slider
from course_utils.explorers.reel import Reel, new_figure
from course_utils.explorers.scene import Scene
from course_utils.maths.models import positive_probability
from course_utils.plots.palette import GRAY, INK, region_colors
from course_utils.plots.roc import plot_roc

MAX_ROWS = 20_000
CELL_NAMES = {
    (0, 0): "true\nnegatives",
    (1, 0): "false\npositives",
    (0, 1): "false\nnegatives",
    (1, 1): "true\npositives",
}


def _draw_matrix(ax: Axes, names: list[str]) -> None:
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), aspect="equal", xlabel="predicted", ylabel="actual")
    ax.set_xticks([0, 1], names, parse_math=False)
    ax.set_yticks([0, 1], names, parse_math=False)
    ax.axhline(0.5, color=GRAY)
    ax.axvline(0.5, color=GRAY)
    for (across, down), name in CELL_NAMES.items():
        ax.text(across, down + 0.22, name, ha="center", va="center", fontsize=9)


def explore_threshold(model: Any, X: Any, y: Any, *, positive: Any = None) -> Explorer:
    """A slider for the probability that a row must exceed to be called positive."""
    scene = Scene(X, y, MAX_ROWS)
    if len(scene.classes) != 2:
        raise ValueError(
            f"A threshold needs two classes, and y has {len(scene.classes)}. "
            "Refit on one class against the rest, as in y == label."
        )
    scores, positive = positive_probability(model, scene.features, X, positive)
    surface = positive_probability(model, scene.grid.points, X, positive)[0]
    order = np.argsort(scene.classes == positive)  # the negative class, then the positive
    actual = scene.classes[scene.codes] == positive
    thresholds = np.arange(101) / 100
    matrices = [np.bincount(2 * actual + (scores > t), minlength=4) for t in thresholds]
    rates = [(fp / (fp + tn), tp / (tp + fn)) for tn, fp, fn, tp in matrices]

    figure = new_figure(9.4, 3.6)
    plane, matrix, curve = figure.subplots(1, 3, width_ratios=[5, 3, 4.4])
    scene.draw(plane)
    _draw_matrix(matrix, [str(label) for label in scene.classes[order]])
    plot_roc(actual, {"model": scores}, ax=curve)
    reel = Reel(figure)
    maps = (surface.reshape(scene.grid.shape) > t for t in thresholds)
    reel.add_images(plane, maps, region_colors(scene.styles)[order])
    reel.add_texts(matrix, np.array(list(CELL_NAMES)) - (0, 0.17), matrices)
    reel.add_markers(curve, rates, fill=INK)
    readouts = [
        f"Predict {positive} when its probability is above {t:.2f}.\n"
        f"True positive rate: {true_rate:.2f}. False positive rate: {false_rate:.2f}."
        for t, (false_rate, true_rate) in zip(thresholds, rates, strict=True)
    ]
    return Explorer(
        reel,
        [slider("Threshold (%)", 50, 0, 100)],
        readouts,
        "The regions, the confusion matrix and the ROC curve at one threshold.",
    )
