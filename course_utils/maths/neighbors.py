"""Find who votes: every training row as near as the K-th nearest."""

from collections.abc import Generator, Iterator
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from course_utils.maths.blocks import row_blocks
from course_utils.maths.ordering import (
    TOLERANCE,
    exact_order,
    order_at_any_scale,
    quick_order,
    safe_range,
)
from course_utils.maths.repeats import distinct_rows
from course_utils.maths.running import carry_down, pick_rows
from course_utils.maths.screening import MOST_FEATURES, screened_order

MAX_ROWS = 2_000_000  # keeps the bits that exact_order borrows below TOLERANCE
MAX_QUICK_ROWS = 2048  # with more, quick_order leaves too many queries in doubt
ROWS_SCANNED_PER_TREE_NEIGHBOR = 25
ROWS_SCANNED_PER_SCREENED_NEIGHBOR = 8
FEWEST_NUMBERS_TO_SCREEN = 4000
FEWEST_QUERIES_TO_SCREEN = 3  # for fewer, converting the table costs more than it saves
FEWEST_ROWS_FOR_A_TREE = 1000
NUMBERS_PER_SPARE_NEIGHBOR = 4000
# With few features a tree always pays. With many it seldom does, so only a long search looks.
FEW_FEATURES, MANY_FEATURES, MANY_QUERIES = 4, 16, 200


class Neighbors(NamedTuple):
    """Indexed [neighbor, query], nearest first. A neighbor votes for every K above its rank."""

    queries: np.ndarray
    distances: np.ndarray | None  # may be None unless they were asked for
    codes: np.ndarray
    copies: np.ndarray | None  # None where no training row is repeated
    ranks: np.ndarray  # how many training rows are clearly nearer; one column if all are alike


