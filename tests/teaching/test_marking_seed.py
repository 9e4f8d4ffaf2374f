"""A marked lab ships no code that works out an answer, and is marked on a second seed."""

import json
import os
import subprocess
import sys

import pytest

from course_utils.exercises.expected import RECORD, REFERENCE
from course_utils.student.errors import CourseError
from teaching import release
from teaching.build import build
from teaching.publishing import recorded
from teaching.runner import run_notebook
from tests.course import copy_checkout, unexecuted

LESSON = """# %% [markdown]
# # 20 · Lab

# %% locked="seed"
SEED = 5

# %%
from course_utils import check

# %% exercise="double"
double = ...
### BEGIN SOLUTION
double = SEED + SEED
### END SOLUTION
### NOTES
CHECK = "double, seed=SEED"

# %% exercise="legs"
legs = ...
### BEGIN SOLUTION
legs = 4
### END SOLUTION
"""
IMPORTS = "from course_utils.exercises.expected import Expected\n"
DOUBLE = 'def double(seed):\n    return Expected(2 * seed, "Add.", {"A square.": seed**2})\n'
LEGS = 'def legs(seed):\n    return Expected(4, "Count.")\n'
CHECK_THAT_KNOWS = """from course_utils.exercises.judging import expect
def double(answer, *, seed):
    expect(answer, seed * 2, "Add.")
"""


def run_on_the_marking_seed(runs, root):
    return [
        run_notebook(run.notebook, run.label, run.status, run.package_root)
        if "marking seed" in run.edition
        else run.notebook
        for run in runs
    ]


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The folder of a course's only lesson. Only the runs on the marking seed take place."""
    monkeypatch.setattr(release, "run_all", run_on_the_marking_seed)
    monkeypatch.setattr(release, "write_website", lambda *_: None)
    root = copy_checkout(tmp_path / "course")
    entry = '{ folder = "20_lab", marked_as = "lab", column = "Lab" }'
    (root / "course.toml").write_text(f'name = "A"\nnotebooks = [{entry}]')
    folder = root / "notebooks" / "source" / "20_lab"
    folder.mkdir()
    (folder / "lesson.py").write_text(LESSON, "utf-8")
    (folder / REFERENCE).write_text(IMPORTS + DOUBLE + LEGS)
    return folder


def release_lab(lab, **options):
    release.release(lab.parents[2], lab.parents[3] / "out", **options)
    return lab.parents[3] / "out"


def verdicts(package, *answers_and_seeds):
    script = "from course_utils.exercises.feedback import judge\n"
    for answer, seed in answers_and_seeds:
        given = "" if seed is None else f"seed={seed}"
        script += f"print(*judge('20_double', {answer}, {given}))\n"
    environment = os.environ | {"PYTHONPATH": str(package)}
    command = [sys.executable, "-Bc", script]
    return subprocess.check_output(command, cwd=package, env=environment, text=True).splitlines()


def test_students_get_verdicts_on_their_seed_alone(lab, capsys):
    out = release_lab(lab, seed=7)
    second = recorded(out, "marking_seed")
    assert "A copied answer earns the points of 20_legs:" in capsys.readouterr().out

    right, named, other = verdicts(out / "student", (14, 7), (49, 7), (16, 8))
    assert (right, named) == ("right ", "wrong A square.")
    assert other.startswith("check failed") and "only check SEED = 7" in other
    for path in (out / "student").rglob("*.*"):
        if path.is_file():
            assert path.name != REFERENCE and str(second).encode() not in path.read_bytes()

    (lab / REFERENCE).write_text("raise RuntimeError")  # editing the course changes no mark
    found = verdicts(out / "private", (2 * second, second), (14, second), (2 * second, None))
    assert [verdict.split()[0] for verdict in found] == ["right", "wrong", "right"]
    assert not list(out.rglob("reference*.py*"))
    assert "only check SEED" in verdicts(out / "private", (16, 8))[0]


def test_a_marked_lab_does_not_ship_its_checks_unasked(lab):
    (lab / "checks.py").write_text(CHECK_THAT_KNOWS)
    with pytest.raises(CourseError, match="students can read .*checks.py"):
        build(lab.parents[2])


def test_a_planted_check_that_works_out_the_answer_is_caught(lab):
    (lab / REFERENCE).write_text(IMPORTS + LEGS)
    (lab / "checks.py").write_text(f"HOLDS_NO_ANSWER = True\n{CHECK_THAT_KNOWS}")
    with pytest.raises(CourseError, match="can judge 20_double on a seed that is not"):
        release_lab(lab)
    assert not (lab.parents[3] / "out").exists()


def test_a_copy_of_the_reference_is_caught(lab):
    (lab / "data").mkdir()
    (lab / "data" / "old.txt").write_text(DOUBLE)
    with pytest.raises(CourseError, match="reference.py is also in .*data/old.txt"):
        release_lab(lab)


def test_a_model_answer_that_fits_only_the_class_s_seed_is_caught(lab):
    (lab / "lesson.py").write_text(LESSON.replace("SEED + SEED", "10"), "utf-8")
    with pytest.raises(CourseError, match="marking seed.*should say right"):
        release_lab(lab)


def test_a_released_lab_keeps_its_questions_and_its_marking_seed(lab, monkeypatch):
    monkeypatch.setattr(release, "run_all", unexecuted)
    build(lab.parents[2])  # so that each release finds the record ready
    first = recorded(release_lab(lab), "marking_seed")
    (lab / "lesson.py").write_text(LESSON.replace("· Lab", "· A corrected lab"), "utf-8")
    assert recorded(release_lab(lab), "marking_seed") == first
    (lab / "lesson.py").write_text(LESSON.replace('"legs"', '"legs" points=2'), "utf-8")
    with pytest.raises(CourseError, match="20_lab is already released"):
        release_lab(lab)


def test_build_keeps_the_record_in_step_with_the_reference(lab):
    build(lab.parents[2])
    (lab / REFERENCE).write_text(IMPORTS + DOUBLE + LEGS.replace("4", "6"))
    build(lab.parents[2])
    assert json.loads((lab / RECORD).read_bytes())["expected"]["legs"]["value"] == 6
    (lab / REFERENCE).write_text(IMPORTS + DOUBLE + LEGS.replace("4", "{4}"))
    with pytest.raises(CourseError, match="a set cannot be recorded"):
        build(lab.parents[2])
