"""`knn-course mark`: take in the papers, run those that are new, and write the results."""

import hashlib
import os
import re
import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache, partial
from itertools import islice
from pathlib import Path

import nbformat
from tqdm import tqdm

from course_utils.data.files import write_whole
from course_utils.student.carrying import likeness
from teaching.lms.folder import Student
from teaching.marking import gradebook_export
from teaching.marking.class_summary import is_survey
from teaching.marking.gradebook import Gradebook
from teaching.marking.intake import open_papers
from teaching.marking.paper_record import PaperRecord
from teaching.marking.project_record import read_project_record
from teaching.marking.questions import answer_cells
from teaching.marking.records import Assignment, Flag, Paper, Question, Result
from teaching.marking.reports import write_reports
from teaching.marking.running import Limits
from teaching.marking.similarity import Match, flag_matches, similar_answers, similar_code
from teaching.marking.submission import CheckedPaper, Checker, open_checker
from teaching.marking.workbook import WORKBOOK, write_workbook
from teaching.marking.workbook_reading import Row, read_workbooks
from teaching.marking.written import Markers
from teaching.publishing import recorded

FILLED_GRADEBOOK = "gradebook_filled.csv"


def _digest(paper: Paper, version: bytes) -> str:
    assert paper.notebook is not None
    digest = hashlib.sha256(version + paper.notebook())
    for name, read in sorted(paper.attachments.items()):
        digest.update(os.fsencode(name) + read())
    return digest.hexdigest()


def _new_papers(
    papers: list[Paper], gradebook: Gradebook, record: PaperRecord, version: bytes
) -> list[tuple[Paper, str]]:
    """The papers that are new or have changed, each with its digest."""
    marked, to_run = gradebook.students(), []
    for paper in papers:
        entry = record.entries.get(paper.student.id)
        digest = _digest(paper, version) if paper.notebook else None
        if digest is None:
            record.note_unmarked(paper, [])
        elif entry and digest == entry.digest and paper.student.id in marked:
            record.note_intake(paper)
        else:
            to_run.append((paper, digest))
    record.save()
    return to_run


def _run_papers(
    to_run: list[tuple[Paper, str]], gradebook: Gradebook, record: PaperRecord, checker: Checker
) -> None:
    stop, at_once, waiting = threading.Event(), checker.at_once, iter(to_run)
    running: dict[Future[CheckedPaper], tuple[Paper, str]] = {}
    with (
        ThreadPoolExecutor(at_once) as pool,
        tqdm(total=len(to_run), desc="Marking", unit="paper", disable=not to_run) as bar,
    ):
        try:
            while True:
                for paper, digest in islice(waiting, at_once + 1 - len(running)):
                    running[pool.submit(checker.check, paper, stop)] = paper, digest
                if not running:
                    return
                for job in wait(running, 1, FIRST_COMPLETED).done:
                    _save_result(job, *running.pop(job), gradebook, record)
                    bar.update()
        finally:
            stop.set()


def _save_result(
    job: Future[CheckedPaper], paper: Paper, digest: str, gradebook: Gradebook, record: PaperRecord
) -> None:
    try:
        notebook, flags = job.result()
    except Exception as error:
        message = f"It could not be run: {type(error).__name__}: {error}"
        notebook, flags = None, [Flag("not run", message)]
    # The flags are saved first, so that an interruption cannot leave a mark without them.
    record.note_unmarked(paper, flags)
    record.save()
    if notebook is not None:
        gradebook.save_paper(paper.student, notebook)
        project_record, project_flags = read_project_record(notebook, gradebook.fresh)
        record.note_marked(paper, digest, flags + project_flags, project_record)
        record.save()


def _results(gradebook: Gradebook, record: PaperRecord) -> list[Result]:
    marked, results = gradebook.marks(), []
    for name in marked.keys() | record.entries.keys():
        entry = record.entries.get(name)
        marks, flags = marked.get(name, ([], []))
        student = entry.student if entry else Student(name, name, f"{gradebook.name}.ipynb")
        if entry:
            flags = [*entry.from_intake, *entry.from_running, *flags]
            if marks and entry.digest is None:
                message = "The marks shown are for the paper that came before this one."
                flags.append(Flag("files", message))
        automatic = [m.points for m in marks if m.question.points and not m.question.is_written]
        if automatic and set(automatic) == {0}:
            message = "It earned no automatic points. Did the student hand in a blank copy?"
            flags.append(Flag("blank", message))
        results.append(Result(student, marks, flags, entry.project_record if entry else ""))
    return sorted(results, key=lambda result: (result.student.name.casefold(), result.student.id))


