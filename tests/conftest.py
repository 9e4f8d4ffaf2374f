import os

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from course_utils.exercises import feedback, help
from course_utils.maths import blocks

matplotlib.use("Agg")
blocks.SECONDS_BEFORE_BAR = 3600  # on a busy machine, a bar would land in compared output
os.environ.pop("NBGRADER_EXECUTION", None)
settings.register_profile("course", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("course")

# These run whole lessons, browsers, installs or releases.
# Every other test is marked "quick".
SLOW = (
    "tests/browser/",
    "tests/data/test_embeddings.py",
    "tests/exercises/test_checks.py",
    "tests/exercises/test_in_a_kernel.py",
    "tests/hosts/",
    "tests/notebooks/test_homework.py",
    "tests/notebooks/test_project.py",
    "tests/notebooks/test_running.py",
    "tests/promises/",
    "tests/student/test_start.py",
    "tests/teaching/marking/test_judge.py",
    "tests/teaching/marking/test_mark.py",
    "tests/teaching/marking/test_sandbox.py",
    "tests/teaching/marking/test_submission.py",
    "tests/teaching/test_course.py",
    "tests/teaching/test_marking_seed.py",
    "tests/teaching/test_release.py",
    "tests/teaching/test_run_cache.py",
    "tests/teaching/test_runner.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: the subset to run while working")


def pytest_collection_modifyitems(items):
    for item in items:
        if not item.nodeid.startswith(SLOW):
            item.add_marker("quick")


@pytest.fixture(autouse=True)
def start_afresh():
    yield
    plt.close("all")
    for memory in (feedback._latest, feedback._wrong_tries, help._hints_shown):
        memory.clear()
