"""Time `release` against version 2.0.0's, and again after one lesson has been edited."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.timing import Row
from tests.course import NAMES, copy_checkout
from tests.released import SECOND

EDITS = [
    ("a lesson's text", "05_curse_of_dimensionality", "\n# %% [markdown]\n# A new sentence.\n"),
    ("the code of a typical lesson", "05_curse_of_dimensionality", "\n# %%\nnew_name = 1\n"),
    ("the code of the slowest lesson", "08_bias_variance", "\n# %%\nnew_name = 1\n"),
    ("the code of the homework", "07_homework_simulation", "\n# %%\nnew_name = 1\n"),
]


def seconds_to_release(clone: Path) -> float:
    command = [sys.executable, "-m", "course_utils", "release", f"../{clone.name}-release"]
    environment = os.environ | {"PYTHONPATH": str(clone)}
    start = perf_counter()
    subprocess.run(command, cwd=clone, env=environment, stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - start


def _row(work: str, ours: float, baseline: float) -> Row:
    return work, f"{ours / baseline:.2f}× the time ({ours:.1f} s against {baseline:.1f})"


def release_rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        SECOND.files.extractall(Path(scratch, "old"))
        old = seconds_to_release(Path(scratch, "old")) / len(SECOND.notebooks)
        clone = copy_checkout(Path(scratch, "new"))
        full = seconds_to_release(clone)
        yield _row("A full release, for each notebook, against 2.0.0's", full / len(NAMES), old)
        for what, name, addition in EDITS:
            with (clone / "notebooks" / "source" / name / "lesson.py").open("a") as lesson:
                lesson.write(addition)
            work = f"A release after an edit to {what}, against a full one"
            yield _row(work, seconds_to_release(clone), full)
