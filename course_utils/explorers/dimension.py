"""How distances bunch together as dimensions are added."""

import numpy as np

from course_utils.explorers.player import Explorer, slider
from course_utils.explorers.reel import Reel, new_figure
from course_utils.maths.dimension import N_PAIRS, scaled_pair_distances
from course_utils.maths.inputs import whole_number
from course_utils.plots.palette import BLUE, INK, ORANGE
from course_utils.plots.parts import log_axis

MAX_DIMENSION = 5000
EDGES = np.linspace(0, 1, 201)
LIMIT = np.sqrt(1 / 6)


def _histogram_outline(distances: np.ndarray) -> np.ndarray:
    counts = np.bincount((distances * (len(EDGES) - 1)).astype(int))
    first = np.flatnonzero(counts)[0]
    heights = np.repeat(counts[first:] / counts.max(), 2)
    return np.column_stack([np.repeat(EDGES[first : len(counts) + 1], 2), [0, *heights, 0]])


def explore_dimension(d_max: int = 1000) -> Explorer:
    """A slider for the dimension d, over a histogram of distance / sqrt(d) for random pairs."""
    d_max = whole_number(d_max, "d_max", highest=MAX_DIMENSION)
    rows = [(_histogram_outline(v), v.mean(), v.std()) for v in scaled_pair_distances(d_max)]
    ds = np.arange(1, d_max + 1)
    means, spreads = np.array([row[1:] for row in rows]).T

    figure = new_figure(height=3.9)
    histogram, chart = figure.subplots(1, 2, width_ratios=[5, 4])
    histogram.fill_between([], [], color=BLUE, label=f"{N_PAIRS:,} random pairs")
    histogram.axvline(LIMIT, color=ORANGE, linestyle="--", label="√(1/6)")
    histogram.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="distance / √d")
    histogram.set_ylabel("pairs, relative to the tallest bar")
    histogram.legend(loc="upper right")
    chart.plot(ds, means, color=INK, label="mean")
    low, high = means - spreads, means + spreads
    chart.fill_between(ds, low, high, color=BLUE, alpha=0.3, linewidth=0, label="mean ± spread")
    chart.set(ylim=(0, 1), ylabel="distance / √d")
    log_axis(chart, "dimension d", d_max)
    chart.legend(loc="upper right")

    reel = Reel(figure)
    reel.add_lines(histogram, [[row[0]] for row in rows], fill=BLUE, behind=True)
    reel.add_cursor(chart, ds)
    reel.add_markers(chart, np.column_stack([ds, means]), fill=INK)
    readouts = [
        f"d = {d}. Mean: {mean:.3f}. Spread (standard deviation): {spread:.3f}.\n"
        f"The spread is {spread / mean:.1%} of the mean."
        for d, mean, spread in zip(ds, means, spreads, strict=True)
    ]
    return Explorer(
        reel,
        [slider("Dimension", 1, 1, d_max)],
        readouts,
        "A histogram of distances between random points, beside its mean and spread.",
    )
