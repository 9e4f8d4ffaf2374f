"""Run long work in small blocks, so that memory is bounded and an interrupt is quick."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from functools import cache
from math import ceil
from threading import current_thread
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

NUMBERS_PER_BLOCK = 400_000  # a few such arrays fit in a processor's cache
MOST_THREADS = 4  # class servers are shared
FEWEST_ROWS_PER_THREAD = 100
SECONDS_BEFORE_BAR = 2.0
THREAD_NAME = "knn-course"

Result = TypeVar("Result")


def progress_bar(total: int, description: str = "Finding neighbors") -> tqdm:
    # Not stderr: JupyterLab paints it red, and nbgrader takes it for a failure.
    return tqdm(
        total=total,
        desc=description,
        delay=SECONDS_BEFORE_BAR,
        leave=False,
        file=sys.stdout,
        bar_format="{desc}: {percentage:3.0f}% |{bar:30}| {remaining} left",
    )


def row_blocks(n_rows: int, numbers_per_row: int) -> list[slice]:
    size = max(1, NUMBERS_PER_BLOCK // numbers_per_row)
    return [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def thread_count() -> int:
    """As many as numpy and scikit-learn may use, so that one setting governs all three."""
    return min([MOST_THREADS, *(pool["num_threads"] for pool in _thread_pools().info())])


def in_threads(
    work: Callable[[slice], Result], blocks: list[slice], bar: tqdm | None = None
) -> list[Result]:
    """The result for each block. Work that is already in one of our threads starts no more."""
    is_worker = current_thread().name.startswith(THREAD_NAME)
    threads = 1 if len(blocks) == 1 or is_worker else thread_count()
    results = []
    with ExitStack() as stack:
        finished: Iterator[Result] = map(work, blocks)
        if threads > 1:
            stack.enter_context(_thread_pools().limit(limits=1, user_api="blas"))
            pool = ThreadPoolExecutor(threads, THREAD_NAME)
            stack.callback(pool.shutdown, cancel_futures=True)
            finished = pool.map(work, blocks)
        for block, result in zip(blocks, finished, strict=True):
            results.append(result)
            if bar is not None:
                bar.update(block.stop - block.start)
    return results


def map_blocks(
    work: Callable[[slice], Result], n_rows: int, numbers_per_row: int, bar: tqdm | None = None
) -> list[Result]:
    """Share the rows among the threads, in blocks of equal size."""
    # Once glibc has freed one large array, it stops handing each block's memory back to the
    # system and faulting it in again, which otherwise doubles the time.
    np.empty(9 * NUMBERS_PER_BLOCK)
    n_blocks = len(row_blocks(n_rows, numbers_per_row))
    if n_rows * numbers_per_row >= NUMBERS_PER_BLOCK / 4:
        threads = min(thread_count(), max(n_blocks, n_rows // FEWEST_ROWS_PER_THREAD))
        n_blocks = threads * ceil(n_blocks / threads)
    size = ceil(n_rows / n_blocks)
    blocks = [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]
    if bar is None and len(blocks) == 1:  # a bar would have no step to show
        return [work(blocks[0])]
    with progress_bar(n_rows) if bar is None else nullcontext(bar) as shown:
        return in_threads(work, blocks, shown)
