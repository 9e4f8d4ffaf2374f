"""The checkout, and its notebooks, as the tests see them."""

import shutil
from functools import cache
from pathlib import Path

import pytest

from teaching.course import read_course
from teaching.editions import read_source

ROOT = Path(__file__).resolve().parents[1]
COURSE = read_course(ROOT)
LESSONS = {lesson.name: lesson for lesson in COURSE.lessons}
NAMES = list(LESSONS)
HOMEWORK, PROJECT = "07_homework_simulation", "11_project_your_data"


def lesson(name):
    if name not in LESSONS:
        pytest.skip(f"{name} is not in course.toml", allow_module_level=True)
    return LESSONS[name]


@cache
def _read(name):
    return read_source(COURSE, lesson(name))


def source(name):
    return _read(name).notebook


def exercises(name):
    return _read(name).exercises


def unexecuted(runs, root):
    """A stand-in for `run_all`, for the tests of a release that need no outputs."""
    return [run.notebook for run in runs]


def copy_checkout(target):
    left_out = [".git", ".venv*", ".*_cache", ".hypothesis", "__pycache__", "node_modules"]
    ignore = shutil.ignore_patterns(*left_out, "my_work*", "dist", "tests")
    return Path(shutil.copytree(ROOT, target, ignore=ignore))


def keep_only(root, *numbers):
    """Delete every other notebook's line from course.toml."""
    path = root / "course.toml"
    dropped = [f'"{name}"' for name in NAMES if name[:2] not in numbers]
    lines = path.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not any(d in line for d in dropped)), "utf-8")
