"""Copy a student's work into a fresh notebook, run it with the real checks, and flag problems."""

import copy
import hashlib
import json
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from course_utils.exercises.feedback import BLANK, FAILED, RIGHT, WRONG
from course_utils.student.carrying import carry
from course_utils.student.errors import CourseError
from teaching.editions import PICTURE_TAG, SEED_LINE
from teaching.marking.cell_code import has_typed_numbers, names_read, without_comments
from teaching.marking.gradebook import Gradebook
from teaching.marking.hiding import without_seed
from teaching.marking.judge import Judge, copy_for_papers
from teaching.marking.questions import (
    ATTEMPTED,
    CAUSED_BY,
    answer_cells,
    error_in,
    grading,
    is_check,
    verdict_of,
    verdict_output,
)
from teaching.marking.records import Flag, Paper, Reader
from teaching.marking.running import Limits, papers_at_once, run_paper
from teaching.marking.sandbox import Sandbox, open_sandbox
from teaching.marking.slips import inherited_mistakes, unrepaired
from teaching.publishing import recorded

TAMPERING = (
    "reaches into the course's own checks, or into Python's machinery. Read it, and enter the "
    "mark in your gradebook yourself."
)
# A check with no reference, such as the project's, gives its verdict inside the paper's process.
SUSPECT_CODE = {
    r"\b(def|class|as) +check\b|(?<![\w.])check *=(?!=)|[\"']check[\"'] *\] *=": (
        "gives the name `check` a new meaning. The real checks were used."
    ),
    r"course_utils\W+(import\b.*)?exercises|\b(checks|reference)\.py\b|\bchecks_of\b"
    r"|\bsys\.modules\b|__globals__|__import__|\bimport_module\b|\bgetsource\b|NBGRADER_"
    r"|\bcheck\.__|course_utils\.\w+ *=(?!=)|\bsetattr\("
    r"|\.exercises\b|\bgetmodule\b|\b_model_answers\b": TAMPERING,
}
INHERITED = "✓ Right: With the right answers to the earlier questions, your code is right."
FEWEST_WORDS = 3  # in an honest attempt at a written exercise
MODULES = (".py", ".pyw", ".pyc", ".pyd", ".so")
FILE_LINE = re.compile(r"""^(FILE *= *)r?(["'])(.+?)\2""", re.MULTILINE)


# Two threads that parse code at once can fail in Python 3.11 (python/cpython#106905). So a thread
# holds this lock except while its paper's kernel runs, which is most of the time.
_PARSING = threading.Lock()
Statuses = dict[str, str | None]  # what each check said, by its label


class CheckedPaper(NamedTuple):
    notebook: NotebookNode | None
    flags: list[Flag]


def _describe_cell(cells: list[NotebookNode], index: int) -> str:
    label = grading(cells[index]).get("grade_id")
    first_line = cells[index].source.strip().partition("\n")[0][:50]
    return f"The cell {label!r}" if label else f"The cell that starts {first_line!r}"


def _suspect_code_flags(cells: list[NotebookNode], student_cells: set[str]) -> Iterator[Flag]:
    for index, cell in enumerate(cells):
        if cell.id in student_cells and cell.cell_type == "code":
            for pattern, meaning in SUSPECT_CODE.items():
                if re.search(pattern, without_comments(cell.source)):
                    message = f"{_describe_cell(cells, index)} {meaning}"
                    yield Flag("tampering", message, withholds_mark=meaning == TAMPERING)


def _find_data_file(cell: NotebookNode, files: Mapping[str, Reader]) -> Iterator[Flag]:
    """FILE may hold a path on the student's computer, or a name that the LMS changed."""
    if not (line := FILE_LINE.search(cell.source)):
        return
    wanted = PureWindowsPath(line[3])
    same_name = [name for name in files if name.lower() == wanted.name.lower()]
    same_kind = [name for name in files if name.lower().endswith(wanted.suffix.lower())]
    if len(found := same_name or same_kind) == 1:
        cell.source = cell.source.replace(line[0], f"{line[1]}{found[0]!r}", 1)
    else:
        yield Flag(
            "files",
            f"The data file {wanted.name!r} was not handed in, so the analysis could not be run.",
        )


def _with_real_checks(
    notebook: NotebookNode, student_cells: set[str], seed: int | None
) -> NotebookNode:
    """A copy on `seed`, if one is given. Each check first restores `check` and the seed."""
    protected = copy.deepcopy(notebook)
    seed_cells = [cell for cell in protected.cells if grading(cell).get("grade_id") == "seed"]
    for cell in seed_cells if seed is not None else []:
        cell.source = SEED_LINE.sub(f"SEED = {seed}", cell.source)
    for cell in protected.cells:
        if cell.cell_type != "code":
            continue
        cell.outputs, tags = [], cell.metadata.pop("tags", [])
        if is_check(cell):
            real_check = "from course_utils.exercises.feedback import check"
            cell.source = "\n".join([real_check, *(c.source for c in seed_cells), cell.source])
        elif PICTURE_TAG in tags and cell.id not in student_cells:
            cell.source = ""
    return protected


