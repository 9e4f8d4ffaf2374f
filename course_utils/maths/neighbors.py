"""Find who votes: every training row as near as the K-th nearest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from course_utils.maths.blocks import row_blocks

TOLERANCE = 1e-9  # distances this close, relative to their size, are equal
MAX_ROWS = 2_000_000  # keeps the bits that _scan borrows below TOLERANCE
MAX_TREE_FEATURES = 10
ROWS_SCANNED_PER_TREE_NEIGHBOR = 25


class Neighbors(NamedTuple):
    """A row for each query, nearest first. A neighbor votes for every K above its rank."""

    queries: np.ndarray
    distances: np.ndarray
    codes: np.ndarray
    copies: np.ndarray | None  # None where no training row is repeated
    ranks: np.ndarray  # how many training rows are clearly nearer; one row if all are alike


class NeighborIndex:
    """Training rows, with repeats of the same row and class merged into a count."""

    def __init__(self, features: np.ndarray, codes: np.ndarray, p: float = 2) -> None:
        if len(features) > MAX_ROWS:
            raise ValueError(
                f"X has {len(features):,} rows, and the limit is {MAX_ROWS:,}. Take a sample."
            )
        self.p = p
        self.n_classes = int(codes.max()) + 1
        # A power of two rescales without rounding, and keeps powers of the gaps finite.
        self._exponent = -int(np.frexp(np.ptp(features, axis=0).max())[1])
        rows = np.ascontiguousarray(np.column_stack([features, codes]))
        as_bytes = rows.view(np.dtype((np.void, rows.strides[0]))).ravel()
        _, first, copies = np.unique(as_bytes, return_index=True, return_counts=True)
        self._points = np.ldexp(features[first], self._exponent)
        self._codes = codes[first]
        self._copies = copies if len(first) < len(rows) else None
        self._tree = KDTree(self._points) if features.shape[1] <= MAX_TREE_FEATURES else None

    def numbers_per_query(self, k: int) -> int:
        return k + 1 if self._tree_pays(k + 1) else len(self._points)

    def search(self, queries: np.ndarray, k: int) -> Iterator[Neighbors]:
        """Yield the voters for K up to k: for all queries, then again for those cut short."""
        queries = np.ldexp(queries, self._exponent)
        width = k + 1
        groups = [np.arange(len(queries))]
        while groups:
            cut_short = []
            for group in groups:
                found = self._nearest(queries[group], group, min(width, len(self._points)))
                yield found
                tie_at_edge = (found.ranks[:, -1] < k) & (width < len(self._points))
                cut_short.append(group[np.broadcast_to(tie_at_edge, len(group))])
            pending = np.concatenate(cut_short)
            width *= 4
            blocks = row_blocks(len(pending), self.numbers_per_query(width - 1))
            groups = [pending[block] for block in blocks]

    def _tree_pays(self, width: int) -> bool:
        return self._tree is not None and (
            width * ROWS_SCANNED_PER_TREE_NEIGHBOR < len(self._points)
        )

    def _nearest(self, queries: np.ndarray, positions: np.ndarray, width: int) -> Neighbors:
        if self._tree is not None and self._tree_pays(width):
            distances, ids = self._tree.query(queries, width, p=self.p)
        else:
            distances, ids = self._scan(queries, width)
        if not np.isfinite(distances[:, -1]).all():
            raise ValueError("A query is too far from the training rows. Check its units.")
        copies = None if self._copies is None else self._copies.take(ids)
        ranks = _ranks(distances, copies)
        return Neighbors(positions, distances, self._codes.take(ids), copies, ranks)

    def _scan(self, queries: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        # cdist subtracts before it squares, which keeps the answer at large offsets.
        if self.p == 2:
            gaps = cdist(queries, self._points, "sqeuclidean")
        else:
            gaps = cdist(queries, self._points, "minkowski", p=self.p)
        # Positive floats sort as their bits do. Writing each row's number into the last bits
        # lets a plain sort stand in for argsort, which is three times slower.
        n_points = len(self._points)
        id_bits = (1 << n_points.bit_length()) - 1
        keys = gaps.view(np.int64) & ~id_bits
        keys |= np.arange(n_points)
        if 2 * width < n_points:
            keys.partition(width - 1)
            keys = keys[:, :width]
        keys.sort()
        ids = keys[:, :width] & id_bits
        nearest = gaps.take(ids + n_points * np.arange(len(queries))[:, None])
        return (np.sqrt(nearest, out=nearest) if self.p == 2 else nearest), ids


def _ranks(distances: np.ndarray, copies: np.ndarray | None) -> np.ndarray:
    reach = distances * (1 + TOLERANCE)
    tied = distances[:, 1:] <= reach[:, :-1]
    ranks = np.arange(distances.shape[1])[None, :]
    rows = np.flatnonzero(tied.any(axis=1))
    if len(rows):
        run_start = np.zeros((len(rows), distances.shape[1]), dtype=np.intp)
        run_start[:, 1:] = np.maximum.accumulate(~tied[rows] * ranks[:, 1:], axis=1)
        ranks = np.repeat(ranks, len(distances), axis=0)
        ranks[rows] = run_start
        # "Equal" does not chain: a run of tiny steps can end beyond the reach of its start.
        drifted = distances[rows] > np.take_along_axis(reach[rows], run_start, axis=1)
        for row in rows[drifted.any(axis=1)]:
            ranks[row] = np.searchsorted(reach[row], distances[row])
    if copies is None:
        return ranks
    rows_before = np.cumsum(copies, axis=1) - copies
    return np.take_along_axis(rows_before, ranks, axis=1) if len(rows) else rows_before
