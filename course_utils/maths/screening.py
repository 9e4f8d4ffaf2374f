"""Search many features quickly: rule rows out with a dot product, then measure the rest.

Let a and b be a query and a row, less a common center, with squared lengths A and B. Let u be the
rounding error of one operation: 2**-24 with 32 bits. Rounding a and b, and summing the d products
of B and of ab in any order, moves their squared distance by less than (3d + 12)u(A + B). So with e
a little above (3d + 12)u, the score S = B(1 - e) - 2ab gives

    S + A(1 - e)  <=  squared distance  <=  S + A(1 + e) + 2eB.

A row is ruled out only if its lower bound is above the upper bounds of K other rows. What is spare
in e covers the rounding of the bounds themselves.

The bounds are tight for queries near the center, so the center is one of the queries. A query or a
row can be too far from it for 32 bits. A query with A above FAR is given up. A row with B above
16 FAR is at least 9 FAR from the other queries, so it gets the score FAR and no upper bound.
"""

from collections.abc import Iterator
from math import frexp
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.maths.blocks import row_blocks

FAR = 2.0**100  # a squared length that is safely within 32 bits
MOST_FEATURES = 100_000  # the bound needs du to be far below 1
ROWS_PER_TILE = 384  # a tile's scores stay in a processor's cache
MARGIN = 1 + 2**-20  # covers rounding a bound to 32 bits, and the tolerance within which rows tie
GIVEN_UP = -np.inf  # a limit that no score meets


class Candidates(NamedTuple):
    """Pairs of a query and a training row."""

    query: np.ndarray
    row: np.ndarray
    score: np.ndarray


