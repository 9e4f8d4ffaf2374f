"""Find the training rows that repeat, so that each is searched once."""

import numpy as np

from course_utils.maths.blocks import row_blocks


def distinct_rows(features: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One row's number for each run of equal rows and classes, and how long that run is.

    Rows are sorted by a weighted sum, which needs no copy of the table. If unequal rows share a
    sum, they can split a run in two. That costs time, and changes no vote.
    """
    weights = 2 + np.sin(np.arange(features.shape[1]) ** 2)  # no two sets of them have one sum
    # In a wide table, a few columns are often enough to show that no row repeats.
    for used in (8, None) if features.shape[1] > 32 else (None,):
        with np.errstate(all="ignore"):
            sums = np.einsum("ij,j->i", features[:, :used], weights[:used])
        if np.all((rising := np.sort(sums))[1:] != rising[:-1]):
            return np.arange(len(sums)), np.ones(len(sums), np.int32)
    order = np.lexsort((codes, sums))
    sums, codes = sums[order], codes[order]
    alike = np.flatnonzero((sums[1:] == sums[:-1]) & (codes[1:] == codes[:-1])) + 1
    begins_run = np.ones(len(order), bool)
    for block in row_blocks(len(alike), features.shape[1]):
        places = alike[block]
        begins_run[places] = (features[order[places]] != features[order[places - 1]]).any(axis=1)
    starts = np.flatnonzero(begins_run)
    return order[starts], np.diff(starts, append=len(order)).astype(np.int32)
