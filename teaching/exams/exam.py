"""`knn-course exam`: draw a new exam, and write it to a folder of its own."""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from course_utils.questions.generators import Generator, generators_in
from course_utils.student.errors import CourseError
from teaching.course import Course, choose, read_course
from teaching.exams.canvas import canvas_quiz
from teaching.exams.drawing import VERSIONS, Exam, draw_variants
from teaching.exams.moodle import moodle_questions
from teaching.exams.paper import printable_pages
from teaching.publishing import RECORD


def _refuse_a_folder_that_students_get(root: Path, out: Path) -> None:
    shipped = [root.resolve() / name for name in ("course_utils", "data", "notebooks")]
    for parent in out.resolve().parents:
        if (parent / RECORD).is_file():
            shipped += [parent / "student", parent / "html"]
    for folder in shipped:
        if out.resolve().is_relative_to(folder):
            raise CourseError(
                f"Students get what is in {folder}. For OUT, give the folder that you release to."
            )


def _generators(course: Course, only: list[str] | None) -> dict[str, Generator]:
    by_lesson = {lesson.name: generators_in(lesson.folder) for lesson in course.lessons}
    chosen = choose(list(by_lesson), only)
    generators = {kind: one for name in chosen for kind, one in by_lesson[name].items()}
    if not generators:
        raise CourseError(
            f"There are no questions on {', '.join(chosen)}. Choose a lesson whose folder has a "
            "questions.py."
        )
    return generators


def _next_number(exams: Path) -> int:
    taken = [int(path.name) for path in exams.glob("*") if path.name.isdecimal()]
    return max(taken, default=0) + 1


def write_exam(root: Path, out: Path, only: list[str] | None, versions: int) -> None:
    if not 1 <= versions <= len(VERSIONS):
        raise CourseError(f"--versions must be from 1 to {len(VERSIONS)}: each gets a letter.")
    _refuse_a_folder_that_students_get(root, out)
    course, exams = read_course(root), out / "exams"
    generators = _generators(course, only)
    lessons = ", ".join(dict.fromkeys(kind[:2] for kind in generators))
    print(f"Drawing {len(generators)} questions for each version, on {lessons}.", flush=True)
    # Students have the generators. So the seed is 128 random bits, and is written nowhere.
    rng = np.random.default_rng()
    variants = {kind: draw_variants(one, versions, rng) for kind, one in generators.items()}
    number = _next_number(exams)
    name = f"Exam {number}, drawn {datetime.now():%Y-%m-%d %H:%M}"
    exam = Exam(course.name, name, VERSIONS[:versions], variants)
    files = printable_pages(exam)
    files |= {"canvas.zip": canvas_quiz(exam), "moodle.xml": moodle_questions(exam)}

    exams.mkdir(parents=True, exist_ok=True)
    (exams / ".gitignore").write_text("*\n")  # OUT may be inside a public repository
    # The folder appears whole or not at all, and a rename never replaces one that has files.
    with TemporaryDirectory(prefix=".writing-", dir=exams) as scratch:
        staged = Path(scratch, "exam")
        staged.mkdir()
        for file, content in files.items():
            (staged / file).write_bytes(content)
        folder = staged.rename(exams / str(number))
    print(f"Wrote exam {number} to {folder}. Open each version_*.html in a browser, and print it.")
    print("The keys, canvas.zip and moodle.xml hold the answers: keep them to yourself.")
