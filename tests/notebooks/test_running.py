"""Both editions of every notebook, under nbval and the runner's stricter checks."""

import subprocess
import sys

import pytest

from course_utils.exercises.feedback import BLANK, RIGHT
from teaching.editions import student_edition
from teaching.runner import run_notebook
from tests.course import NAMES, ROOT, source


def test_plain_nbval_passes_a_student_notebook_as_an_instructor_types_it():
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "notebooks", "-k", NAMES[0]]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0 and "warning" not in result.stdout.lower(), result.stdout


@pytest.mark.parametrize("name", NAMES)
def test_solutions_run_strictly_and_every_check_is_right(name):
    executed = run_notebook(source(name), name, RIGHT)
    assert "○" not in str([cell.outputs for cell in executed.cells if cell.source == "progress()"])


@pytest.mark.parametrize("name", NAMES)
def test_blanks_run_strictly_and_each_figure_has_a_caption(name):
    cells = run_notebook(student_edition(source(name)), name, BLANK).cells
    for cell, following in zip(cells, cells[1:], strict=False):
        shown = [output.data for output in cell.get("outputs", []) if "data" in output]
        if any("image/png" in data for data in shown):
            assert following.source.startswith("*Figure: "), cell.source
        for data in shown:
            stray = data.get("text/plain", "").startswith(("<", "[<", "Text(", "Ellipsis"))
            assert "image/png" in data or not stray, cell.source
