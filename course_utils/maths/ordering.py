"""Put training rows in order of distance from each query: quickly, exactly, or at any scale."""

from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.maths.blocks import NUMBERS_PER_BLOCK, in_threads, row_blocks

TOLERANCE = 1e-9  # distances this close, relative to their size, are equal
MAX_DISTANCE = 1e305  # the root of the summed squares of two million such distances is finite


def safe_range(p: float) -> tuple[float, float]:
    """The gaps whose p-th powers can be added up without vanishing or overflowing."""
    highest = 2.0 ** (960 / (p if np.isfinite(p) else 1))
    return 1 / highest, highest


def _gaps(queries: np.ndarray, points: np.ndarray, p: float) -> np.ndarray:
    """Distances, left squared if p is 2. cdist subtracts first, so large offsets do no harm."""
    measure = partial(cdist, metric="minkowski", p=p)
    if p == 2:
        measure = partial(cdist, metric="sqeuclidean")
    if len(queries) * points.size < 10 * NUMBERS_PER_BLOCK:  # too little to repay threads
        return measure(queries, points)
    # cdist reads every row for each query, so give it as many rows as stay in the cache.
    tiles = row_blocks(len(points), points.shape[1] * min(len(queries), 2))
    gaps = in_threads(lambda tile: measure(queries, points[tile]), tiles)
    return np.hstack(gaps) if len(tiles) > 1 else gaps[0]


def _first_keys(keys: np.ndarray, id_mask: int, width: int) -> np.ndarray:
    """The `width` smallest keys of each row, with their last bits replaced by their column.

    With the mask 3, the keys 41, 18, 30 become 40 + 0, 16 + 1, 28 + 2. These sort to 17, 30, 40,
    whose last two bits give the order 1, 2, 0.
    """
    # With each row's number in the last bits, a plain sort stands in for the slower argsort.
    keys &= ~id_mask
    keys |= np.arange(keys.shape[1], dtype=keys.dtype)
    if keys.shape[1] > max(2 * width, 256):
        keys.partition(width - 1)
        keys = keys[:, :width]
    keys.sort()
    return keys[:, :width]


def quick_order(
    queries: np.ndarray, points: np.ndarray, p: float, width: int
) -> tuple[np.ndarray, np.ndarray]:
    """The nearest rows, indexed [neighbor, query], and the queries for which they are in doubt.

    Distances are rounded down to whole steps, to sort as 32-bit numbers. Rows two steps apart
    are clearly in order; a closer pair is settled by its exact distances. What is left in doubt
    is a tie, three close rows in a run, or a close pair at the end.
    """
    gaps = _gaps(queries, points, p)
    step = max(16, 1 << (len(points) - 1).bit_length())  # 16 in 2**31 exceeds the tolerance
    noise = safe_range(p)[0] ** (2 if p == 2 else 1)
    if (largest := gaps.max()) == np.inf:  # after an overflow, leave every query in doubt
        gaps[:], largest = 0, 0
    scale = (2**31 - 1) / (largest + noise * 2**31)
    keys = np.multiply(gaps, scale, out=np.empty(gaps.shape, np.int32), casting="unsafe")
    keys = _first_keys(keys, step - 1, width).T.copy()
    close = keys[1:] - keys[:-1] < 2 * step
    ids = np.bitwise_and(keys, step - 1, out=keys)

    place, query = np.divmod(np.flatnonzero(close), len(queries))
    pairs = ids[[place, place + 1], query]
    first, second = gaps[query, pairs]
    ids[[place, place + 1], query] = np.where(first < second, pairs, pairs[::-1])
    tied = np.abs(first - second) <= 3 * TOLERANCE * first + noise
    # The last pair has none after it, so it is compared with itself, and stays in doubt.
    crowded = close[np.minimum(place + 1, width - 2), query]
    return ids, np.unique(query[tied | crowded])


def exact_order(
    queries: np.ndarray, points: np.ndarray, p: float, width: int
) -> tuple[np.ndarray, np.ndarray]:
    """The distances and numbers of the nearest rows, both indexed [query, neighbor]."""
    gaps = _gaps(queries, points, p)
    id_mask = (1 << len(points).bit_length()) - 1
    # Positive floats sort as their bits do.
    ids = _first_keys(gaps.view(np.int64).copy(), id_mask, width) & id_mask
    nearest = gaps.take(ids + len(points) * np.arange(len(queries))[:, None])
    return (np.sqrt(nearest, out=nearest) if p == 2 else nearest), ids


def order_at_any_scale(
    queries: np.ndarray, points: np.ndarray, p: float, k: int
) -> tuple[np.ndarray, np.ndarray]:
    """As `exact_order` for all rows, but slow: it measures a pair in units of its largest gap."""
    unit = cdist(queries, points, "chebyshev")
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = queries[:, None] - points
        gaps /= np.where(unit > 0, unit, 1)[..., None]
        lengths = unit * np.linalg.norm(gaps, p, axis=2)
    ids = lengths.argsort()
    distances = np.take_along_axis(lengths, ids, axis=1)
    if not (distances[:, :k] <= MAX_DISTANCE).all():
        raise ValueError(
            f"A query is more than {MAX_DISTANCE:g} from a training row, which is too far "
            "to measure. Check the units, and look for a number that marks a missing value."
        )
    return distances, ids
