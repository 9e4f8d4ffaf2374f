"""Who votes, as K and the query move."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from course_utils.explorers.player import Explorer, slider
from course_utils.explorers.reel import Reel, new_figure
from course_utils.explorers.scene import Scene
from course_utils.maths.grid import two_features
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.votes import poll, predict_codes
from course_utils.plots.palette import GRAY, INK

MAX_ROWS = 200
MAX_K = 12


def _readout(k: int, classes: np.ndarray, votes: np.ndarray, winner: int) -> str:
    tally = ", ".join(f"{c}: {n:.0f}" for c, n in zip(classes, votes, strict=True) if n)
    extra = " Points that tie for the last place all vote." if votes.sum() > k else ""
    tied = (votes == votes.max()).sum() > 1
    outcome = "A tie. The smaller sum of squared distances gives it to" if tied else "Prediction:"
    return f"K = {k}. Votes for {tally}.{extra}\n{outcome} {classes[winner]}."


def explore_voters(X: Any, y: Any, query: Any) -> Explorer:
    """Sliders for K and for the query's place, with a line from the query to each voter."""
    scene = Scene(X, y, MAX_ROWS)
    start = two_features([query])[0]
    everything = np.vstack([scene.features, start])
    # Both sliders take the same round steps, and pass through the starting point.
    ticks = MaxNLocator(20, steps=[1, 2, 5, 10]).tick_values(
        0, np.ptp(everything, axis=0).max() or 1
    )
    step = float(ticks[1] - ticks[0])
    across, up = (
        at + step * np.arange(np.floor((low - at) / step) - 1, np.ceil((high - at) / step) + 2)
        for at, low, high in zip(start, everything.min(axis=0), everything.max(axis=0), strict=True)
    )
    queries = np.array(list(product(across, up)))
    ks = np.arange(1, min(MAX_K, len(scene.features)) + 1)
    index = NeighborIndex(scene.features, scene.codes)
    votes = poll(index, queries, ks, lambda ballot: np.moveaxis(ballot.votes, 0, 2))
    winners = predict_codes(index, queries, ks, "nearest")
    distances = np.linalg.norm(queries[:, None] - scene.features, axis=2)
    nearest_first = np.argsort(distances, axis=1)
    frames = [
        (k, q, nearest_first[q, : int(votes[q, k - 1].sum())])
        for k, q in product(ks, range(len(queries)))
    ]

    figure = new_figure(6.4, 5.4)
    ax = figure.subplots()
    scene.draw(ax)
    ax.set(xlim=(across[0] - step, across[-1] + step), ylim=(up[0] - step, up[-1] + step))
    ax.set_aspect("equal")
    reel = Reel(figure)
    rings = ([(queries[q], distances[q, voters[-1]])] for _, q, voters in frames)
    reel.add_rings(ax, rings, stroke=GRAY, fill="#f2f2f2", width=1, behind=True)
    for code, style in enumerate(scene.styles):
        spokes = (
            [(queries[q], scene.features[row]) for row in voters if scene.codes[row] == code]
            for _, q, voters in frames
        )
        reel.add_lines(ax, spokes, stroke=style.color, behind=True)
    reel.add_markers(ax, (queries[q] for _, q, _ in frames), "X", 16, fill=INK)
    sliders = [
        slider("K", 1, 1, len(ks)),
        slider("Query across", start[0], across[0], across[-1], step),
        slider("Query up", start[1], up[0], up[-1], step),
    ]
    readouts = [
        _readout(int(k), scene.classes, votes[q, k - 1], winners[q, k - 1]) for k, q, _ in frames
    ]
    return Explorer(reel, sliders, readouts, "A query, drawn as an X, joined to its voters.")
