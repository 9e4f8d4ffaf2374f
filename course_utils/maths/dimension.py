"""Distances between random points, as the number of dimensions grows."""

from collections.abc import Iterator

import numpy as np

N_PAIRS = 10_000


def scaled_pair_distances(d_max: int, seed: int = 0) -> Iterator[np.ndarray]:
    """For d = 1 to d_max, distance / sqrt(d) for pairs of uniform points in the unit cube.

    Each d adds one coordinate to the same pairs, so the whole sweep costs one draw.
    """
    rng = np.random.default_rng(seed)
    squared = np.zeros(N_PAIRS)
    for d in range(1, d_max + 1):
        squared += (rng.random(N_PAIRS) - rng.random(N_PAIRS)) ** 2
        yield np.sqrt(squared / d)
