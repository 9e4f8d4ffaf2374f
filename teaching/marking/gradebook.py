"""One assignment in a release's nbgrader folder: its blank copy, its papers and its marks."""

import json
import logging
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader import api
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import LimitOutput, OverwriteCells
from nbgrader.utils import compute_checksum, determine_grade
from traitlets.config.loader import PyFileConfigLoader

from course_utils.data.files import write_whole
from course_utils.exercises.feedback import FAILED
from course_utils.student.errors import CourseError
from teaching.editions import as_text
from teaching.lms.folder import Student
from teaching.marking.questions import (
    ATTEMPTED,
    CAUSED_BY,
    answer_cells,
    error_in,
    grading,
    read_questions,
    verdict_of,
)
from teaching.marking.records import Flag, Mark, Question
from teaching.marking.written import HandMark, digest

QUIET = logging.Logger(__name__, logging.ERROR)
# nbgrader causes this harmless warning for every paper.
warnings.filterwarnings("ignore", "Object of type .* not in session")


class _Answer(NamedTuple):
    """What the reports need of a marked paper's answer. The whole papers would fill the memory."""

    label: str  # of the answer's own cell
    text: str  # empty if the cell is as it was handed out
    verdict: str
    caused_by: str
    error: str


def _read_answers(paper: NotebookNode) -> dict[str, _Answer]:
    answers = {}
    for label, (cell, graded) in answer_cells(paper).items():
        is_blank = grading(cell).get("checksum") == compute_checksum(cell)
        answers[label] = _Answer(
            grading(cell)["grade_id"],
            "" if is_blank else cell.source,
            verdict_of(graded)[1],
            graded.metadata.get(CAUSED_BY, ""),
            error_in(cell),
        )
    return answers


def _mark(question: Question, grade: Any, answer: _Answer | None, comments: dict) -> Mark:
    is_pending = grade.manual_score is None and grade.auto_score is None
    mark = Mark(question, None if is_pending else grade.score, "")
    if answer:
        mark.answer, mark.verdict, mark.caused_by = answer.text, answer.verdict, answer.caused_by
        if comment := comments.get(answer.label):
            mark.comment = comment.manual_comment or ""
        if not mark.points and answer.error:
            mark.verdict = f"{mark.verdict}\nYour cell stopped with {answer.error}"
    return mark


def _changed_flag(question: Question) -> Flag:
    message = f"The answer to {question.title} has changed since it was marked by hand."
    return Flag("answer changed", message, question=question.id)


def find_source(out: Path, wanted: str) -> Path:
    """The released notebook with this number, or with this name in course.toml."""
    sources = sorted(out.glob("nbgrader/source/*/*.ipynb"))
    # A lesson that was released, and later given a name in course.toml, is there under both.
    for path in sorted(sources, key=lambda path: path.parent.name.isdigit()):
        if {wanted, wanted.zfill(2)} & {path.parent.name, path.stem, path.stem.partition("_")[0]}:
            return path
    raise CourseError(
        f"{out} holds no notebook called {wanted!r}. It holds: "
        f"{', '.join(path.parent.name for path in sources) or 'none'}. Check the name and the "
        "folder, or release the notebook there first."
    )


