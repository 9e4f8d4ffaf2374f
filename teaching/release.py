"""Check the course, then pack it for students, readers and markers."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from course_utils.exercises.catalog import read_catalog
from course_utils.exercises.expected import REFERENCE
from course_utils.exercises.feedback import BLANK, RIGHT
from course_utils.student.errors import CourseError
from course_utils.student.folder_record import RELEASE
from teaching import editions, hosting
from teaching.catalog import catalog_text
from teaching.course import Course, Lesson, choose, read_course
from teaching.dangling import find_dangling
from teaching.leaks import find_copies, find_leaks
from teaching.marking_seed import (
    IN_STUDENT_COPY,
    can_be_typed,
    marking_seed_runs,
    refuse_checks_that_know,
)
from teaching.publishing import (
    files_to_write,
    next_release,
    publish,
    recorded,
    with_earlier_options,
    written_before,
)
from teaching.references import marking_records, record_texts
from teaching.runs import Run, run_all
from teaching.slides.decks import write_slides
from teaching.student_folder import (
    write_catalog,
    write_private_package,
    write_records,
    write_student_folder,
    write_zip,
)
from teaching.website.book import write_website

Notebooks = Mapping[str, NotebookNode]
HANDED_OUT = re.compile(r"student/notebooks/(\d[^/]+)\.ipynb")
MARKED = re.compile(r"nbgrader/source/([A-Za-z][^/]*)/([^/]+)\.ipynb")
SOLVED, UNSOLVED = "solution edition", "student edition"
LARGEST_SEED = 2_000_000_000  # the homework also uses the next seeds, and R stops at 2**31
NBGRADER_CONFIG = f"""c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "knn"
c.ClearSolutions.code_stub = {{"python": {editions.CODE_STUB!r}}}
c.ClearSolutions.text_stub = {editions.TEXT_STUB!r}
c.ExecutePreprocessor.timeout = 300
"""


def _released_before(out: Path) -> list[str]:
    return [match[1] for file in written_before(out) if (match := HANDED_OUT.fullmatch(file))]


def _say_what_changes(earlier: list[str], students: Notebooks, out: Path) -> None:
    for name in earlier:
        path = out / "student" / "notebooks" / f"{name}.ipynb"
        if name not in students:
            print(f"{name} is not in course.toml any more, so it leaves the release.")
        elif path.is_file() and path.read_text("utf-8") != editions.as_text(students[name]):
            print(f"{name} has changed since it was released. Students get the new version.")


def _write_marking_folder(lessons: list[Lesson], solutions: Notebooks, folder: Path) -> None:
    for lesson in lessons:
        path = folder / "source" / (lesson.marked_as or lesson.number) / f"{lesson.name}.ipynb"
        editions.write_notebook(editions.nbgrader_edition(solutions[lesson.name]), path)
    (folder / "nbgrader_config.py").write_text(NBGRADER_CONFIG, encoding="utf-8")


def _points(notebook: NotebookNode) -> dict[str, float]:
    graded = (cell.metadata.get("nbgrader", {}) for cell in notebook.cells)
    return {fields["grade_id"]: fields["points"] for fields in graded if fields.get("grade")}


def _refuse_changed_questions(lessons: list[Lesson], solutions: Notebooks, out: Path) -> None:
    """Students may have written their papers already, and those must still be marked."""
    now = {(lesson.marked_as, lesson.name): _points(solutions[lesson.name]) for lesson in lessons}
    for file in written_before(out):
        if (marked := MARKED.fullmatch(file)) and (out / file).is_file():
            assignment, name = marked.groups()
            if now.get((assignment, name)) != _points(nbformat.read(out / file, 4)):
                raise CourseError(
                    f"{name} is already released to {out} as {assignment!r}. Since then, its "
                    "questions, their points or its line in course.toml have changed, so papers "
                    "that are already written could not be marked. Undo the change, or release "
                    f"to a new folder. You can still mark in {out}."
                )


def _refuse_leaks(course: Course, sources: Notebooks, staged: Path, folder: str) -> None:
    # A data file may be binary, or in UTF-16, which puts a zero byte beside each plain letter.
    texts = {
        path.relative_to(staged).as_posix(): path.read_text("utf-8", "replace").replace("\0", "")
        for path in (staged / folder).rglob("*")
        if path.is_file()
    }
    leaks = find_leaks(sources, texts)
    for lesson in course.lessons:
        for reference in lesson.folder.glob(REFERENCE):
            leaks += find_copies(reference, texts)
    if leaks:
        raise CourseError("\n".join(leaks))


def _try_notebooks(
    course: Course, solutions: Notebooks, students: Notebooks, marking_seed: int, staged: Path
) -> tuple[Notebooks, Notebooks]:
    """Both editions with their outputs. They run on the students' own copy of the package, which
    proves that it is complete."""
    package = staged / "student"
    marked = [one for one in course.lessons if one.marked_as and one.name in solutions]
    runs = [Run(name, SOLVED, notebook, RIGHT, package) for name, notebook in solutions.items()]
    for lesson in marked:
        runs += marking_seed_runs(course, lesson, marking_seed, staged)
    runs += [Run(name, UNSOLVED, notebook, BLANK, package) for name, notebook in students.items()]
    executed: dict[str, dict[str, NotebookNode]] = defaultdict(dict)
    for run, notebook in zip(runs, run_all(runs, course.root), strict=True):
        executed[run.edition][run.name] = notebook
    for lesson in marked:
        if lesson.name in executed[IN_STUDENT_COPY]:
            refuse_checks_that_know(lesson, executed[IN_STUDENT_COPY][lesson.name])
    return executed[SOLVED], executed[UNSOLVED]


def release(
    root: Path,
    out: Path,
    only: list[str] | None = None,
    seed: int | None = None,
    answers: bool | None = None,
    url: str | None = None,
) -> None:
    options = with_earlier_options(out, seed=seed, answers=answers, url=url)
    seed, url = options["seed"], options["url"]
    if url:
        hosting.check_url(url, root)
    if seed is not None and not 0 <= seed <= LARGEST_SEED:
        raise CourseError(f"The seed must be a whole number from 0 to {LARGEST_SEED}.")
    marking_seed = recorded(out, "marking_seed") or 1 + secrets.randbelow(LARGEST_SEED)
    course = read_course(root)
    sources = editions.read_sources(course, seed)
    hidden = {name: source.notebook for name, source in sources.items()}
    # There is one package for all the notebooks, so the earlier ones are built and run again too.
    earlier = _released_before(out)
    chosen = {*choose(list(sources), only), *earlier}
    lessons = [lesson for lesson in course.lessons if lesson.name in chosen]
    solutions = {lesson.name: sources[lesson.name].notebook for lesson in lessons}
    _refuse_changed_questions(lessons, solutions, out)
    if url:
        solutions = {name: hosting.with_set_up(nb, url) for name, nb in solutions.items()}
    students = {name: editions.student_edition(notebook) for name, notebook in solutions.items()}
    with TemporaryDirectory() as scratch:
        staged = Path(scratch)
        pages = editions.reference_pages(course)
        write_student_folder(course, lessons, students | pages, staged / "student")
        identity = next_release(out)._asdict()
        (staged / "student" / "notebooks" / RELEASE).write_text(json.dumps(identity))
        catalog = catalog_text(lessons, sources, with_answers=False)
        write_catalog(catalog, staged / "student")
        write_records(record_texts(lessons, sources, root), staged / "student")
        _refuse_leaks(course, hidden, staged, "student")
        second_records = marking_records(lessons, sources, marking_seed, root)
        write_private_package(second_records, staged / "student", staged / "private")
        if options["answers"]:
            write_catalog(catalog_text(lessons, sources, with_answers=True), staged / "student")
        write_zip(staged / "student", staged / "student.zip")
        _write_marking_folder(lessons, solutions, staged / "nbgrader")
        files_to_write(staged, out)  # refuse now, rather than after minutes of running
        print(f"Releasing {', '.join(name.partition('_')[0] for name in students)}.")
        _say_what_changes(earlier, students, out)
        for line in find_dangling(course):
            print(line)
        print("No solution's text has leaked. Running both editions under nbval.", flush=True)
        solved, blank = _try_notebooks(course, solutions, students, marking_seed, staged)
        for lesson in lessons:
            if lesson.marked_as and (typed := can_be_typed(lesson, sources[lesson.name], staged)):
                print(
                    f"A copied answer earns the points of {', '.join(typed)}: "
                    "the right answer is the same on the marking seed."
                )
        for name, notebook in solved.items():
            editions.write_notebook(notebook, staged / "solutions" / f"{name}.ipynb")
        print("Writing the web edition.", flush=True)
        write_slides(lessons, sources, blank, staged / "html" / "slides")
        if url:
            blank = {name: hosting.for_the_web(nb, name, url) for name, nb in blank.items()}
        site = staged / "html"
        write_website(course, students | pages, {**blank, **pages}, read_catalog(catalog), site)
        _refuse_leaks(course, hidden, staged, "html")
        columns = {lesson.marked_as: lesson.column for lesson in lessons if lesson.marked_as}
        for_marking = {"name": course.name, "columns": columns, "marking_seed": marking_seed}
        publish(staged, out, **options, **identity, **for_marking)
    print(f"Released to {out}. Hand out student.zip or html; keep the other folders to yourself.")
