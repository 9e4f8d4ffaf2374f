"""Time `knn-course mark`: against plain nbgrader, and on small and large classes."""

import copy
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any
from unittest.mock import patch

import nbformat
import psutil
from openpyxl import load_workbook

from benchmarks.timing import Row
from course_utils.student.cli import main
from teaching.marking.questions import grading
from teaching.marking.workbook import FIRST_ANSWER_ROW, NO_PART
from tests.course import HOMEWORK, ROOT, source
from tests.teaching.marking.classroom import OPTIONAL, marking_folder, paper, short_homework

SAVED_OUTPUT = "0123456789\n" * 70_000  # about the size of a paper's figures


def run(folder: Path, *arguments: str | Path) -> tuple[float, float]:
    """A command's seconds, and the most megabytes that it and its kernels held at once."""
    quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, peak = perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", *arguments], cwd=folder, **quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"{arguments} failed")
    return perf_counter() - start, peak / 1e6


def hand_in(out: Path, solutions: Any, numbers: range, answered: Any) -> None:
    """File papers as plain nbgrader needs them. Each has written answers of its own."""
    first = paper(solutions, answered)
    words = " ".join(cell.source for cell in first.cells if cell.cell_type == "markdown").split()
    for number in numbers:
        notebook, rng = copy.deepcopy(first), random.Random(number)
        for cell in notebook.cells:
            if cell.cell_type == "markdown" and grading(cell).get("solution"):
                cell.source = " ".join(rng.choices(words, k=rng.randint(20, 90)))
        notebook.cells.append(nbformat.v4.new_code_cell(f"student = {number}"))
        notebook.cells[-1].outputs = [nbformat.v4.new_output("stream", text=SAVED_OUTPUT)]
        path = out / "nbgrader" / "submitted" / f"s{number}" / "homework" / f"{HOMEWORK}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook))


def mark(out: Path, program: str = "course_utils") -> tuple[float, float]:
    return run(ROOT, program, "mark", out, "homework", out / "nbgrader" / "submitted")


def mark_by_hand(out: Path) -> None:
    path = out / "marking" / "homework" / "written.xlsx"
    workbook = load_workbook(path)
    for sheet in workbook:
        (column,) = [cell.column for cell in sheet[1] if cell.value.startswith(NO_PART)]
        for row in range(FIRST_ANSWER_ROW, sheet.max_row + 1):
            sheet.cell(row, column).value = "x"
    workbook.save(path)


def homework_row(scratch: Path, count: int = 4) -> Row:
    solutions = source(HOMEWORK)
    for name in ("ours", "plain"):
        out = marking_folder(scratch / name, solutions)
        hand_in(out, solutions, range(count), lambda cell: cell.id not in OPTIONAL)
        run(out / "nbgrader", "nbgrader", "generate_assignment", "homework")
    ours, _ = mark(scratch / "ours")
    theirs, _ = run(scratch / "plain" / "nbgrader", "nbgrader", "autograde", "homework")
    result = f"{ours / theirs:.2f}× the time ({ours:.0f} s against {theirs:.0f})"
    return f"Marking {count} homeworks, against `nbgrader autograde`", result


def class_rows(out: Path) -> Iterator[Row]:
    """One class of short papers, which grows from row to row."""
    solutions = short_homework()
    marking_folder(out, solutions)

    def add(numbers: range) -> None:
        hand_in(out, solutions, numbers, lambda cell: True)

    def timed(program: str = "course_utils") -> str:
        return "{:.1f} s, {:.0f} MB".format(*mark(out, program))

    add(range(1))
    yield "One short paper, in a new release folder", timed()
    add(range(1, 11))
    yield "10 more short papers", timed()
    for numbers in (range(11, 300), range(300, 1000)):
        add(numbers)
        yield f"{len(numbers)} more, without running their code", timed("benchmarks.marking")
        yield f"{numbers.stop:,} short papers, with nothing new", timed()
    mark_by_hand(out)
    yield "1,000 short papers, after marking by hand", timed()


def marking_rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        yield homework_row(Path(scratch))
        yield from class_rows(Path(scratch, "class"))


if __name__ == "__main__":  # the command without its kernels, which would take half an hour
    with patch("teaching.marking.submission.run_paper", lambda notebook, *_: (notebook, {})):
        sys.exit(main(sys.argv[1:]))
