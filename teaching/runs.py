"""The runs that a release must pass, several at a time."""

import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from teaching.run_cache import CACHE, digest_of_inputs, remember, remembered
from teaching.runner import run_notebook

NOTEBOOKS_AT_ONCE = min(os.cpu_count() or 1, 4)  # each may take half a gigabyte


class Run(NamedTuple):
    name: str  # the lesson's
    edition: str
    notebook: NotebookNode
    status: str | None  # what every check must say
    package_root: Path

    @property
    def label(self) -> str:
        return f"{self.name} ({self.edition})"


def run_all(runs: list[Run], root: Path) -> list[NotebookNode]:
    """The executed notebooks, in order. A run is not repeated if nothing that it uses changed."""
    paths = [root / CACHE / f"{run.label}.json" for run in runs]
    digests = [digest_of_inputs(run.notebook, run.name, run.package_root) for run in runs]
    earlier = map(remembered, paths, digests, [run.notebook for run in runs])
    executed = {index: notebook for index, notebook in enumerate(earlier) if notebook}
    if executed:
        print(
            f"{len(executed)} of {len(runs)} runs passed before, and nothing in them has changed."
        )

    to_run = [index for index in range(len(runs)) if index not in executed]
    # A process pool takes up jobs before it has room for them, and cannot cancel those. So threads
    # hand it one job at a time, and a failure or Ctrl+C starts no further notebook.
    threads = ThreadPoolExecutor(NOTEBOOKS_AT_ONCE)
    with ProcessPoolExecutor(NOTEBOOKS_AT_ONCE, get_context("spawn")) as processes:

        def run_one(index: int) -> str:
            run = runs[index]
            job = processes.submit(
                run_notebook, run.notebook, run.label, run.status, run.package_root
            )
            executed[index] = job.result()
            remember(paths[index], digests[index], executed[index])
            return run.label

        try:
            for number, job in enumerate(
                as_completed(threads.submit(run_one, i) for i in to_run), 1
            ):
                print(f"[{number}/{len(to_run)}] passed: {job.result()}", flush=True)
        finally:
            threads.shutdown(cancel_futures=True)
    return [executed[index] for index in range(len(runs))]
