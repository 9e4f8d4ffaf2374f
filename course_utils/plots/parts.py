"""Pieces that figures share. Users' labels and column names are always drawn as plain text."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from course_utils.maths.inputs import column_names
from course_utils.plots.palette import INK, ClassStyle

BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0}
MAX_LEGEND_ENTRIES = 40


def new_axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    return ax if ax is not None else plt.subplots(figsize=size, layout="constrained")[1]


def name_axes(ax: Axes, X: Any, model: Any = None) -> None:
    across, up = column_names(X) or getattr(model, "feature_names_in_", ["x1", "x2"])
    ax.set_xlabel(across, parse_math=False)
    ax.set_ylabel(up, parse_math=False)


def add_legend(ax: Axes, handles: Sequence[Artist], labels: Sequence[Any], **place: Any) -> None:
    shown = min(len(labels), MAX_LEGEND_ENTRIES)
    title = f"first {shown} of {len(labels)}" if shown < len(labels) else None
    options: dict[str, Any] = {
        "ncols": 1 + (shown - 1) // 14,
        "handletextpad": 0.4,
        "title": title,
    } | place
    legend = ax.legend(handles[:shown], [str(label) for label in labels[:shown]], **options)
    for text in legend.get_texts():
        text.set_parse_math(False)
    for handle in legend.legend_handles:
        if handle is not None and hasattr(handle, "set_sizes"):
            handle.set_sizes([45])


def scatter_classes(
    ax: Axes, features: np.ndarray, codes: np.ndarray, styles: list[ClassStyle]
) -> list[Artist]:
    size = float(np.clip(450 / np.sqrt(len(features)), 4, 70))
    return [
        ax.scatter(
            features[codes == code, 0],
            features[codes == code, 1],
            s=size,
            color=style.color,
            marker=style.marker,
            edgecolors=INK,
            linewidths=0.35,
            zorder=3,
        )
        for code, style in enumerate(styles)
    ]


def box_outline(low: Any, high: Any) -> np.ndarray:
    (left, bottom), (right, top) = low, high
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def log_axis(ax: Axes, name: str, highest: int) -> None:
    """A horizontal axis from 1 upward, with room for the small values, where most happens."""
    ticks = [t for power in range(5) for t in (10**power, 3 * 10**power) if t <= highest]
    ax.set(xscale="log", xlim=(0.85, highest * 1.18), xlabel=f"{name} (log scale)")
    ax.set_xticks(ticks, [str(tick) for tick in ticks])
    ax.minorticks_off()
