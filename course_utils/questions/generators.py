"""What a lesson's questions.py is built from, and how a question is drawn from it.

A generator is a function in that file, listed in its GENERATORS. It takes a numpy random generator,
and returns a Question, or None if the numbers that it drew make a poor one, as a tie would.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from course_utils.data.locations import LESSONS
from course_utils.exercises.catalog import Lesson, load_module

QUESTIONS = "questions.py"
LETTERS = "abcd"
MOST_DRAWS = 500
INCHES = (4.6, 3.2)  # of a figure


@dataclass
class Question:
    """Every text is Markdown, with tables, code and $formulas$."""

    text: str
    right: str
    wrong: list[tuple[str, str]]  # three or more wrong choices, each with why it is wrong
    working: str
    plot: Callable[[Axes], object] | None = None  # it must be readable when printed in gray
    plot_description: str = ""  # for a screen reader: enough to answer the question from

    @cached_property
    def png(self) -> bytes:
        """The plot. Drawing is slow, so an exam's paper, Canvas and Moodle forms share it."""
        assert self.plot
        # pyplot would also show the figure, and savefig would draw it twice.
        figure = Figure(figsize=INCHES, dpi=2 * 96, facecolor="white", layout="constrained")
        self.plot(figure.subplots())
        picture = BytesIO()
        FigureCanvasAgg(figure).print_png(picture)
        return picture.getvalue()


Generator = Callable[[np.random.Generator], Question | None]


class Choice(NamedTuple):
    letter: str
    text: str
    why_wrong: str  # empty for the right one


class Drawn(NamedTuple):
    """One variant of a question, with four choices in a random order."""

    question: Question
    choices: list[Choice]

    @property
    def key(self) -> str:
        return next(choice.letter for choice in self.choices if not choice.why_wrong)


def generators_in(folder: Path) -> dict[str, Generator]:
    """Each kind of question in a lesson's folder, under a name such as "03_best_k"."""
    path = folder / QUESTIONS
    listed = load_module(path).GENERATORS if path.is_file() else []
    return {f"{folder.name[:2]}_{generator.__name__}": generator for generator in listed}


def generators_of(lesson: Lesson) -> dict[str, Generator]:
    return generators_in(LESSONS / lesson.folder)


def draw(generator: Generator, rng: np.random.Generator) -> Drawn:
    for _ in range(MOST_DRAWS):
        question = generator(rng)
        if question is None:
            continue
        texts = [question.right, *(text for text, _ in question.wrong)]
        # If a mistake gives the right answer, or two give one choice, a reply would be false.
        if len(set(texts)) < len(texts) or len(texts) < len(LETTERS):
            continue
        picked = rng.choice(len(question.wrong), len(LETTERS) - 1, replace=False)
        offered = [(question.right, ""), *(question.wrong[index] for index in picked)]
        order = zip(LETTERS, rng.permutation(len(offered)), strict=True)
        return Drawn(question, [Choice(letter, *offered[index]) for letter, index in order])
    raise ValueError(
        f"{generator.__name__} gave no question with four different choices in {MOST_DRAWS} draws. "
        "Let it draw from more numbers, or give it more wrong choices."
    )
