"""The page that tells a student how their paper was marked."""

from functools import cache
from pathlib import Path

import jinja2
import mistune

from teaching.marking.records import Assignment, Question, Result


def total(result: Result, questions: list[Question]) -> float | None:
    """The points earned on `questions`, or None while any of them is pending."""
    earned = {mark.question.id: mark.points for mark in result.marks}
    parts = [earned.get(question.id) for question in questions if question.points]
    known = [part for part in parts if part is not None]
    return sum(known) if len(known) == len(parts) else None


def as_points(points: float | None) -> str:
    return "pending" if points is None else f"{points:g}"


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    points=as_points, total=total, markdown=cache(mistune.create_markdown(escape=True))
)


def feedback_page(assignment: Assignment, questions: list[Question], result: Result) -> str:
    """One self-contained page, with no model answer and no note meant for the instructor."""
    return TEMPLATES.get_template("feedback.html").render(
        assignment=assignment, questions=questions, result=result
    )
