"""A k-d tree search, one step at a time."""

from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.patches import Patch

from course_utils.explorers.player import Explorer, slider
from course_utils.explorers.reel import Reel, new_figure
from course_utils.maths.grid import two_features
from course_utils.maths.kd_tree import Step, build_tree, trace_search
from course_utils.plots.palette import BLUE, GRAY, INK, ORANGE
from course_utils.plots.parts import BESIDE, box_outline

N_POINTS, LEAF_SIZE = 64, 4
SHADES = {"measure": ("#bfe0f5", "measured"), "skip": ("#dddddd", "skipped")}
EXPLANATIONS = {
    "enter": "This box could hold a nearer point, so look into its halves, the nearer one first.",
    "measure": "This box is not cut further, so measure the distance to each of its {n} points.",
    "skip": "This box lies wholly outside the circle, so skip all {n} of its points.",
}


def _boxes(steps: list[Step], action: str) -> list[np.ndarray]:
    return [box_outline(s.box.low, s.box.high) for s in steps if s.action == action]


def explore_kd_tree(query: Any = (0.3, 0.55)) -> Explorer:
    """A slider over the steps by which a k-d tree finds the nearest of 64 random points."""
    query = two_features([query])[0]
    if query.min() < 0 or query.max() > 1:
        raise ValueError("The query lies outside the picture. Give two numbers from 0 to 1.")
    points = np.random.default_rng(4).random((N_POINTS, 2))
    tree = build_tree(points, LEAF_SIZE)
    steps = trace_search(tree, points, query)

    figure = new_figure(7.6, 5)
    ax = figure.subplots()
    for leaf in tree.leaves():
        ax.plot(*box_outline(leaf.low, leaf.high).T, color=GRAY, linewidth=0.7)
    handles = [
        ax.scatter(points[:, 0], points[:, 1], s=16, color=INK, label="training point"),
        ax.scatter(query[0], query[1], marker="X", s=110, color=INK, label="query", zorder=3),
        Patch(fill=False, edgecolor=ORANGE, linewidth=2, label="this step's box"),
        *ax.plot([], [], color=BLUE, label="best distance so far"),
        *(Patch(color=color, label=name) for color, name in SHADES.values()),
    ]
    ax.legend(handles=handles, **BESIDE)
    ax.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), aspect="equal", xlabel="x1", ylabel="x2")
    reel = Reel(figure)
    for action, (color, _) in SHADES.items():
        so_far = (_boxes(steps[: i + 1], action) for i in range(len(steps)))
        reel.add_lines(ax, so_far, fill=color, behind=True)
    reel.add_lines(ax, (_boxes([s], s.action) for s in steps), stroke=ORANGE, width=3)
    rings = ([] if s.best_row is None else [(query, s.best_distance)] for s in steps)
    reel.add_rings(ax, rings, stroke=BLUE, width=2)
    best = (points[[] if s.best_row is None else [s.best_row]] for s in steps)
    reel.add_markers(ax, best, fill=BLUE)
    measured = accumulate(len(s.box.rows) * (s.action == "measure") for s in steps)
    readouts = [
        f"{EXPLANATIONS[step.action].format(n=len(step.box.rows))}\n"
        f"Distances measured so far: {count} of {N_POINTS}."
        for step, count in zip(steps, measured, strict=True)
    ]
    return Explorer(
        reel,
        [slider("Step", 1, 1, len(steps))],
        readouts,
        "The boxes of a k-d tree during a search.",
    )
