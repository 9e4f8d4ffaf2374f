"""KNN's map of points that are being edited. After an edit, only the cells near it vote again."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.maths.grid import Grid
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.votes import predict_codes

TILE, TILES = 10, 13  # cells along each side of a tile, and tiles along each side of the map
CELLS = TILE * TILES


class _Map(NamedTuple):
    rows: Counter[tuple[float, ...]]  # how many points there are with each x1, x2 and class
    k: int
    p: float
    winners: np.ndarray


def _centers(bounds: np.ndarray, count: int) -> np.ndarray:
    """The middles of count × count equal boxes, row by row from the bottom left."""
    low, high = bounds.T
    return Grid(*(low + (np.arange(count)[:, None] + 0.5) / count * (high - low)).T).points


class Regions:
    def __init__(self, bounds: np.ndarray) -> None:
        """`bounds` has a row for each axis, with its lowest and its highest value."""
        self.cells, self._tiles = _centers(bounds, CELLS), _centers(bounds, TILES)
        self._tile_size = np.ptp(bounds, axis=1) / TILES
        self._last = _Map(Counter(), 0, 0, np.zeros(len(self.cells), np.uint8))

    def update(self, index: NeighborIndex, X: np.ndarray, codes: np.ndarray, k: int) -> np.ndarray:
        """The winning class in each cell. `index` must have been made from X and codes."""
        last, rows = self._last, Counter(zip(*X.T.tolist(), codes.tolist(), strict=True))
        kept = list((rows & last.rows).elements())
        edited = list((rows - last.rows) + (last.rows - rows))
        if (k, index.p) != (last.k, last.p) or len(kept) < k:
            stale = np.arange(len(self.cells))
        else:
            stale = self._cells_near(np.reshape(edited, (-1, 3)), np.array(kept), k, index.p)
        winners = last.winners.copy()  # an interrupt must not leave half of a map
        if len(stale):
            winners[stale] = predict_codes(index, self.cells[stale], np.array([k]))[:, 0]
        self._last = _Map(rows, k, index.p, winners)
        return winners

    def _cells_near(self, edited: np.ndarray, kept: np.ndarray, k: int, p: float) -> np.ndarray:
        """The cells in which an edited point may have voted before the edit, or may vote now.

        Say that K kept points are within d of a tile's center, and its cells are within r. Then
        each cell has K points within d + r. A point that is over d + 2r from the center is over
        d + r from each cell, so it votes in none.
        """
        unit = self._tile_size.max()  # in this unit, powers of distances do not overflow

        def distances_to(points: np.ndarray) -> np.ndarray:
            return cdist(self._tiles / unit, points[:, :2] / unit, "minkowski", p=p)

        d = np.partition(distances_to(kept), k - 1)[:, k - 1]
        two_r = np.linalg.norm(self._tile_size / unit, p)
        reach = 1.001 * (d + two_r)  # nearly equal distances count as equal
        is_near = (distances_to(edited) <= reach[:, None]).any(axis=1).reshape(TILES, TILES)
        return np.flatnonzero(is_near.repeat(TILE, axis=0).repeat(TILE, axis=1))
