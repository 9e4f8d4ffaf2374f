"""One cut-off on a distance, and which rows a model would refuse to answer because of it."""

from typing import Any

import numpy as np

from course_utils.explorers.explorer import Explorer, Track
from course_utils.explorers.panel import Axis, Panel
from course_utils.plots.palette import BLUE, GRAY, ORANGE

N_BARS = 30
FEWEST_STEPS = 30
STYLES: dict[str, dict[str, Any]] = {
    "known rows": {"stroke": BLUE, "width": 2},
    "strangers": {"stroke": ORANGE, "width": 2, "dashed": True},
}


def _as_distances(values: Any, name: str) -> np.ndarray:
    distances = np.asarray(values)
    if distances.ndim != 1 or not distances.size or distances.dtype.kind not in "iuf":
        raise ValueError(
            f"{name} must be a list of numbers, with one distance for each row, and at least one "
            "row. If you have K distances for each row, pass distances.mean(axis=1)."
        )
    if not np.isfinite(distances).all():
        row = np.isfinite(distances).argmin()
        raise ValueError(f"{name} has {distances[row]} at row {row}. Drop that row.")
    return distances.astype(float)


def _round_cut_offs(low: float, high: float) -> tuple[np.ndarray, int]:
    """Round numbers from below `low` to above `high`, and their number of decimal places.

    For 0.253 and 0.847, these are 0.25, 0.26, ..., 0.85, and 2.
    """
    places = -int(np.floor(np.log10((high - low) / FEWEST_STEPS)))
    steps = np.arange(np.ceil(low * 10.0**places) - 1, np.floor(high * 10.0**places) + 2)
    return np.round(steps / 10.0**places, places), places


def _histogram_panel(groups: dict[str, np.ndarray], across: Axis, cut_offs: np.ndarray) -> Panel:
    edges = np.linspace(across.low, across.high, N_BARS + 1)
    counts = {name: np.histogram(distances, edges)[0] for name, distances in groups.items()}
    top = 1.1 * np.max(list(counts.values()))
    panel = Panel(across, Axis("rows", 0, top))
    shades = [[[(c, 0), (c, top), (across.high, top), (across.high, 0)]] for c in cut_offs]
    panel.add_lines(shades, "refused", fill=GRAY, opacity=0.25)
    for name, heights in counts.items():
        panel.add_curve(np.repeat(edges, 2), [0, *np.repeat(heights, 2), 0], name, **STYLES[name])
    panel.add_cursor(cut_offs)
    return panel


def explore_cut_off(known: Any, strangers: Any) -> Explorer:
    """A slider for the distance above which a model says "I don't know".

    Parameters
    ----------
    known : list of numbers
        For each row that the model should answer, its distance from the training rows.
    strangers : list of numbers
        The same distance, for each row that the model should refuse.

    Returns
    -------
    Explorer
        It appears when it is the last line of a cell. It starts at the median of all distances.

    Examples
    --------
    >>> explorer = explore_cut_off([0.2, 0.3, 0.4, 0.6], [0.5, 0.7])
    >>> explorer.slider.value = 0.55
    >>> print(explorer.readout)
    A cut-off of 0.55 refuses 25% of the known rows (1 of 4)
    and 50% of the strangers (1 of 2).
    """
    known, strangers = _as_distances(known, "known"), _as_distances(strangers, "strangers")
    groups = {"known rows": known, "strangers": strangers}
    both = np.concatenate([known, strangers])
    if np.isclose(both.min(), both.max(), rtol=1e-9, atol=0):
        raise ValueError(
            f"Every distance is {both[0]:g}, so no cut-off can separate the rows. "
            "Measure rows that the model was not fitted on."
        )
    cut_offs, places = _round_cut_offs(both.min(), both.max())
    across = Axis("distance", cut_offs[0], cut_offs[-1])

    curves = Panel(across._replace(name="cut-off"), Axis("rows refused (%)", -3, 103))
    reports = []
    for name, distances in groups.items():
        total = len(distances)
        refused = total - np.searchsorted(np.sort(distances), cut_offs, side="right")
        curves.add_curve(cut_offs, 100 * refused / total, name, **STYLES[name])
        reports.append([f"{n / total:.0%} of the {name} ({n:,} of {total:,})" for n in refused])
    curves.add_cursor(cut_offs)
    readouts = [
        f"A cut-off of {cut_off:.{max(places, 0)}f} refuses {first}\nand {second}."
        for cut_off, first, second in zip(cut_offs, *reports, strict=True)
    ]
    start = float(np.round(np.median(both), places))
    return Explorer(
        [_histogram_panel(groups, across, cut_offs), curves],
        [Track("Cut-off", start, float(across.low), float(across.high), 10.0**-places)],
        readouts,
        "Histograms of the distances of known rows and strangers, and the share of each refused.",
        "You can also drag the upright line.",
    )
