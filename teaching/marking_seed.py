"""Before a release, try each marked notebook on the second seed, which marking uses."""

import json
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from course_utils.data.locations import RELEASED_LESSONS
from course_utils.exercises.expected import RECORD
from course_utils.exercises.feedback import RIGHT
from course_utils.student.errors import CourseError
from teaching.course import Course, Lesson
from teaching.editions import Source, nbgrader_edition, read_source, seed_of
from teaching.references import labels_with_a_reference
from teaching.runs import Run

IN_STUDENT_COPY = "marking seed, in the students' copy"


def _right_for_the_seed(executed: NotebookNode) -> list[str]:
    """The exercises whose check was given the seed, and said Right."""
    verdicts = [
        output.get("metadata", {}).get("knn_course")
        for cell in executed.cells
        if cell.cell_type == "code" and "SEED" in cell.source
        for output in cell.outputs
    ]
    return [verdict["exercise"] for verdict in verdicts if verdict and verdict["status"] == RIGHT]


def _answer_in(expected: Any) -> Any:
    return expected.get("value", expected) if isinstance(expected, dict) else expected


def can_be_typed(lesson: Lesson, source: Source, staged: Path) -> list[str]:
    """The exercises with points whose right answer is the same on both seeds."""
    same = set()
    if labels_with_a_reference(lesson, source):
        record = Path("course_utils", RELEASED_LESSONS, lesson.name, RECORD)
        first, second = (
            json.loads((staged / package / record).read_bytes())["expected"]
            for package in ("student", "private")
        )
        same = {label for label in first if _answer_in(first[label]) == _answer_in(second[label])}
    return [e.name for e in source.exercises if e.points and (e.choices or e.label in same)]


def marking_seed_runs(course: Course, lesson: Lesson, seed: int, staged: Path) -> list[Run]:
    """The real checks must accept the model answers, and the students' copy must be unable to."""
    source = read_source(course, lesson, seed)
    if seed_of(source.notebook) is None and not labels_with_a_reference(lesson, source):
        return []
    # The instructor's cells are left out: they assert what the prose says of the class's data.
    solved = nbgrader_edition(source.notebook)
    return [
        Run(lesson.name, "marking seed", solved, RIGHT, staged / "private"),
        Run(lesson.name, IN_STUDENT_COPY, solved, None, staged / "student"),
    ]


def refuse_checks_that_know(lesson: Lesson, in_student_copy: NotebookNode) -> None:
    if leaks := _right_for_the_seed(in_student_copy):
        raise CourseError(
            f"The students' copy can judge {', '.join(leaks)} on a seed that is not their "
            "class's, so it holds code that works out the answer. Move that code to "
            f"{lesson.folder / 'reference.py'}, as docs/editing.md shows."
        )