def _save_hand_marks(rows: list[Row], markers: Markers, gradebook: Gradebook) -> None:
    marked = cache(gradebook.marks)  # it is needed only if a row was edited
    gradebook.save_hand_marks(markers.merge(rows, lambda name: marked().get(name, ([], []))[0]))
    markers.save()


def _answers(notebook: nbformat.NotebookNode) -> dict[str, str]:
    return {label: answer.source for label, (answer, _) in answer_cells(notebook).items()}


def _surveys(gradebook: Gradebook) -> list[Question]:
    starters = _answers(gradebook.fresh)
    return [question for question in gradebook.questions if is_survey(starters[question.id])]


def _find_matches(gradebook: Gradebook, results: list[Result]) -> list[Match]:
    source = gradebook.root / "source" / gradebook.assignment / f"{gradebook.name}.ipynb"
    starters, solved = _answers(gradebook.fresh), _answers(nbformat.read(source, 4))
    matches, models = [], {}
    for question in gradebook.questions:
        if question.is_written:
            matches += similar_answers(question, results)
        elif question.points and not is_survey(starters[question.id]):
            models[question.id] = re.sub(
                r"#+ (BEGIN|END) SOLUTION\n?", "", solved.get(question.id, "")
            )
    return matches + similar_code(starters, models, results)


def _read_assignment(out: Path, name: str) -> Assignment:
    # Releases by 1.0.0 and 2.0.0 recorded neither value. These defaults are what they documented.
    column = (recorded(out, "columns") or {}).get(name, f"KNN {name}")
    return Assignment(name, column, recorded(out, "name") or "K-nearest neighbors")


def mark(
    out: Path,
    name: str,
    papers: Path,
    export: Path | None = None,
    limits: Limits = Limits(),  # noqa: B008
    unconfined: bool = False,
) -> None:
    gradebook = Gradebook(out, name)
    assignment = _read_assignment(out, gradebook.assignment)
    out_of = sum(question.points for question in gradebook.questions)
    if export:
        gradebook_export.validate(export, assignment, out_of)
    folder = out / "marking" / gradebook.assignment
    folder.mkdir(parents=True, exist_ok=True)
    record = PaperRecord(folder)

    markers = Markers(folder)
    with (
        open_checker(out, gradebook, limits, unconfined) as checker,
        open_papers(papers, partial(likeness, fresh=gradebook.fresh)) as handed_in,
    ):
        to_run = _new_papers(handed_in, gradebook, record, checker.version)
        if to_run:  # report a fault in a workbook now, and not after the long wait
            read_workbooks(folder, gradebook.questions)
        try:
            _run_papers(to_run, gradebook, record, checker)
        except KeyboardInterrupt:
            print("Stopped. The same command continues from here.")
            raise
    rows = read_workbooks(folder, gradebook.questions)
    _save_hand_marks(rows, markers, gradebook)
    results = _results(gradebook, record)
    markers.show_disagreements(results)
    surveys, matches = _surveys(gradebook), _find_matches(gradebook, results)
    flag_matches(matches)
    write_workbook(folder / WORKBOOK, gradebook.questions, results)
    if export:
        filled = gradebook_export.fill(export, assignment, results, out_of)
        write_whole(folder / FILLED_GRADEBOOK, filled.content)
        for result in results:
            if note := filled.notes.get(result.student.id):
                result.flags.append(Flag("gradebook", note))
        absent = Flag("files", "Nothing was handed in.")
        results += [Result(student, [], [absent]) for student in filled.missing]
    write_reports(folder, assignment, gradebook.questions, results, matches, surveys)
    pending = sum(mark.points is None for result in results for mark in result.marks)
    print(
        f"Papers run: {len(to_run)} of {len(handed_in)}. "
        f"Needing attention: {sum(bool(result.flags) for result in results)}. "
        f"Answers still to mark by hand: {pending}.\nOpen {folder / 'attention.html'}"
    )
    if export and filled.upload_steps:
        print(filled.upload_steps)
