"""A drawn question as HTML, for the notebook, the book and exams."""

import base64
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_utils.questions.generators import INCHES, Choice, Drawn

WIDTH = round(INCHES[0] * 96)  # in CSS pixels. The picture has twice as many, for print.
FormulaWriter = Callable[[str, bool], str]  # from LaTeX, and whether it has a line of its own


class QuestionHtml(NamedTuple):
    text: str  # ends with the figure, if there is one
    choices: list[Choice]
    working: str
    key: str


def mathml(latex: str, is_block: bool) -> str:
    """Browsers draw MathML themselves, with no script and no network."""
    return convert(latex, display="block" if is_block else "inline")


def data_url(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def question_html(
    drawn: Drawn,
    formula: FormulaWriter = mathml,
    address_of: Callable[[bytes], str] = data_url,
) -> QuestionHtml:
    """`address_of` is given the figure as a PNG, and says where the page will find it."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.use(
        dollarmath_plugin,
        double_inline=True,
        renderer=lambda latex, options: formula(latex, options["display_mode"]),
    )
    question = drawn.question
    text = markdown.render(question.text)
    if question.plot:
        address, description = address_of(question.png), question.plot_description
        text += f'<p><img src="{escape(address)}" alt="{escape(description)}" width="{WIDTH}"/></p>'
    choices = [
        Choice(letter, markdown.render(choice), markdown.render(why_wrong))
        for letter, choice, why_wrong in drawn.choices
    ]
    return QuestionHtml(text, choices, markdown.render(question.working), drawn.key)