class NeighborIndex:
    """Training rows, with repeats of the same row and class merged into a count.

    It may keep `features` itself, which must then stay as it is.
    """

    def __init__(self, features: np.ndarray, codes: np.ndarray, p: float = 2) -> None:
        if len(features) > MAX_ROWS:
            raise ValueError(
                f"X has {len(features):,} rows, and the limit is {MAX_ROWS:,}. Take a sample."
            )
        self.p = p
        self.n_classes = int(codes.max()) + 1
        self._points = np.ascontiguousarray(features, dtype=float)
        first, copies = distinct_rows(self._points, codes)
        self._copies = None
        # Merging takes a copy of the table, which a handful of repeats would not repay.
        if len(first) < 0.9 * len(codes) or copies.max() > 50:
            self._points, codes, self._copies = self._points[first], codes[first], copies
        self._codes = codes.astype(np.min_scalar_type(self.n_classes))
        self._is_wide = self._may_need_tree = features.shape[1] > MANY_FEATURES
        self._tree = None if self._is_wide else _useful_tree(self._points, p)

    def prepare(self, n_queries: int, k: int) -> int:
        """Get ready for a search, and say how many numbers it holds for each query."""
        if self._may_need_tree and n_queries >= MANY_QUERIES:
            self._tree, self._may_need_tree = _useful_tree(self._points, self.p), False
        if self._screens(k):
            return _most_candidates(k)
        return k + 1 if self._tree_pays(k + 1) else len(self._points)

    def _screens(self, k: int) -> bool:
        n_points, n_features = self._points.shape
        return (
            self.p == 2
            and FEW_FEATURES < n_features <= MOST_FEATURES
            and k * ROWS_SCANNED_PER_SCREENED_NEIGHBOR < n_points
            and self._points.size > FEWEST_NUMBERS_TO_SCREEN
            and not self._tree_pays(k + 1)
        )

    def search(
        self, queries: np.ndarray, k: int, with_distances: bool = False
    ) -> Iterator[Neighbors]:
        """Yield the voters for K up to k. A query that comes again was in doubt the first time."""
        n_points, k = len(self._points), int(k)
        width = min(k + 1, n_points)
        pending = np.arange(len(queries))
        if self._screens(k) and len(queries) >= FEWEST_QUERIES_TO_SCREEN:
            pending = yield from self._screened(queries, k)
            width = n_points
        elif not with_distances and self._quick_order_pays(queries, width):
            ids, in_doubt = quick_order(queries, self._points, self.p, width)
            yield self._neighbors(pending, None, ids, np.arange(width)[:, None])
            pending = in_doubt
        elif self._is_wide and not self._tree_pays(width):
            # Room for ties costs far less than measuring many features a second time.
            width = min(width + self._points.size // NUMBERS_PER_SPARE_NEIGHBOR, n_points)
        out_of_range = np.zeros(len(queries), bool)
        while len(pending):
            cut_short = []
            for block in row_blocks(len(pending), width if self._tree_pays(width) else n_points):
                group = pending[block]
                distances, ids = self._nearest(queries[group], width)
                yield (found := self._ranked(group, distances, ids))
                out_of_range[group] = self._out_of_range(queries, group, k, distances, ids)
                tie_at_edge = (found.ranks[-1] < k) & (width < n_points)
                cut_short.append(group[tie_at_edge & ~out_of_range[group]])
            pending = np.concatenate(cut_short)
            width = min(4 * width, n_points)
            if self._is_wide and not self._tree_pays(width):
                width = n_points
        pending = np.flatnonzero(out_of_range)
        for block in row_blocks(len(pending), self._points.size):
            group = pending[block]
            yield self._ranked(group, *order_at_any_scale(queries[group], self._points, self.p, k))

    def _screened(self, queries: np.ndarray, k: int) -> Generator[Neighbors, None, np.ndarray]:
        """Yield the voters that the screen finds, and return the queries that it cannot settle."""
        pending, most = np.arange(len(queries)), _most_candidates(k)
        # Later tries allow for many ties. Each has a new center, for groups that lie far apart.
        for allowed in chain([most], repeat(8 * most)):
            is_left = np.ones(len(pending), bool)
            for block in row_blocks(len(pending), allowed):
                group = pending[block]
                asked = queries if len(group) == len(queries) else queries[group]
                for answered, distances, ids in screened_order(asked, self._points, k, allowed):
                    yield self._ranked(group[answered], distances, ids)
                    in_doubt = self._out_of_range(asked, answered, k, distances, ids)
                    is_left[block][answered] = in_doubt
            pending = pending[is_left]
            if len(pending) < FEWEST_QUERIES_TO_SCREEN or (allowed > most and is_left.mean() > 0.9):
                break
        return pending

    def _out_of_range(
        self, queries: np.ndarray, lines: np.ndarray, k: int, distances: np.ndarray, ids: np.ndarray
    ) -> np.ndarray:
        """For each of these queries, whether a voter's distance may have overflowed or vanished."""
        lowest, highest = safe_range(self.p)
        in_doubt = distances[:, :k][:, -1] > highest
        if distances[:, 0].min() < lowest:  # that can be trusted only between equal rows
            line, place = np.divmod(np.flatnonzero(distances < lowest), ids.shape[1])
            differs = queries[lines[line]] != self._points[ids[line, place]]
            in_doubt[line[np.flatnonzero(differs) // queries.shape[1]]] = True
        return in_doubt

    def _ranked(self, queries: np.ndarray, distances: np.ndarray, ids: np.ndarray) -> Neighbors:
        ranks = _ranks(distances).T.astype(np.int32, order="C")
        return self._neighbors(queries, distances.T, ids.T.astype(np.int32, order="C"), ranks)

    def _tree_pays(self, width: int) -> bool:
        return self._tree is not None and (
            width * ROWS_SCANNED_PER_TREE_NEIGHBOR < len(self._points)
        )

    def _quick_order_pays(self, queries: np.ndarray, width: int) -> bool:
        # With many features, measuring costs more than sorting, and must not be done twice.
        if self._is_wide or self._tree_pays(width) or len(self._points) > MAX_QUICK_ROWS:
            return False
        sample = queries[:: len(queries) // 8 + 1]  # rounded data can leave every query in doubt
        if len(sample) == len(queries):
            return False
        return 2 * len(quick_order(sample, self._points, self.p, width)[1]) < len(sample)

    def _nearest(self, queries: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        if self._tree is None or not self._tree_pays(width):
            return exact_order(queries, self._points, self.p, width)
        distances, ids = self._tree.query(queries, width, p=self.p)
        ids[ids == len(self._points)] = 0  # the tree's mark for a distance that overflowed
        return distances, ids

    def _neighbors(
        self, queries: np.ndarray, distances: np.ndarray | None, ids: np.ndarray, ranks: np.ndarray
    ) -> Neighbors:
        copies = None
        if self._copies is not None:
            copies = self._copies.take(ids)
            before = carry_down(np.add, copies.copy()) - copies
            ranks = pick_rows(before, ranks)
        return Neighbors(queries, distances, self._codes.take(ids), copies, ranks)


def _useful_tree(points: np.ndarray, p: float) -> KDTree | None:
    """A tree, if it can skip most rows: those that one feature alone shows to be too far away.

    That is so where the rows fill few dimensions, or a few columns, such as times, dwarf the rest.
    """
    n_points, n_features = points.shape
    if n_features > FEW_FEATURES:
        if n_points < FEWEST_ROWS_FOR_A_TREE:
            return None
        sample = np.ascontiguousarray(points[::16])
        queries = sample[:: len(sample) // 8]
        reach = exact_order(queries, sample, p, 3)[0][:, -1:]
        with np.errstate(over="ignore"):
            # These factors come from timing both ways. At p = 2, the tree must beat the screen.
            reach *= 1.5 if p == 2 else 0.65 if p < 2 else 1.2
            widest = np.ptp(sample, axis=0).argsort()[-6:]  # a tree seldom splits the others
        gaps = cdist(queries[:, widest], sample[:, widest], "chebyshev")
        if np.median((gaps <= reach).mean(axis=1)) > 0.2:
            return None
    return KDTree(points, leafsize=10 if n_features <= MANY_FEATURES else 64)


def _most_candidates(k: int) -> int:
    return max(400, 4 * int(k))


def _ranks(distances: np.ndarray) -> np.ndarray:
    """For each of a row's rising distances, how many are clearly smaller.

    The distances 1, 2, 2, 2, 5 have the ranks 0, 1, 1, 1, 4, so K = 2 calls on four voters.
    If nothing ties, one row of ranks serves for all.
    """
    with np.errstate(over="ignore"):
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
    return ranks
