"""The runs that a release must pass, several at a time."""

import os
from concurrent.futures import ProcessPoolExecutor, as_completed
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


def _run_and_remember(run: Run, path: Path, digest: str) -> NotebookNode:
    executed = run_notebook(run.notebook, run.label, run.status, run.package_root)
    remember(path, digest, executed)
    return executed


def run_all(runs: list[Run], root: Path) -> list[NotebookNode]:
    """The executed notebooks, in order. A run is not repeated if nothing that it uses changed."""
    paths = [root / CACHE / f"{run.label}.json" for run in runs]
    digests = [digest_of_inputs(run.notebook, run.name, run.package_root) for run in runs]
    earlier = map(remembered, paths, digests)
    executed = {index: notebook for index, notebook in enumerate(earlier) if notebook}
    if executed:
        print(
            f"{len(executed)} of {len(runs)} runs passed before, and nothing in them has changed."
        )

    # "spawn" starts each worker afresh, on every system. A worker then runs many notebooks.
    pool = ProcessPoolExecutor(NOTEBOOKS_AT_ONCE, get_context("spawn"))
    try:
        jobs = {
            pool.submit(_run_and_remember, run, paths[index], digests[index]): index
            for index, run in enumerate(runs)
            if index not in executed
        }
        for number, job in enumerate(as_completed(jobs), 1):
            executed[jobs[job]] = job.result()
            print(f"[{number}/{len(jobs)}] passed: {runs[jobs[job]].label}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return [executed[index] for index in range(len(runs))]
