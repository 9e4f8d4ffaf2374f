"""Keep the second seed's right values away from papers, and judge their answers elsewhere.

A paper runs with a copy of the release's package that lacks those values. There, a check only
hands its answer over, as plain data. The judge is another process, which has the values.
"""

import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import psutil
from nbformat import NotebookNode

from course_utils.data.locations import RELEASED_LESSONS
from course_utils.exercises.expected import HANDED_OVER, RECORD
from course_utils.exercises.feedback import RIGHT
from course_utils.student.carrying import CHECK_NAME
from teaching.marking.questions import is_check, verdict_of, verdict_output
from teaching.marking.sandbox import Sandbox


class JudgeStopped(Exception):
    pass


def _without_values(expected: Any) -> dict[str, Any]:
    """A function must still be run, so its cases keep their arguments."""
    match expected:
        case {"__kind__": "ExpectedCalls", "cases": cases, "forbidden": forbidden}:
            calls: list[list] = [[arguments, None, {}] for arguments, *_ in cases]
            return {"__kind__": "Withheld", "cases": calls, "forbidden": forbidden}
    return {"__kind__": "Withheld"}


def copy_for_papers(package: Path, seed: int | None, folder: Path) -> set[str]:
    """Copy the package without the right values for `seed`. Returns those exercises' names."""
    for name in ("course_utils", "data"):
        shutil.copytree(package / name, folder / name, copy_function=shutil.copyfile)
    withheld = set()
    for path in folder.glob(f"course_utils/{RELEASED_LESSONS}/*/{RECORD}"):
        record = json.loads(path.read_bytes())
        if record["seed"] == seed:
            expected = {label: _without_values(one) for label, one in record["expected"].items()}
            path.write_text(json.dumps({"seed": seed, "expected": expected}))
            withheld |= {f"{path.parent.name.partition('_')[0]}_{label}" for label in expected}
    return withheld


def take_answers(cell: NotebookNode) -> list[str]:
    """Remove from the cell's outputs the answers that it handed over."""
    outputs = cell.get("outputs", [])
    answers = [o.data[HANDED_OVER] for o in outputs if HANDED_OVER in o.get("data", {})]
    outputs[:] = [o for o in outputs if HANDED_OVER not in o.get("data", {})]
    return [str(answer) for answer in answers]


class Judge:
    """For one paper at a time. Its process starts when it is first needed, and serves many."""

    def __init__(self, package: Path, exercises: set[str], folder: Path) -> None:
        self.exercises, self.folder = exercises, folder
        self.environment = Sandbox(package, None).environment(folder)
        self.process: psutil.Popen | None = None

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(psutil.Error, OSError), process:
                process.kill()

    def _ask(self, exercise: str, answer: str) -> list[str]:
        if not self.process or self.process.poll() is not None:
            self.close()
            self.process = psutil.Popen(
                [sys.executable, "-m", "course_utils.exercises.marking_judge"],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        try:
            print(json.dumps([exercise, answer]), file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())
        except (OSError, ValueError):
            self.close()
            raise JudgeStopped from None

    def give_verdict(self, cell: NotebookNode, answers: list[str]) -> None:
        """Replace what the paper says of itself in a check cell, if the judge has that exercise."""
        named = CHECK_NAME.search(cell.source) if is_check(cell) else None
        if not named or named[1] not in self.exercises:
            return
        errors = [output for output in cell.outputs if output.output_type == "error"]
        status: str | None
        if answers:
            status, text = self._ask(named[1], answers[-1])  # one try, however many it hands over
        else:
            status, text = verdict_of(cell)  # it can say that it is blank, or that its code failed
        if status is None or (status == RIGHT and not answers):
            cell.outputs = errors
            return
        cell.outputs = [verdict_output(status, text), *errors]
        if status != RIGHT and not errors:  # nbgrader gives points to a cell that has no error
            failure = {"ename": "ExerciseNotPassed", "evalue": f"{named[1]}: {status}"}
            cell.outputs.append(nbformat.v4.new_output("error", **failure))
