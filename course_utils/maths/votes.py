"""The vote, for many values of K from one search. Every prediction in the package comes here."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from course_utils.maths.blocks import map_blocks, progress_bar, row_blocks
from course_utils.maths.neighbors import TOLERANCE, NeighborIndex, Neighbors


class Ballot(NamedTuple):
    """The votes of a block of queries. Both arrays are indexed [class, query, K]."""

    queries: slice
    votes: np.ndarray
    squared_distances: np.ndarray | None = None


def winners(votes: np.ndarray, squared_distances: np.ndarray | None = None) -> np.ndarray:
    """The class with most votes; then, if given, the least squared distance; then the first."""
    if squared_distances is not None:
        contested = np.where(votes == votes.max(axis=0), squared_distances, np.inf)
        votes = contested <= contested.min(axis=0) * (1 + TOLERANCE) ** 2
    # This loop is several times quicker than argmax along the first axis.
    winner = np.zeros(votes.shape[1:], dtype=np.min_scalar_type(len(votes)))
    most = votes[0]
    for code in range(1, len(votes)):
        np.putmask(winner, votes[code] > most, code)
        if code + 1 < len(votes):
            most = np.maximum(most, votes[code])
    return winner


def _running_totals(
    found: Neighbors, weights: np.ndarray | None, ks: np.ndarray, n_classes: int
) -> np.ndarray:
    """Add each neighbor at the first K for which it votes, then carry the totals forward."""
    n_queries, slots = len(found.queries), len(ks) + 1  # the last slot is for non-voters
    first_slot = np.searchsorted(ks, np.arange(ks[-1] + 1), side="right")
    cells = found.codes * (n_queries * slots)
    cells += slots * np.arange(n_queries)[:, None]
    cells += first_slot.take(found.ranks, mode="clip")
    totals = np.bincount(
        cells.ravel(), None if weights is None else weights.ravel(), n_classes * n_queries * slots
    ).reshape(n_classes, n_queries, slots)
    return np.cumsum(totals, axis=2, out=totals)[:, :, :-1]


def _tally(
    index: NeighborIndex, queries: np.ndarray, ks: np.ndarray, with_distances: bool
) -> list[np.ndarray]:
    """The votes and, if asked for, the voters' summed squared distances."""
    totals: list[np.ndarray] = []
    for found in index.search(queries, ks[-1]):
        weights = [found.copies]
        if with_distances:
            weights.append(found.distances**2 * (1 if found.copies is None else found.copies))
        parts = [_running_totals(found, weight, ks, index.n_classes) for weight in weights]
        if not totals:
            totals = parts
        else:
            for total, part in zip(totals, parts, strict=True):
                total[:, found.queries] = part
    return totals


def poll(
    index: NeighborIndex,
    queries: np.ndarray,
    ks: np.ndarray,
    summarize: Callable[[Ballot], np.ndarray],
    *,
    with_distances: bool = False,
    bar: tqdm | None = None,
) -> np.ndarray:
    """Hold the vote for each of the rising ks, and stack what summarize keeps of each block."""

    def work(block: slice) -> np.ndarray:
        return summarize(Ballot(block, *_tally(index, queries[block], ks, with_distances)))

    per_query = max(index.numbers_per_query(ks[-1]), index.n_classes * len(ks))
    with progress_bar(len(queries)) if bar is None else nullcontext(bar) as shown:
        return np.concatenate(map_blocks(work, row_blocks(len(queries), per_query), shown))


def predict_codes(
    index: NeighborIndex, queries: np.ndarray, ks: np.ndarray, tie_break: str = "first"
) -> np.ndarray:
    """The winning class, indexed [query, K]."""
    return poll(
        index,
        queries,
        ks,
        lambda ballot: winners(ballot.votes, ballot.squared_distances),
        with_distances=tie_break == "nearest",
    )


def vote_shares(index: NeighborIndex, queries: np.ndarray, ks: np.ndarray) -> np.ndarray:
    """Each class's share of the votes, indexed [query, K, class]."""
    return poll(
        index, queries, ks, lambda ballot: np.moveaxis(ballot.votes / ballot.votes.sum(0), 0, 2)
    )