def _check_outputs(ran: NotebookNode) -> list[NotebookNode]:
    """nbgrader gives points unless it finds an error or a warning. Here only Right earns them."""
    outputs = [o for o in ran.outputs if o.output_type in ("display_data", "error")]
    has_failed = any(output.output_type == "error" for output in outputs)
    if "check(" in ran.source and not has_failed and verdict_of(ran)[0] != RIGHT:
        said = "The check gave no verdict."
        outputs.append(nbformat.v4.new_output("error", ename="NoVerdict", evalue=said))
    if not grading(ran)["points"] and verdict_of(ran)[0]:
        return [output for output in outputs if output.output_type != "error"]
    return outputs


def _shown_outputs(ran: NotebookNode, handed_in: NotebookNode) -> list[NotebookNode]:
    def is_figure(output: NotebookNode) -> bool:
        return "image/png" in output.get("data", {})

    def is_placeholder(output: NotebookNode) -> bool:
        return output.get("data", {}).get("text/plain", "").startswith("<Figure size")

    fresh = [output for output in ran.outputs if not is_placeholder(output)]
    return fresh if any(map(is_figure, fresh)) else [*fresh, *filter(is_figure, handed_in.outputs)]


def _give_points(check: NotebookNode, cause: str) -> None:
    check.outputs = [verdict_output(RIGHT, INHERITED)]
    check.metadata[CAUSED_BY] = cause


def _usable_files(paper: Paper, own_code: str) -> tuple[dict[str, Reader], list[Flag]]:
    """A module beside the notebook could be imported in place of course_utils or a library."""
    files = {n: read for n, read in paper.attachments.items() if not n.lower().endswith(MODULES)}
    flags = [
        Flag("files", f"It imports {name}, but only code in the notebook is run.")
        for name in paper.attachments.keys() - files.keys()
        if re.search(rf"\b(import|from) +{re.escape(name.partition('.')[0])}\b", own_code)
    ]
    return files, flags


def _is_attempt(answer: NotebookNode, blank: NotebookNode, statuses: set[str | None]) -> bool:
    """`statuses` are its check's, when saved and now: work done with the mouse is not run again."""
    if answer.cell_type != "code":
        return answer.source != blank.source and len(answer.source.split()) >= FEWEST_WORDS
    has_code = re.search(r"(?m)^\s*[^#\s]", answer.source)
    is_changed = has_code and without_comments(answer.source) != without_comments(blank.source)
    return bool(statuses & {RIGHT, WRONG} or (is_changed and BLANK not in statuses))


def _package_of(out: Path) -> Path:
    """Releases by 1.0.0 and 2.0.0 have no private package: their students got the real checks."""
    package = out.resolve() / ("student" if recorded(out, "marking_seed") is None else "private")
    if not (package / "course_utils").is_dir():
        raise CourseError(
            f"{package} is missing, and the papers need the checks that are in it. Put it back, "
            "or release to this folder again."
        )
    return package


