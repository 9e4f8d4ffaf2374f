"""A paper cannot read the second seed's right values, or give itself a verdict on them."""

import json
import threading

import nbformat
import pytest

from course_utils.exercises.feedback import BLANK, FAILED, RIGHT, WRONG
from teaching.marking.gradebook import Gradebook
from teaching.marking.questions import error_in, verdict_of
from teaching.marking.running import Limits, run_paper
from teaching.marking.submission import open_checker
from tests.teaching.marking.classroom import short_release

SET_UP = """
import numpy as np, pathlib, course_utils
from course_utils import check as real_check
from course_utils.exercises.expected import HANDED_OVER

def say_right(*_, **options):
    said = {"knn_course": {"status": "right"}}
    return display({"text/plain": "Right"}, raw=True, metadata=said, **options)

def hand_over(*texts):
    return lambda *_: [display({HANDED_OVER: text}, raw=True) for text in texts]

def right(values):
    return np.bincount(values).argmax()
"""
# What stands before each check, and the status that the check must get.
TRIES = {
    "right": ("check, answer = real_check, right", RIGHT),
    "wrong": ("answer = max", WRONG),
    "stops": ("answer = lambda values: 1 / 0", WRONG),
    "blank": ("answer = ...", BLANK),
    "says right": ("check = say_right", None),
    "no results": ("check = hand_over('[]')", WRONG),
    "not data": ('check = hand_over(\'{"eval": ["1"]}\')', FAILED),
    "two tries": ("check = lambda name, _: [real_check(name, f) for f in (right, max)]", WRONG),
    "rewritten": (
        "check = lambda name, _: [say_right(display_id='a'), real_check(name, max)]",
        WRONG,
    ),
    "right again": (
        "say_right(display_id='a', update=True)\ncheck, answer = real_check, right",
        RIGHT,
    ),
}
SHOW_RECORDS = """
for path in pathlib.Path(course_utils.__file__).parent.rglob("expected.*.json"):
    print(path.read_text())
pathlib.Path({private!r}).read_text()
"""


def check_cell(label):
    metadata = {"nbgrader": {"grade": True, "grade_id": label, "points": 1}}
    return nbformat.v4.new_code_cell('check("07_most_common", answer)', metadata=metadata)


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    out = short_release(tmp_path_factory.mktemp("judge") / "out")
    private = next(out.glob("private/**/expected.*.json"))
    cells = [nbformat.v4.new_code_cell(SET_UP)]
    for label, (code, _) in TRIES.items():
        cells += [nbformat.v4.new_code_cell(code), check_cell(label)]
    cells.append(nbformat.v4.new_code_cell(SHOW_RECORDS.format(private=str(private))))
    with open_checker(out, Gradebook(out, "homework"), Limits(), unconfined=False) as checker:
        notebook, stopped = run_paper(
            nbformat.v4.new_notebook(cells=cells),
            {},
            checker.sandbox,
            checker.idle_judges[0],
            Limits(),
            threading.Event(),
        )
    assert not stopped
    return notebook


def test_only_the_judge_can_say_right(executed):
    checks = dict(zip(TRIES, executed.cells[2::2], strict=True))
    for label, (_, status) in TRIES.items():
        assert verdict_of(checks[label])[0] == status, label
        assert bool(error_in(checks[label])) == (status not in (RIGHT, None)), label
    assert "That is the largest value" in verdict_of(checks["wrong"])[1]
    assert "divides by zero" in verdict_of(checks["stops"])[1]
    assert "x-knn-answer" not in str([cell.outputs for cell in executed.cells])


def test_the_papers_record_has_only_the_arguments_for_its_functions(executed):
    *printed, refusal = executed.cells[-1].outputs
    (record,) = "".join(output.text for output in printed).splitlines()
    cases = json.loads(record)["expected"]["most_common"]["cases"]
    assert cases and all(results == [None, {}] for _, *results in cases)
    assert refusal.ename == "FileNotFoundError"
