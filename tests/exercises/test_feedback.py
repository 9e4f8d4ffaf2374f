import sys
import traceback

import numpy as np
import pandas as pd
import pytest

from course_utils import check, progress
from course_utils.exercises import feedback
from course_utils.exercises.judging import Wrong, expect


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(feedback, "_latest", {})


@pytest.mark.parametrize(
    "answer, expected",
    [
        (np.mean([0.1, 0.2, 0.3]), 0.2),
        (np.int64(5), 5),
        (np.array([1, 2]), [1, 2]),
        (pd.Series([1, 2], ["a", "b"]), [1, 2]),
    ],
)
def test_the_form_of_an_answer_does_not_matter(answer, expected):
    expect(answer, expected, "hint")
    with pytest.raises(Wrong, match="hint"):
        expect(answer, np.add(expected, 0.01), "hint")


@pytest.mark.parametrize("answer", [7, ..., None, "soon", {"a": object()}, [[1], [2, 3]], np.nan])
def test_under_nbgrader_anything_but_right_raises_without_the_answer(answer, monkeypatch, capsys):
    assert check("00_first", answer) is None
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(feedback.ExerciseNotPassed) as caught:
        check("00_first", answer)
    assert "1440" not in "".join(traceback.format_exception(caught.value)) + capsys.readouterr().out
    assert check("00_first", 1440) is None


def test_a_student_s_warning_costs_no_marks(capsys):
    def noisy(table):
        print("a warning", file=sys.stderr)
        return table - table.mean(0)

    check("00_center", noisy)
    printed = capsys.readouterr()
    assert printed.out.startswith("✓") and not printed.err


def test_a_student_s_error_is_shown_as_text(monkeypatch):
    def broken(table):
        raise ValueError("<img src=x>")

    shown = []
    monkeypatch.setattr(feedback, "get_ipython", object)
    monkeypatch.setattr(feedback, "display", lambda data, **_: shown.append(data["text/html"]))
    check("00_center", broken)
    assert "ValueError: &lt;img src=x&gt;" in shown[0]


def test_progress_lists_the_latest_verdict_of_every_exercise(capsys):
    progress()
    assert "Run All Cells" in capsys.readouterr().out
    check("00_first", 24)
    check("00_center", abs)
    check("00_first", 1440)
    capsys.readouterr()
    progress()
    assert [line[0] for line in capsys.readouterr().out.splitlines()] == list("✓○○✗1")


def test_a_damaged_check_cell_is_explained():
    with pytest.raises(ValueError, match="00_first"):
        check("00_frist", 1)
    with pytest.raises(TypeError, match="seed"):
        check("07_maps", [1, 2, 3])
