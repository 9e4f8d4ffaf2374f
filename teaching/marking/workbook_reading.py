"""Read the marks in written.xlsx, and in each marker's copy of it."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.worksheet.worksheet import Worksheet

from course_utils.student.errors import CourseError
from teaching.marking.records import Question
from teaching.marking.rubric import Item, Ticks, full_comment, rubric_items, ticked_points
from teaching.marking.workbook import (
    GUIDE_ROW,
    TICKS_FORMULA,
    WORKBOOK,
    cell_text,
    comment_digest,
    tick_headings,
)

NEEDED = ("Answer", "Baseline", "Points", "Comment")
OPTIONAL = ("Record", "Note", "Student", "Name")  # 2.0.0 wrote the last two
OUTSIDE = (
    "something is typed outside the table's columns, and would be lost. "
    "Move it to Points or Comment, or clear it."
)


@dataclass
class Row:
    file: str
    student_id: str
    question_id: str
    points: float | None
    comment: str
    # What the row showed when the workbook was written:
    answer_digest: str
    shown_points: float | None
    shown_comment: str  # its digest
    showed_disagreement: bool

    @property
    def is_edited(self) -> bool:
        return (self.points, comment_digest(self.comment)) != (
            self.shown_points,
            self.shown_comment,
        )


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip()


def _points(text: str, question: Question) -> float | None:
    if not text:
        return None
    if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", text):
        points = float(text.replace(",", "."))
        if points <= question.points:
            return points
    raise ValueError(
        f"Points holds {text[:40]!r}. Type a number from 0 to {question.points:g}, or clear it."
    )


def _ticks(cells: dict[str, str], items: list[Item]) -> Ticks:
    typed = [cells.get(heading, "").lower() for heading in tick_headings(items)]
    if not any(typed):
        return ()
    if set(typed) - {"x", ""}:
        raise ValueError("a part holds something other than x. Type x, or clear it.")
    *ticks, no_part = map(bool, typed)
    if no_part and any(ticks):
        raise ValueError("both a part and No part are ticked. Clear one of them.")
    return tuple(ticks)


def _read_row(file: str, cells: dict[str, str], questions: dict[str, Question]) -> Row:
    try:
        baseline = json.loads(cells["Baseline"])
        student, question_id = baseline["student"], baseline["question"]
        answer, shown, shown_comment = baseline["answer"], baseline["points"], baseline["comment"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            "its hidden Baseline cell is missing or damaged, so the row belongs to no answer. "
            "Undo that change, or note the row's mark and delete the row."
        ) from None
    if "Student" in cells and cells["Student"] != cell_text(student):
        raise ValueError(
            f"Student holds {cells['Student']!r}, but the answer is by {student!r}. "
            "Put the right id back, and sort whole rows only."
        )
    if question_id not in questions:
        raise ValueError(
            f"this assignment has no written question {question_id!r}. "
            "Note the sheet's marks, and delete the sheet."
        )
    items = rubric_items(questions[question_id])
    known = [*NEEDED, *OPTIONAL, *tick_headings(items)]
    if any(text for heading, text in cells.items() if heading not in known):
        raise ValueError(OUTSIDE)
    ticks = _ticks(cells, items)
    if shown is not None and _same(cells["Points"], shown):
        points = shown  # a mark from Formgrader may exceed the maximum
    elif ticks and not cells["Points"]:
        points = ticked_points(items, ticks)
    else:
        points = _points(cells["Points"], questions[question_id])
    comment = full_comment(items, ticks, cells["Comment"])
    disagreement = baseline.get("disagreement", False)
    return Row(
        file, student, question_id, points, comment, answer, shown, shown_comment, disagreement
    )


def _same(text: str, points: float) -> bool:
    try:
        return abs(float(text.replace(",", ".")) - points) < 1e-9
    except ValueError:
        return False


def _is_typed_formula(cell: Any) -> bool:
    return cell.data_type == "f" and not str(cell.value).startswith(TICKS_FORMULA)


def _rows(sheet: Worksheet, computed: Callable[[], Workbook]) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything. A formula gives its result, or itself if it has none."""
    for row in sheet.iter_rows():
        texts = []
        for cell in row:
            if _is_typed_formula(cell):
                result = computed()[sheet.title][cell.coordinate]
                value = None if result.data_type == "e" else result.value
                texts.append(_text(value) or _text(cell.value))
            else:
                texts.append("" if cell.data_type == "f" else _text(cell.value))
        if any(texts):
            yield row[0].row, texts


