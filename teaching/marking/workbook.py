"""Write the workbook in which written answers are marked, one sheet for each question."""

import hashlib
import io
import json
import re
import textwrap
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.fonts import DEFAULT_FONT
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from teaching.marking.records import Flag, Mark, Question, Result
from teaching.marking.reports import save
from teaching.marking.rubric import Item, model_answer, rubric_items, split_comment, ticked_points
from teaching.marking.similarity import like_answers_together

WORKBOOK = "written.xlsx"
NO_PART = "No part"
GUIDE_ROW = "guide"  # in Baseline, for a row that holds no student's answer
TICKS_FORMULA = "=IF(COUNTA("
FIRST_ANSWER_ROW = 4
TEXT, COMMENT, POINTS = "Marking text", "Marking comment", "Marking points"  # the cells' styles
RULE = Side("thin", color="BBBBBB")
DISAGREEMENT = "disagreement"  # a kind of flag
LINE_HEIGHT, MOST_LINES = 15, 26  # Excel's rows stop at 409 points
LONGEST_TEXT = 16_000  # Excel's cells stop at 32,767 UTF-16 units, and a character may take two
NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
INSTRUCTIONS = (
    "Type x under each part that an answer earns, or under No part. A number typed in Points "
    "overrules the ticks. Students see the points for each part, and your comment, but not the "
    "rubric's wording. Then save and close this file, and run the mark command again."
)


def digest(answer: str) -> str:
    return hashlib.sha256(answer.encode(errors="surrogatepass")).hexdigest()


def cell_text(text: str) -> str:
    text = NOT_XML.sub("\ufffd", re.sub(r"\r\n?", "\n", text)).strip()
    # Spreadsheet programs read _x0041_ as an escape; a zero-width space keeps it as typed.
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_\u200b", text)
    if len(text) > LONGEST_TEXT:
        return text[:LONGEST_TEXT] + "\n[Cut short here. Formgrader has the rest.]"
    return text


def comment_digest(comment: str) -> str:
    """Ignores spacing, which a spreadsheet program may change on saving."""
    return digest(" ".join(cell_text(comment).split()))


def _unwrapped(markdown: str) -> str:
    """Join the lines of each paragraph or bullet, since a cell does its own wrapping."""
    return re.sub(r"(?<=\S)\n *(?!- )(?=\S)", " ", markdown).replace("**", "")


def _line_count(text: str, width: int) -> int:
    return sum(len(textwrap.wrap(line, width)) or 1 for line in text.split("\n"))


def tick_headings(items: list[Item]) -> list[str]:
    parts = [f"Part {number} ({item.points:g})" for number, item in enumerate(items, 1)]
    return [*parts, NO_PART] if parts else []


def _add_styles(workbook: Workbook) -> None:
    """Naming a cell's style is several times quicker than setting its parts."""
    text: dict[str, Any] = {
        "font": DEFAULT_FONT,
        "alignment": Alignment(wrap_text=True, vertical="top"),
        "border": Border(bottom=RULE),
        "number_format": "@",  # text now, and when typed over
    }
    to_fill_in = PatternFill("solid", fgColor="FFF9DB")
    centered = Alignment(horizontal="center", vertical="top")
    boxed = Border(left=RULE, right=RULE, bottom=RULE)
    workbook.add_named_style(NamedStyle(TEXT, **text))
    workbook.add_named_style(NamedStyle(COMMENT, fill=to_fill_in, **text))
    workbook.add_named_style(NamedStyle(POINTS, DEFAULT_FONT, to_fill_in, boxed, centered))


def _put_row(sheet: Worksheet, row: int, values: list[Any], widths: list[int]) -> None:
    lines = 1
    for column, (value, width) in enumerate(zip(values, widths, strict=True), 1):
        cell = sheet.cell(row, column)
        cell.style = TEXT
        if isinstance(value, str):
            cell.value = cell_text(value)
            cell.data_type = "s"
            lines = max(lines, _line_count(cell.value, width) if width else 1)
        else:
            cell.value = value
    sheet.row_dimensions[row].height = LINE_HEIGHT * min(lines, MOST_LINES) + 8


def _points_formula(items: list[Item], ticks: list[str]) -> str:
    """Shows the marker the sum at once. Reading the workbook adds up the ticks again."""
    terms = [f"{item.points:g}*COUNTA({cell})" for item, cell in zip(items, ticks, strict=False)]
    return f'{TICKS_FORMULA}{ticks[0]}:{ticks[-1]})=0,"",{"+".join(terms)})'


def _notes(result: Result, question: Question) -> list[Flag]:
    """The flags that ask for an answer to be marked again. Its row has no name to find it by."""
    flags = [flag for flag in result.flags if flag.question == question.id]
    return [flag for flag in flags if flag.kind in (DISAGREEMENT, "answer changed")]