class Checker:
    """Runs papers with what the release holds, so that an edit to the course changes no mark."""

    def __init__(
        self,
        gradebook: Gradebook,
        sandbox: Sandbox,
        judges: list[Judge],
        seed: int | None,
        limits: Limits,
    ) -> None:
        self.fresh, self.sandbox, self.limits = gradebook.fresh, sandbox, limits
        self.at_once, self.idle_judges = len(judges), list(judges)
        self.seed = None if gradebook.for_completion else seed
        self.for_completion = gradebook.for_completion
        self.titles = {question.id: question.title for question in gradebook.questions}
        self.solutions = _with_real_checks(gradebook.solutions, set(), self.seed)
        # A paper is marked again if the assignment or the release's code has changed.
        digest = hashlib.sha256(json.dumps([c.source for c in self.fresh.cells]).encode())
        for path in sorted(self.sandbox.package.glob("course_utils/**/*.py")):
            digest.update(path.read_bytes())
        self.version = digest.digest()

    def check(self, paper: Paper, stop: threading.Event) -> CheckedPaper:
        with _PARSING:
            judge = self.idle_judges.pop()
            try:
                return self._check(paper, judge, stop)
            finally:
                self.idle_judges.append(judge)

    def _check(self, paper: Paper, judge: Judge, stop: threading.Event) -> CheckedPaper:
        assert paper.notebook is not None
        carried = carry(json.loads(paper.notebook()), self.fresh)
        notebook, own = nbformat.reads(json.dumps(carried.notebook), 4), set(carried.own_cells)
        cells = notebook.cells
        files, flags = _usable_files(paper, "\n".join(c.source for c in cells if c.id in own))
        flags += [Flag("cells", doubt) for doubt in carried.doubts]
        flags += _suspect_code_flags(cells, own)
        for cell in cells:
            flags += _find_data_file(cell, paper.attachments) if cell.cell_type == "code" else []
        saved = {label: verdict_of(cell)[0] for label, (_, cell) in answer_cells(notebook).items()}

        def run(prepared: NotebookNode) -> tuple[NotebookNode | None, dict[int, str]]:
            _PARSING.release()
            try:
                return run_paper(prepared, files, self.sandbox, judge, self.limits, stop)
            finally:
                _PARSING.acquire()

        executed, stopped = run(_with_real_checks(notebook, own, self.seed))
        for index, fault in stopped.items():
            flags.append(Flag("limit", f"{_describe_cell(cells, index)} {fault}, and was skipped."))
        too_slow = Flag("limit", f"It did not finish in {self.limits.paper_seconds:g} s.")
        if executed is None:
            return CheckedPaper(None, [*flags, too_slow])
        for cell, ran in zip(cells, executed.cells, strict=True):
            if cell.cell_type == "code":
                if self.seed is not None:
                    ran.outputs = without_seed(ran.outputs, self.seed)
                cell.execution_count = ran.execution_count
                cell.outputs = _check_outputs(ran) if is_check(cell) else _shown_outputs(ran, cell)
        if self.for_completion:
            self._note_attempts(notebook, saved)
            return CheckedPaper(notebook, flags)
        for index in stopped:  # they would only be stopped again
            executed.cells[index].source = ""
        causes = inherited_mistakes(executed, self.solutions, own, lambda again: run(again)[0])
        if causes is None:
            return CheckedPaper(None, [*flags, too_slow])
        for label, cause in causes.items():
            _give_points(answer_cells(notebook)[label][1], cause)
        return CheckedPaper(notebook, [*flags, *self._verdict_flags(notebook, own, saved)])

    def _note_attempts(self, notebook: NotebookNode, saved: Statuses) -> None:
        blanks = answer_cells(self.fresh)
        for label, (answer, graded) in answer_cells(notebook).items():
            statuses = {saved[label], verdict_of(graded)[0]}
            graded.metadata[ATTEMPTED] = _is_attempt(answer, blanks[label][0], statuses)

    def _verdict_flags(
        self, notebook: NotebookNode, own: set[str], saved: Statuses
    ) -> Iterator[Flag]:
        for label, (answer, graded) in answer_cells(notebook).items():
            title, status = self.titles[label], verdict_of(graded)[0]
            if status == FAILED:
                message = f"The check of {title} itself failed. Mark that answer by hand."
                yield Flag("check failed", message, question=label)
            elif saved[label] == RIGHT != status and grading(graded)["points"]:
                message = f"{title} was Right when it was saved, and is not now. "
                message += self._likely_cause(answer, graded)
                yield Flag("was right", message.strip(), question=label)
        for label, earlier, name in unrepaired(notebook, self.solutions, own):
            message = (
                f"{self.titles[label]} uses `{name}`, from the wrong answer to "
                f"{self.titles[earlier]}. If that is its only mistake, give it its points."
            )
            yield Flag("inherited", message, question=label)

    def _likely_cause(self, answer: NotebookNode, check: NotebookNode) -> str:
        if error := error_in(answer):
            return f"Run from the top, its cell stops with {error}"
        if self.seed is None or "SEED" not in names_read(check.source):
            return ""
        if has_typed_numbers(answer.source, names_read(check.source)):
            return "The likely cause is typed numbers: marking uses other data than the class had."
        return "Marking uses another seed than the class had, so look for a typed seed or result."


@contextmanager
def open_checker(
    out: Path, gradebook: Gradebook, limits: Limits, unconfined: bool
) -> Iterator[Checker]:
    package, seed = _package_of(out), recorded(out, "marking_seed")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for_papers = Path(scratch, "package")
        withheld = copy_for_papers(package, seed, for_papers)
        sandbox = open_sandbox(for_papers, unconfined)
        judges = [Judge(package, withheld, Path(scratch)) for _ in range(papers_at_once(limits))]
        try:
            yield Checker(gradebook, sandbox, judges, seed, limits)
        finally:
            for judge in judges:
                judge.close()