def _open(path: Path) -> tuple[Workbook, Callable[[], Workbook]]:
    """The workbook as typed, and a way to load it with its formulas' results, which few need."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise CourseError(
            f"Cannot read {path}: {error.strerror}. If it is open in a spreadsheet program, "
            "save and close it. Then run the command again."
        ) from error
    try:
        typed = load_workbook(io.BytesIO(content))
        return typed, cache(lambda: load_workbook(io.BytesIO(content), data_only=True))
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise CourseError(
            f"{path} is damaged, or is not an .xlsx workbook. Open it and save it as .xlsx, or "
            "move it away to get a new one with the marks that the gradebook already has."
        ) from error


def _headings(texts: list[str]) -> list[str]:
    return [text.partition("\n")[0].strip() for text in texts]


def _holds_an_answer(rows: list[tuple[int, list[str]]]) -> bool:
    return any('"answer": "' in text for _, texts in rows for text in texts)


def read_workbook(path: Path, questions: list[Question]) -> list[Row]:
    """Every answer's row. Some other workbook that was saved in the folder has none."""
    typed, computed = _open(path)
    sheets = {sheet.title: list(_rows(sheet, computed)) for sheet in typed.worksheets}
    if path.name != WORKBOOK and not any(map(_holds_an_answer, sheets.values())):
        return []
    written = {question.id: question for question in questions if question.is_written}
    found: list[Row] = []
    edited: dict[tuple[str, str], Row] = {}
    faults = []
    for title, rows in sheets.items():
        tops = [i for i, (_, texts) in enumerate(rows) if set(NEEDED) <= set(_headings(texts))]
        # Headings sorted in among the answers would hide the rows above them.
        if not tops or _holds_an_answer(rows[: tops[0]]):
            if rows:
                faults.append(
                    f"Sheet {title!r}: the headings {', '.join(NEEDED)} must stand above the "
                    "answers. Put them back, or move a sheet of your own to another file."
                )
            continue
        headings = _headings(rows[tops[0]][1])
        for number, texts in rows[tops[0] + 1 :]:
            cells = {heading: texts[headings.index(heading)] for heading in headings}
            if cells["Baseline"] == GUIDE_ROW:
                continue
            try:
                if sum(map(bool, texts)) > sum(map(bool, cells.values())):
                    raise ValueError(OUTSIDE)
                row = _read_row(path.name, cells, written)
                if (
                    row.is_edited
                    and edited.setdefault((row.student_id, row.question_id), row) != row
                ):
                    raise ValueError("another row marks the same answer. Delete one of them.")
                found.append(row)
            except ValueError as error:
                faults.append(f"Sheet {title!r}, row {number}: {error}")
    if faults:
        more = [f"And {len(faults) - 10} more."] if len(faults) > 10 else []
        heading = f"No marks were taken from {path}. Fix it, save it, and run the command again."
        raise CourseError("\n".join([heading, *faults[:10], *more]))
    return found


def read_workbooks(folder: Path, questions: list[Question]) -> list[Row]:
    # Spreadsheet programs and macOS leave files of their own that start with ~ or a dot.
    paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith(("~", "."))]
    for path in paths:
        if path.suffix.lower() in (".ods", ".xls", ".numbers"):
            print(f"{path.name} was not read. If it holds marks, save it as .xlsx.")
    workbooks = [path for path in paths if path.suffix.lower() == ".xlsx"]
    return [row for path in workbooks for row in read_workbook(path, questions)]