def _put_answer(
    sheet: Worksheet, row: int, widths: dict[str, int], result: Result, mark: Mark
) -> None:
    answer = mark.answer.strip() or "(no answer)"
    if _line_count(cell_text(answer), widths["Answer"]) > MOST_LINES:
        answer = f"[Too long to show whole. Read it in the formula bar.]\n{answer}"
    items, notes = rubric_items(mark.question), _notes(result, mark.question)
    ticks, own_words = split_comment(items, mark.comment)
    baseline = {
        "student": result.student.id,
        "question": mark.question.id,
        "answer": digest(mark.answer),
        "points": mark.points,
        "comment": comment_digest(mark.comment),
        "disagreement": any(flag.kind == DISAGREEMENT for flag in notes),
    }
    values: dict[str, Any] = {
        "Answer": answer,
        "Record": result.project_record,
        "Note": "\n".join(flag.message for flag in notes),
        "Baseline": json.dumps(baseline),
        "Points": mark.points,
        "Comment": own_words,
    }
    headings = tick_headings(items)
    if ticks:
        ticked = zip(headings, [*ticks, not any(ticks)], strict=True)
        values |= {heading: "x" for heading, tick in ticked if tick}
    _put_row(sheet, row, [values.get(name) for name in widths], list(widths.values()))
    cells = {name: sheet.cell(row, column) for column, name in enumerate(widths, 1)}
    if items and mark.points == (ticked_points(items, ticks) if ticks else None):
        cells["Points"].value = _points_formula(items, [cells[h].coordinate for h in headings])
    cells["Comment"].style = COMMENT
    for name in [*headings, "Points"]:
        cells[name].style = POINTS


def _column_widths(question: Question, results: list[Result]) -> dict[str, int]:
    widths = {"Answer": 60}
    if any(result.project_record for result in results):
        widths = {"Answer": 45, "Record": 40}
    if any(_notes(result, question) for result in results):
        widths["Note"] = 30
    widths["Baseline"] = 0  # hidden; it stands between the others so that sorting moves it too
    if items := rubric_items(question):
        widths |= dict.fromkeys(tick_headings(items), max(13, 66 // len(items))) | {NO_PART: 6}
    return widths | {"Points": 8, "Comment": 30}


def _put_guide(sheet: Worksheet, question: Question, widths: dict[str, int]) -> None:
    """The headings, which stay in view, and below them the question and its model answer."""
    items = rubric_items(question)
    wordings = dict(zip(tick_headings(items), [item.wording for item in items], strict=False))
    wordings["Answer"] = f"{question.title} (points: 0 to {question.points:g})"
    headings = [f"{name}\n{wordings.get(name, '')}" for name in widths]
    _put_row(sheet, 1, headings, list(widths.values()))
    for cell, width in zip(sheet[1], widths.values(), strict=True):
        cell.font = Font(name="Calibri", size=10, bold=True)
        cell.fill = PatternFill("solid", fgColor="DDE5F0")
        sheet.column_dimensions[cell.column_letter].width = width or 10
        sheet.column_dimensions[cell.column_letter].hidden = not width
    sheet.freeze_panes = "A2"
    guide = model_answer(question) if items else question.guide
    advice = [f"Part {n}: {i.if_missed}" for n, i in enumerate(items, 1) if i.if_missed]
    beside = [
        INSTRUCTIONS if items else "Type the points, and a comment for the student if you wish.",
        "\n".join(["A student who misses a part reads:", *advice]) if advice else "",
    ]
    first = list(widths).index("Baseline") + 2
    for row, text in enumerate([question.prompt, f"Model answer: {guide}"], 2):
        values = {"Answer": _unwrapped(text), "Baseline": GUIDE_ROW}
        left = [values.get(name) for name in widths][: first - 1]
        sizes = list(widths.values())
        right = sum(sizes[first - 1 :])
        _put_row(sheet, row, [*left, beside[row - 2]], [*sizes[: first - 1], right])
        for cell in sheet[row]:
            cell.fill = PatternFill("solid", fgColor="F1F3F5")
        sheet.merge_cells(start_row=row, end_row=row, start_column=first, end_column=len(widths))


def _fill_sheet(sheet: Worksheet, question: Question, results: list[Result]) -> None:
    widths = _column_widths(question, results)
    _put_guide(sheet, question, widths)
    answered = [(result, mark) for result in results if (mark := result.mark_for(question))]
    order = like_answers_together([mark.answer for _, mark in answered])
    for row, place in enumerate(order, FIRST_ANSWER_ROW):
        _put_answer(sheet, row, widths, *answered[place])
    if answered and (headings := tick_headings(rubric_items(question))):
        first, last = (get_column_letter(list(widths).index(headings[i]) + 1) for i in (0, -1))
        only_x = DataValidation(
            type="list", formula1='"x"', showErrorMessage=True, allow_blank=True
        )
        only_x.error = "Type x, or leave the cell empty."
        only_x.add(f"{first}{FIRST_ANSWER_ROW}:{last}{sheet.max_row}")
        sheet.add_data_validation(only_x)


def write_workbook(path: Path, questions: list[Question], results: list[Result]) -> None:
    """Replace the workbook at `path`. Take the marks that are in it first."""
    written = [question for question in questions if question.is_written]
    if not written:
        return
    workbook = Workbook()
    workbook.remove(workbook.active)
    _add_styles(workbook)
    for number, question in enumerate(written, 1):
        title = f"{number} {question.id}"[:31]  # Excel's limit
        _fill_sheet(workbook.create_sheet(title), question, results)
    content = io.BytesIO()
    workbook.save(content)
    save(path, content.getvalue())