class Gradebook:
    def __init__(self, out: Path, notebook: str) -> None:
        source = find_source(out, notebook)
        self.root, self.assignment = (out / "nbgrader").resolve(), source.parent.name
        self.for_completion = self.assignment == source.stem.partition("_")[0]
        self.name = source.stem
        self.config = PyFileConfigLoader("nbgrader_config.py", str(self.root)).load_config()
        self.course = CourseDirectory(config=self.config, root=str(self.root))
        # Each `with` closes its connection. It is made once, since it keeps its compiled queries.
        self.database = api.Gradebook(self.course.db_url, self.course.course_id or "default_course")
        self._answers_of: dict[str, dict[str, _Answer]] = {}
        self.solutions = nbformat.read(source, 4)
        handed_out = self.root / "release" / self.assignment / source.name
        self.database.close()
        if not handed_out.exists() or handed_out.stat().st_mtime <= source.stat().st_mtime:
            self._generate(self.solutions, handed_out)
        # Restore the hidden tests, which the students' copy lacks.
        self.fresh = self._apply(OverwriteCells, nbformat.read(handed_out, 4))
        self.questions = read_questions(self.fresh, self.solutions, self.for_completion)

    def _apply(self, step: Any, notebook: NotebookNode) -> NotebookNode:
        about = {"notebook": self.name, "assignment": self.assignment, "student": "."}
        resources = {"nbgrader": about | {"db_url": self.course.db_url}}
        return step(config=self.config, log=QUIET).preprocess(notebook, resources)[0]

    def _generate(self, solutions: NotebookNode, handed_out: Path) -> None:
        labels = {grading(cell)["grade_id"] for cell in solutions.cells if grading(cell)}
        with self.database as database:
            try:
                known = database.find_notebook(self.name, self.assignment)
                differs = known.submissions and labels != {c.name for c in known.source_cells}
            except api.MissingEntry:
                differs = False
        if differs:  # nbgrader cannot add or remove questions once papers are marked
            if not handed_out.exists():
                raise CourseError(
                    f"The {self.assignment}'s questions have changed since papers were marked in "
                    "this folder. Release to a new folder, and mark there."
                )
            print("The questions have changed since marking began. Using the earlier ones.")
            return
        self.course.assignment_id = self.assignment
        GenerateAssignment(self.course, config=self.config, log=QUIET, force=True).start()

    def _path(self, student: str) -> Path:
        return self.root / "autograded" / student / self.assignment / f"{self.name}.ipynb"

    def _answers(self, student: str) -> dict[str, _Answer]:
        if student not in self._answers_of and self._path(student).exists():
            # nbformat.read would also validate it, which takes longer than all the rest.
            stored = json.loads(self._path(student).read_bytes())
            stored["cells"] = [cell for cell in stored["cells"] if "nbgrader" in cell["metadata"]]
            self._answers_of[student] = _read_answers(nbformat.v4.to_notebook(stored))
        return self._answers_of.get(student, {})

    def _papers(self, *wanted: Any) -> Any:
        """A query for this notebook's papers. nbgrader's own calls make one for every grade."""
        return (
            self.database.db.query(api.SubmittedAssignment.student_id, *wanted)
            .select_from(api.SubmittedNotebook)
            .join(api.SubmittedNotebook.assignment)
            .join(api.SubmittedNotebook.notebook)
            .join(api.Notebook.assignment)
            .filter(api.Notebook.name == self.name, api.Assignment.name == self.assignment)
        )

    def _rows(self, table: Any, student: str | None = None) -> dict[str, dict[str, Any]]:
        """Rows of api.Grade or api.Comment, by student and then by their cell's label."""
        is_its_row = (table.cell_id == api.BaseCell.id) & (
            table.notebook_id == api.SubmittedNotebook.id
        )
        query = self._papers(api.BaseCell.name, table)
        query = query.join(api.BaseCell, api.BaseCell.notebook_id == api.Notebook.id)
        query = query.join(table, is_its_row)
        if student is not None:
            query = query.filter(api.SubmittedAssignment.student_id == student)
        rows: dict[str, dict[str, Any]] = defaultdict(dict)
        for name, label, row in query:
            rows[name][label] = row
        return rows

    def students(self) -> set[str]:
        """Everyone with a marked paper, whether through this command or nbgrader's own."""
        with self.database:
            return {name for (name,) in self._papers() if self._path(name).exists()}

    def save_paper(self, student: Student, executed: NotebookNode) -> None:
        """Save the paper and its automatic marks. Marks given by hand are kept."""
        executed = self._apply(LimitOutput, executed)
        before, now = self._answers(student.id), _read_answers(executed)
        with self.database as database:
            database.update_or_create_student(student.id)
            database.update_or_create_submission(self.assignment, student.id)
            grades = self._rows(api.Grade, student.id)[student.id]
            comments = self._rows(api.Comment, student.id)[student.id]
            for label, (_, graded) in answer_cells(executed).items():
                grade, answer = grades[label], now[label]
                grade.auto_score, out_of = determine_grade(graded, QUIET)
                if self.for_completion:
                    grade.auto_score = out_of * graded.metadata[ATTEMPTED]
                elif verdict_of(graded)[0] == FAILED:
                    grade.auto_score = None
                if grade.manual_score is None:
                    grade.needs_manual_grade = grade.auto_score is None
                elif label not in before or before[label].text != answer.text:
                    grade.needs_manual_grade = True
                if comment := comments.get(answer.label):  # Formgrader shows it
                    comment.auto_comment = None if answer.text else "No response."
            database.db.commit()
        path = self._path(student.id)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            path.chmod(0o644)  # nbgrader's own copies are read-only
        write_whole(path, as_text(executed).encode())
        self._answers_of[student.id] = now

    def save_hand_marks(self, marks: list[HandMark]) -> None:
        if not marks:
            return
        with self.database as database:
            grades, comments = self._rows(api.Grade), self._rows(api.Comment)
            for mark in marks:
                student, label = mark.student_id, mark.question_id
                if mark.points_changed:
                    is_stale = digest(self._answers(student)[label].text) != mark.answer_digest
                    grades[student][label].manual_score = mark.points
                    grades[student][label].needs_manual_grade = mark.points is None or is_stale
                if mark.comment_changed:
                    comments[student][label].manual_comment = mark.comment or None
            database.db.commit()

    def marks(self) -> dict[str, tuple[list[Mark], list[Flag]]]:
        """Each student's marks, and what the marker should look at again."""
        with self.database:
            all_grades, comments = self._rows(api.Grade), self._rows(api.Comment)
        found = {}
        for student, grades in all_grades.items():
            if not self._path(student).exists():
                continue
            answers, marks, flags = self._answers(student), [], []
            for question in self.questions:
                grade = grades[question.id]
                marks.append(_mark(question, grade, answers.get(question.id), comments[student]))
                if grade.manual_score is not None and grade.needs_manual_grade:
                    flags.append(_changed_flag(question))
            found[student] = marks, flags
        return found
