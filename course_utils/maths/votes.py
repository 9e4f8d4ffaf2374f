"""The vote, for many values of K from one search. Every prediction in the package comes here."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from course_utils.maths.blocks import Result, map_blocks
from course_utils.maths.neighbors import NeighborIndex, Neighbors
from course_utils.maths.ordering import TOLERANCE
from course_utils.maths.running import carry_down, pick_rows, running_counts


class Ballot(NamedTuple):
    """The votes of a block of queries, indexed [class, query, K]."""

    queries: slice
    votes: np.ndarray


def _running_totals(
    ranks: np.ndarray, columns: np.ndarray, weights: np.ndarray | None, ks: np.ndarray, width: int
) -> np.ndarray:
    """Add each neighbor to its column at the first K for which it votes, then carry that down.

    Neighbors of rank 0, 1, 1, 3 in the columns 0, 1, 0, 1 give the totals [1, 0] at K = 1,
    [2, 1] at K = 2 and at K = 3, and [2, 2] at K = 4.
    """
    first_slot = np.searchsorted(ks, np.arange(ks[-1] + 1), side="right")
    cells = (first_slot * width).take(ranks, mode="clip") + columns
    totals = np.bincount(
        cells.ravel(), None if weights is None else weights.ravel(), (len(ks) + 1) * width
    )
    return carry_down(np.add, totals.reshape(-1, width)[:-1])  # the last slot holds non-voters


def _winners(
    found: Neighbors, ks: np.ndarray, n_classes: int, tie_break: str, own: np.ndarray | None
) -> np.ndarray:
    """The class in the lead after the last voter for each K, indexed [K, query].

    Only the class that has just gained a vote can take the lead, so the leader is the running
    maximum of (votes so far, earliest label), whatever the number of classes.

    Neighbors of class 1, 0, 0 have 1, 1, 2 votes so far. Class 1 leads at K = 1. Class 0 draws
    level at K = 2, where it leads as the earlier label, and is ahead at K = 3.
    """
    label_bits = (n_classes - 1).bit_length()
    label_mask = (1 << label_bits) - 1
    weights = np.ones((len(found.codes), 1), int) if found.copies is None else found.copies
    most = int(weights.sum(axis=0).max())
    kind = np.min_scalar_type(most << label_bits | label_mask)
    counts = running_counts(found.codes, weights.astype(kind), n_classes)
    if own is not None:
        counts -= found.codes == own[found.queries]
    standings = counts * (1 << label_bits)
    standings |= label_mask - found.codes
    columns = np.arange(found.ranks.shape[1])
    last_voters = _running_totals(found.ranks, columns, None, ks, len(columns)) - 1
    leaders = pick_rows(carry_down(np.maximum, standings), last_voters)
    winners = (~leaders & label_mask).astype(found.codes.dtype)
    if tie_break == "nearest":
        for k, winner, leader in zip(ks, winners, leaders, strict=True):
            _give_ties_to_nearest(winner, found, k, counts == leader >> label_bits, n_classes)
    return winners


def _give_ties_to_nearest(
    winner: np.ndarray, found: Neighbors, k: int, at_top: np.ndarray, n_classes: int
) -> None:
    """Of the classes with the top count, pick the least squared distance, then the first.

    Voters of class 0 at distances 1 and 4 total 17. Those of class 1, at 2 and 3, total 13 and win.
    """
    assert found.distances is not None
    voting = np.broadcast_to(found.ranks < k, at_top.shape)
    at_top = at_top & voting
    place, query = voters = np.nonzero(voting & (at_top.sum(axis=0) > 1))
    sides, side = np.unique(query * n_classes + found.codes[voters], return_inverse=True)
    copies = 1 if found.copies is None else found.copies[voters]
    lengths = np.zeros(len(sides))
    np.hypot.at(lengths, side, found.distances[voters] * np.sqrt(copies))  # squares can overflow
    contested = np.full(at_top.shape, np.inf)
    contested[place, query] = np.where(at_top[voters], lengths[side], np.inf)
    nearest = contested <= contested.min(axis=0) * (1 + TOLERANCE)
    winner[query] = np.where(nearest, found.codes, n_classes).min(axis=0)[query]


def _settled(
    index: NeighborIndex,
    queries: np.ndarray,
    ks: np.ndarray,
    count: Callable[[Neighbors], np.ndarray],
    with_distances: bool = False,
) -> np.ndarray:
    """What count gives, queries last, once the search has had its final word on each query."""
    result = None
    for found in index.search(queries, ks[-1], with_distances):
        counted = count(found)
        if len(found.queries) == len(queries):
            result = counted
            continue
        if result is None:
            result = np.empty((*counted.shape[:-1], len(queries)), counted.dtype)
        result[..., found.queries] = counted
    assert result is not None
    return result


def elect(
    index: NeighborIndex,
    queries: np.ndarray,
    ks: np.ndarray,
    summarize: Callable[[slice, np.ndarray], Result],
    *,
    tie_break: str = "first",
    own_codes: np.ndarray | None = None,
    bar: tqdm | None = None,
) -> list[Result]:
    """What summarize makes of each block of queries and its winners, indexed [K, query].

    The ks must rise. Where the queries are training rows, own_codes takes away each one's vote.
    """

    def work(block: slice) -> Result:
        own = None if own_codes is None else own_codes[block]

        def count(found: Neighbors) -> np.ndarray:
            return _winners(found, ks, index.n_classes, tie_break, own)

        return summarize(block, _settled(index, queries[block], ks, count, tie_break == "nearest"))

    per_query = max(index.prepare(len(queries), ks[-1]), len(ks))
    return map_blocks(work, len(queries), per_query, bar)


def predict_codes(
    index: NeighborIndex, queries: np.ndarray, ks: np.ndarray, tie_break: str = "first"
) -> np.ndarray:
    """The winning class, indexed [query, K]. Each K's answers lie together in memory."""
    codes = np.empty((len(ks), len(queries)), np.min_scalar_type(index.n_classes))

    def store(block: slice, winners: np.ndarray) -> None:
        codes[:, block] = winners

    elect(index, queries, ks, store, tie_break=tie_break)
    return codes.T


def poll(
    index: NeighborIndex,
    queries: np.ndarray,
    ks: np.ndarray,
    summarize: Callable[[Ballot], np.ndarray],
) -> np.ndarray:
    """Count every class's votes for the rising ks, and stack what summarize keeps of each block."""

    def count(found: Neighbors) -> np.ndarray:
        n = len(found.queries)
        columns = found.codes.astype(np.intp) * n + np.arange(n)
        totals = _running_totals(found.ranks, columns, found.copies, ks, index.n_classes * n)
        return totals.reshape(len(ks), index.n_classes, n)

    def work(block: slice) -> np.ndarray:
        votes = _settled(index, queries[block], ks, count)
        return summarize(Ballot(block, np.moveaxis(votes, 0, 2)))

    per_query = max(index.prepare(len(queries), ks[-1]), index.n_classes * len(ks))
    return np.concatenate(map_blocks(work, len(queries), per_query))


def vote_shares(index: NeighborIndex, queries: np.ndarray, ks: np.ndarray) -> np.ndarray:
    """Each class's share of the votes, indexed [query, K, class]."""
    return poll(
        index, queries, ks, lambda ballot: np.moveaxis(ballot.votes / ballot.votes.sum(0), 0, 2)
    )