def _center_and_scale(queries: np.ndarray) -> tuple[np.ndarray, float]:
    """A query with many others near it, and a power of two that brings their gaps near to 1."""
    sample = queries[:: len(queries) // 12 + 1]
    spreads = np.sort(cdist(sample, sample, "chebyshev"))[:, len(sample) // 3]
    exponent = max(frexp(spreads.min())[1], -1000)
    return sample[spreads.argmin()], 2.0**-exponent if abs(exponent) > 20 else 1


def _centered(
    rows: np.ndarray, center: np.ndarray, scale: float, limit: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows in 32 bits with a spare last column, their squared lengths, and which are too far.

    Training rows are converted anew for each search, since keeping them would take half as much
    memory again.
    """
    padded = np.empty((len(rows), rows.shape[1] + 1), np.float32)
    short = padded[:, :-1]
    with np.errstate(over="ignore"):
        if scale == 1:  # the usual case, which saves a pass
            np.subtract(rows, center, out=short, casting="same_kind")
        else:
            np.multiply(rows - center, scale, out=short, casting="same_kind")
        lengths = np.einsum("ij,ij->i", short, short)
    too_far = np.flatnonzero(lengths > limit)
    short[too_far], lengths[too_far] = 0, FAR
    return padded, lengths, too_far


def _candidates(queries: np.ndarray, points: np.ndarray, k: int, most: int) -> Candidates:
    """They hold every row as near as a query's k-th, unless the query has been given up."""
    n_queries, n_features = queries.shape
    error = (3.1 * n_features + 32) / 2**24
    underflow = n_features / 2**115
    center, scale = _center_and_scale(queries)
    left, lengths, too_far = _centered(queries, center, scale, FAR)
    left[:, :-1] *= -2
    left[:, -1] = 1
    query_high, query_low = np.outer([1 + error, 1 - error], lengths)
    row_slack = np.empty(len(points), np.float32)
    limits = np.full(n_queries, np.inf, np.float32)
    limits[too_far] = GIVEN_UP

    def lower_limits(kth_upper_bounds: np.ndarray) -> None:
        reach = kth_upper_bounds.astype(float) * MARGIN + underflow
        np.minimum(limits, reach - query_low, out=limits, casting="same_kind")

    def tightened(parts: list[Candidates]) -> Candidates:
        found = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
        bounds = found.score + query_high[found.query] + row_slack[found.row]
        lower_limits(_kth_smallest(found.query, bounds, k, n_queries))
        kept = found.score <= limits[found.query]
        limits[np.bincount(found.query[kept], minlength=n_queries) > most] = GIVEN_UP
        kept = np.flatnonzero(found.score <= limits[found.query])
        return Candidates(*(column[kept] for column in found))

    # Each tile is spread over the table, so that a sorted table also gives good limits early.
    n_tiles = max(1, len(points) // max(ROWS_PER_TILE, 2 * k))
    parts: list[Candidates] = []
    waiting = 0
    for tile in range(n_tiles):
        right, lengths, too_far = _centered(points[tile::n_tiles], center, scale, 16 * FAR)
        right[:, -1] = lengths * (1 - error)
        lengths[too_far] = np.inf
        row_slack[tile::n_tiles] = 2 * error * lengths
        scores = left @ right.T
        if tile == 0:
            lower_limits(_kth_of_each_row(scores + row_slack[::n_tiles], k) + query_high)
            # No limit can rule out a row whose lower bound is zero. With many, try another center.
            blurred = scores < -(query_low - underflow).astype(np.float32)[:, None]
            limits[np.count_nonzero(blurred, axis=1) > k + len(right) // 20] = GIVEN_UP
        places = np.flatnonzero(scores <= limits[:, None])
        query, column = np.divmod(places.astype(np.int32), len(right))
        parts.append(Candidates(query, tile + n_tiles * column, scores.take(places)))
        waiting += len(places)
        del right, scores  # or two tiles would be held at once
        if waiting > max(3 * k * n_queries, len(parts[0].row)):
            parts, waiting = [tightened(parts)], 0
        if limits.max() == GIVEN_UP:
            break
    return tightened(parts)


def screened_order(
    queries: np.ndarray, points: np.ndarray, k: int, most: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Groups of queries that have at most `most` candidates, and those rows' distances and numbers.

    Both are indexed [query, neighbor], nearest first, and padded with infinite distances.
    """
    query, row, _ = _candidates(queries, points, k, most)
    by_query = query.argsort(kind="stable")
    query, row = query[by_query], row[by_query]
    squares = np.empty(len(row))
    with np.errstate(over="ignore"):
        for block in row_blocks(len(row), 8 * queries.shape[1]):
            gaps = points.take(row[block], axis=0)
            gaps -= queries.take(query[block], axis=0)
            np.einsum("ij,ij->i", gaps, gaps, out=squares[block])
    counts = np.bincount(query, minlength=len(queries))
    # A few queries with many ties go apart, or all the rest would be padded to their width.
    is_usual = counts <= 2 * len(row) // len(queries) + 32
    for chosen in (is_usual, ~is_usual):
        if len(answered := np.flatnonzero(chosen & (counts > 0))):
            filled = np.arange(counts[answered].max()) < counts[answered, None]
            distances, ids = np.full(filled.shape, np.inf), np.zeros(filled.shape, np.int32)
            distances[filled], ids[filled] = np.sqrt(squares[chosen[query]]), row[chosen[query]]
            order = distances.argsort() + filled.shape[1] * np.arange(len(answered))[:, None]
            yield answered, distances.take(order), ids.take(order)


def _kth_of_each_row(values: np.ndarray, k: int) -> np.ndarray:
    values.partition(k - 1)
    return values[:, k - 1]


def _kth_smallest(groups: np.ndarray, values: np.ndarray, k: int, n_groups: int) -> np.ndarray:
    """For each group, in 32 bits. A group that has fewer than k values gets infinity."""
    # Positive floats sort as their bits do. One plain sort, with the group in the high bits, is
    # many times quicker than lexsort.
    keys = np.sort(groups.astype(np.int64) << 32 | abs(values).astype(np.float32).view(np.int32))
    counts = np.bincount(groups, minlength=n_groups)
    kth = np.full(n_groups, np.inf, np.float32)
    places = (counts.cumsum() - counts + k - 1)[counts >= k]
    kth[counts >= k] = keys[places].astype(np.int32).view(np.float32)
    return kth
