"""The labelled points that several explorers draw, checked and sized once."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from course_utils.maths.grid import Grid, two_features
from course_utils.maths.inputs import as_labels, encode_labels
from course_utils.plots.palette import class_styles
from course_utils.plots.parts import add_legend, name_axes, scatter_classes

MAX_CLASSES = 500


def refuse_large(n_rows: int, limit: int) -> None:
    if n_rows > limit:
        raise ValueError(
            f"This explorer takes up to {limit:,} rows, and there are {n_rows:,}. Take a sample "
            f"first: X, y = sklearn.utils.resample(X, y, n_samples={limit}, replace=False)"
        )


class Scene:
    def __init__(self, X: Any, y: Any, max_rows: int, num_ticks: int = 300) -> None:
        self._X = X
        self.features = two_features(X)
        refuse_large(len(self.features), max_rows)
        self.classes, self.codes = encode_labels(as_labels(y, len(self.features)))
        if len(self.classes) > MAX_CLASSES:
            raise ValueError(
                f"y has {len(self.classes):,} classes, and an explorer takes up to {MAX_CLASSES}. "
                "Check that y holds labels rather than ids, or keep the most common classes."
            )
        self.styles = class_styles(self.classes)
        self.grid = Grid.around(self.features, num_ticks)

    def draw(self, ax: Axes) -> list[Artist]:
        handles = scatter_classes(ax, self.features, self.codes, self.styles)
        longest = max(len(str(label)) for label in self.classes)
        columns = int(np.clip(48 // (longest + 6), 1, len(self.classes)))
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "frameon": False}
        add_legend(
            ax, handles, list(self.classes), ncols=columns, columnspacing=1, borderpad=0, **place
        )
        name_axes(ax, self._X)
        ax.set(xlim=self.grid.extent[:2], ylim=self.grid.extent[2:])
        return handles
