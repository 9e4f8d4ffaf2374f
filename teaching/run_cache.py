"""Remember each run that passed, so that the next release repeats only what may have changed."""

import hashlib
import json
import re
import sys
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils.data.files import save_if_possible
from course_utils.data.locations import RELEASED_LESSONS
from course_utils.exercises.catalog import CATALOG

CACHE = ".release_cache"
FIRST_ARGUMENT = re.compile(r"\b(?:check|is_right|hint|solution|progress|practice)\(\s*(.{0,4})")
RUNNER_FILES = ["runner.py", "under_nbval.py", "probe.py", "run_cache.py"]


@cache
def _tools() -> list[str]:
    """Python, every installed library, and the code that decides whether a run passes."""
    libraries = sorted(f"{found.name} {found.version}" for found in distributions())
    runner = [Path(__file__).with_name(name).read_text("utf-8") for name in RUNNER_FILES]
    return [sys.version, *libraries, *runner]


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _keeps_to_its_lesson(notebook: NotebookNode, number: str) -> bool:
    """False if it may read another lesson's exercises, as `progress("course")` does."""
    code = "\n".join(cell.source for cell in _code_cells(notebook))
    code = code.replace("progress()", "")  # this one follows the latest check
    return {start[1:] for start in FIRST_ARGUMENT.findall(code)} == {f"{number}_"}


def digest_of_inputs(notebook: NotebookNode, lesson_name: str, package_root: Path) -> str:
    """It changes whenever the notebook's code, the package, any data or any library does."""
    lessons = package_root / "course_utils" / RELEASED_LESSONS
    files = {*package_root.glob("course_utils/**/*"), *package_root.glob("data/**/*")}
    catalog = json.loads((lessons / CATALOG).read_bytes())["lessons"]
    number = lesson_name.partition("_")[0]
    if _keeps_to_its_lesson(notebook, number):
        # Every lesson's data/ still counts, since load_dataset looks in them all.
        others = {path for path in lessons.glob("*/*") if path.parent.name != lesson_name}
        files, catalog = files - others - {lessons / CATALOG}, catalog[number]
    contents = {
        path.relative_to(package_root).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
        if path.is_file()
    }
    inputs = json.dumps([_code_cells(notebook), catalog, contents, _tools()], sort_keys=True)
    return hashlib.sha256(inputs.encode()).hexdigest()


def remembered(path: Path, digest: str, notebook: NotebookNode) -> NotebookNode | None:
    """The notebook with its outputs, if the last run that passed had the same inputs."""
    try:
        saved = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    if saved["digest"] != digest:
        return None
    executed = iter(saved["code_cells"])
    cells = [next(executed) if cell.cell_type == "code" else cell for cell in notebook.cells]
    return nbformat.from_dict({**notebook, "cells": cells})


def remember(path: Path, digest: str, executed: NotebookNode) -> None:
    save_if_possible(path, {"digest": digest, "code_cells": _code_cells(executed)})
