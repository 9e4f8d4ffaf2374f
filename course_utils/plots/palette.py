"""One color and one marker for each class, the same in every figure."""

from collections.abc import Iterable
from colorsys import hsv_to_rgb
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import CSS4_COLORS, LinearSegmentedColormap, to_hex, to_rgb

BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#e68200", "#009e73", "#8e44ad"
INK, GRAY = "#222222", "#8a8a8a"
COLORS = [BLUE, ORANGE, GREEN, PURPLE, "#d62728", "#e3cf00"]
COLORS += ["#56c4e9", "#7a4a21", "#f07fc0", "#555555", "#8bd12b", "#1a1a80"]
MARKERS = ["o", "^", "s", "D", "v", "P", "<", "p", ">", "h", "*"]
LINE_STYLES = ["-", "--", "-."]
REGION_OPACITY = 0.25
PROBABILITY_COLORS = LinearSegmentedColormap.from_list("probability", [BLUE, "#f7f7f7", ORANGE])


class ClassStyle(NamedTuple):
    color: str
    marker: str


def class_styles(classes: Iterable[Any]) -> list[ClassStyle]:
    """A class that is named after a color, such as "red", is drawn in that color."""
    colors: list[str | None] = []
    for label in classes:
        named = CSS4_COLORS.get(str(label).lower())
        colors.append(to_hex(named) if named and to_hex(named) not in colors else None)
    taken = [np.array(to_rgb(color)) for color in colors if color]
    golden_ratio = (5**0.5 - 1) / 2
    extra = [
        to_hex(hsv_to_rgb(i * golden_ratio % 1, 0.9 - 0.2 * (i % 3), 0.85))
        for i in range(len(colors))
    ]
    distinct = [c for c in COLORS if all(np.linalg.norm(to_rgb(c) - t) > 0.55 for t in taken)]
    spare = iter(distinct + extra)
    return [
        ClassStyle(color or next(spare), MARKERS[i % len(MARKERS)])
        for i, color in enumerate(colors)
    ]


def styles_around(classes: np.ndarray, positive: Any) -> list[ClassStyle]:
    """Styles in which the positive class has the color at the top of the probability scale."""
    others = class_styles(range(len(classes) + 1))
    top = others.pop(1)
    return [top if label == positive else others.pop(0) for label in classes]


def region_colors(styles: list[ClassStyle]) -> np.ndarray:
    """Each class's color as it looks behind the points: 8-bit red, green, blue and opacity."""
    rgba = np.array([(*to_rgb(style.color), REGION_OPACITY) for style in styles])
    return np.round(255 * rgba).astype(np.uint8)
