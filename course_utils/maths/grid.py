"""The grid of query points behind every map of two features."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from course_utils.maths.inputs import as_features, whole_number

MARGIN = 0.05
MAX_TICKS = 2000


def two_features(X: Any) -> np.ndarray:
    features = as_features(X)
    if features.shape[1] != 2:
        raise ValueError(
            f"A map needs exactly two features, but X has {features.shape[1]} columns. Pick two, "
            'as in X[:, :2] or X[["a", "b"]], and fit any model on those two.'
        )
    return features


@dataclass(frozen=True)
class Grid:
    across: np.ndarray
    up: np.ndarray

    @classmethod
    def around(cls, features: np.ndarray, num_ticks: int = 300) -> Self:
        num_ticks = whole_number(num_ticks, "num_ticks", 2, MAX_TICKS)
        low, high = features.min(axis=0), features.max(axis=0)
        span = np.where(high > low, high - low, np.where(low != 0, np.abs(low), 1))
        return cls(*np.linspace(low - MARGIN * span, high + MARGIN * span, num_ticks, axis=1))

    @property
    def points(self) -> np.ndarray:
        """Row by row, from the bottom left."""
        return np.column_stack([axis.ravel() for axis in np.meshgrid(self.across, self.up)])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.up), len(self.across)

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The outer edges of pixels centered on the grid's points."""
        dx, dy = (self.across[1] - self.across[0]) / 2, (self.up[1] - self.up[0]) / 2
        return self.across[0] - dx, self.across[-1] + dx, self.up[0] - dy, self.up[-1] + dy
