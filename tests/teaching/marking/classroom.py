"""A release to mark in, and papers to mark. The benchmark uses these too."""

import atexit
import copy
import csv
import json
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import nbformat

from course_utils.data.locations import RELEASED_LESSONS
from course_utils.exercises import expected
from teaching.editions import nbgrader_edition, student_edition, write_notebook
from teaching.marking.gradebook import Gradebook
from teaching.publishing import RECORD
from teaching.release import NBGRADER_CONFIG
from tests.course import HOMEWORK, ROOT, source

MARKING_SEED = 20_406
OPTIONAL = {"smooth_map", "split_aucs", "pooled_aucs", "squares_map"}


@cache
def second_value(label):
    return expected.work_out(HOMEWORK, label, MARKING_SEED)


def second_record(solutions):
    """Only for this notebook's questions: the maps take seconds to work out."""
    first = json.loads((ROOT / "notebooks" / "source" / HOMEWORK / expected.RECORD).read_bytes())
    labels = first["expected"].keys() & {cell.id for cell in solutions.cells}
    values = {label: second_value(label) for label in labels}
    return expected.to_json({"seed": MARKING_SEED, "expected": values})


def marking_folder(out, solutions, assignment="homework", name=HOMEWORK):
    """The parts of a release that marking reads. A whole release takes minutes."""
    path = out / "nbgrader" / "source" / assignment / f"{name}.ipynb"
    write_notebook(nbgrader_edition(solutions), path)
    (out / "nbgrader" / "nbgrader_config.py").write_text(NBGRADER_CONFIG)
    package = out / "private" / "course_utils"
    copied = {
        "course_utils": package,
        "notebooks/source": package / RELEASED_LESSONS,
        "data": package.with_name("data"),
    }
    left_out = shutil.ignore_patterns("lesson.py", expected.REFERENCE, "__pycache__")
    for folder, target in copied.items():
        shutil.copytree(ROOT / folder, target, ignore=left_out, dirs_exist_ok=True)
    (package / RELEASED_LESSONS / HOMEWORK / expected.RECORD).write_text(second_record(solutions))
    (out / RECORD).write_text(json.dumps({"marking_seed": MARKING_SEED}))
    return out


def marks(out, assignment="homework"):
    with (out / "marking" / assignment / "marks.csv").open(encoding="utf-8-sig") as file:
        return {row["name"].split(",")[0].lower(): row for row in csv.DictReader(file)}


def short_homework():
    """The survey (1 point), the most common label (1) and a written answer (1), and no maps."""
    notebook = copy.deepcopy(source(HOMEWORK))
    kept = {"seed", "survey", "survey_check", "most_common", "most_common_check", "logit_words"}
    imports = nbformat.v4.new_code_cell("import numpy as np\nfrom course_utils import check")
    imports.id = "imports"
    notebook.cells = [imports] + [
        cell
        for cell in notebook.cells
        if cell.id in kept or (cell.cell_type == "markdown" and "nbgrader" not in cell.metadata)
    ]
    return notebook


@cache
def _first_short_release():
    scratch = TemporaryDirectory()
    atexit.register(scratch.cleanup)
    out = marking_folder(Path(scratch.name), short_homework())
    Gradebook(out, "homework")
    return out


def short_release(out):
    """A marking folder for the short homework. nbgrader takes seconds to start a gradebook."""
    return shutil.copytree(_first_short_release(), out)


def paper(solutions, answered=lambda cell: True, **answers):
    """The student edition, with model answers where `answered` says, then these by their ids."""
    notebook = student_edition(solutions)
    for cell, solved in zip(notebook.cells, nbgrader_edition(solutions).cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution") and answered(cell):
            lines = solved.source.partition("**Rubric**")[0].splitlines()
            cell.source = "\n".join(line for line in lines if not line.endswith(" SOLUTION"))
        cell.source = answers.get(cell.id, cell.source)
    return notebook


def write_zip(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return path
