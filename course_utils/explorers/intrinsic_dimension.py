"""How many training rows KNN needs as the data fill more dimensions."""

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.explorers.explorer import Explorer, Track
from course_utils.explorers.panel import INK, Axis, Panel
from course_utils.maths.blocks import progress_bar
from course_utils.maths.inputs import whole_number
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.votes import predict_codes
from course_utils.plots.palette import BLUE, GRAY, ORANGE

MAX_DIMENSION = 20
ROW_STEP, MAX_ROWS = 200, 2000
ROW_COUNTS = range(ROW_STEP, MAX_ROWS + 1, ROW_STEP)
N_TEST, N_SHOWN, K = 500, 100, 5


def _sphere(d: int) -> tuple[np.ndarray, np.ndarray]:
    """Uniform points, and their distances from the center. Half of the distances are below 1."""
    points = np.random.default_rng(d).uniform(-1, 1, (N_TEST + MAX_ROWS, d))
    radii = np.linalg.norm(points, axis=1)
    return points, radii / np.median(radii)


def _neighbors_panel(places: list[np.ndarray], are_right: list[np.ndarray]) -> Panel:
    ticks = [(0, "0"), (0.5, "inside"), (1, "1"), (1.5, "outside"), (2, "2")]
    panel = Panel(
        Axis("a test point", 0, 2.1, labels=ticks),
        Axis(f"its {K} neighbors (median)", 0, 2.1, labels=ticks),
        title="distance from the center",
        equal=True,
    )
    panel.add_lines([[[(1, 0), (1, 2.1)], [(0, 1), (2.1, 1)]]], stroke=GRAY, width=1)
    frames = list(zip(places, are_right, strict=True))
    panel.add_markers([at[right] for at, right in frames], "right", fill=BLUE, size=7)
    panel.add_markers([at[~right] for at, right in frames], "wrong", fill=ORANGE, marker="^")
    return panel


def _accuracy_panel(accuracies: np.ndarray) -> Panel:
    """`accuracies` has a row for each dimension, and a column for each number of training rows."""
    panel = Panel(
        Axis("training rows", 0, MAX_ROWS + ROW_STEP), Axis("test accuracy", 0.4, 1.02), width=1.25
    )
    curves = [np.column_stack([ROW_COUNTS, row]) for row in accuracies]
    panel.add_lines([curves], "other dimensions", stroke=GRAY, width=1, opacity=0.35)
    chosen = [[curve] for curve in curves for _ in ROW_COUNTS]
    panel.add_lines(chosen, "this dimension", stroke=BLUE, width=3)
    panel.add_curve([0, MAX_ROWS + ROW_STEP], [0.5, 0.5], "guessing", stroke=INK, dashed=True)
    panel.add_markers(np.concatenate(curves), fill=INK)
    return panel


def explore_intrinsic_dimension(d_max: int = 20) -> Explorer:
    """Sliders for the dimension that the data fill and for the training rows, over KNN's accuracy.

    The points are uniform in a cube. The label says whether a point is inside a sphere that holds
    half of them.

    Parameters
    ----------
    d_max : int
        The largest dimension on the slider, from 2 to 20.

    Returns
    -------
    Explorer
        It appears when it is the last line of a cell.

    Examples
    --------
    >>> explorer = explore_intrinsic_dimension(2)
    """
    d_max = whole_number(d_max, "d_max", lowest=2, highest=MAX_DIMENSION)
    places, are_right, readouts = [], [], []
    with progress_bar(d_max) as bar:
        for d in range(1, d_max + 1):
            points, radii = _sphere(d)
            inside = (radii < 1).astype(int)
            gaps = cdist(points[:N_SHOWN], points[N_TEST:])
            for n_rows in ROW_COUNTS:
                train = slice(N_TEST, N_TEST + n_rows)
                index = NeighborIndex(points[train], inside[train])
                predictions = predict_codes(index, points[:N_TEST], np.array([K]))[:, 0]
                right = predictions == inside[:N_TEST]
                neighbors = gaps[:, :n_rows].argpartition(K)[:, :K]
                # The median is below 1 exactly when most of the neighbors are inside.
                medians = np.median(radii[train][neighbors], axis=1)
                places.append(np.column_stack([radii[:N_SHOWN], medians]))
                are_right.append(right)
                readouts.append(
                    f"Intrinsic dimension {d}, with {n_rows:,} training rows.\n"
                    f"With K = {K}, KNN is right on {right.mean():.0%} of {N_TEST} test points."
                )
            bar.update()

    return Explorer(
        [
            _neighbors_panel(places, [right[:N_SHOWN] for right in are_right]),
            _accuracy_panel(np.mean(are_right, axis=1).reshape(d_max, -1)),
        ],
        [
            Track("Intrinsic dimension", 2, 1, d_max),
            Track("Training rows", 1000, ROW_STEP, MAX_ROWS, ROW_STEP),
        ],
        readouts,
        "Test points against their neighbors, beside the accuracy for each number of rows.",
    )
