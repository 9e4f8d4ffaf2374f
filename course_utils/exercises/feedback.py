"""`check` and `progress`: run an exercise's check, and show what it found."""

import html
import inspect
import io
import os
import re
from contextlib import redirect_stderr
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from IPython.display import display

from course_utils.exercises.judging import (
    Check,
    NotAttempted,
    Wrong,
    reject_blanks,
    unused_arguments,
)

RIGHT, WRONG, BLANK = "right", "wrong", "not attempted"
LOOKS = {
    RIGHT: ("✓ Right", "#1a9850"),
    WRONG: ("✗ Wrong", "#e66101"),
    BLANK: ("○ Not attempted", "#8a8a8a"),
}


class Verdict(NamedTuple):
    status: str
    message: str = ""


class ExerciseNotPassed(AssertionError):
    """Raised only while nbgrader marks, since it gives the points unless a cell fails."""


_latest: dict[str, str] = {}  # each exercise's status, with the latest check last

if formatter := getattr(get_ipython(), "display_formatter", None):
    # A blank exercise ends in `...`, which would otherwise be echoed as "Ellipsis".
    formatter.ipython_display_formatter.for_type(type(...), lambda _: None)


def exercises_of(notebook: str) -> dict[str, Check]:
    """The checks of a notebook such as "03", in the order in which they are written."""
    module = f"course_utils.exercises.notebook_{notebook}"
    if not notebook.isdecimal() or find_spec(module) is None:
        return {}
    members = vars(import_module(module)).items()
    return {
        f"{notebook}_{n}": f for n, f in members if inspect.isfunction(f) and hasattr(f, "title")
    }


def _find(name: str) -> Any:
    known = exercises_of(str(name).partition("_")[0])
    if name not in known:
        raise ValueError(
            f"There is no exercise called {name!r}. Use the name that the check cell came with"
            + (f": one of {list(known)}." if known else ', such as "01_guesses".')
        )
    return known[name]


def judge(name: str, answer: Any, **given: Any) -> Verdict:
    checker = _find(name)
    try:
        inspect.signature(checker).bind(answer, **given)
    except TypeError as error:
        raise TypeError(f"check({name!r}, ...): {error}. Restore the check cell.") from None
    try:
        # Any stderr, even a warning from the student's own code, costs a test cell its marks.
        with redirect_stderr(io.StringIO()):
            reject_blanks(answer)
            checker(answer, **given)
    except NotAttempted:
        return Verdict(BLANK, "Fill in the cell above, run it, then run this one.")
    except Wrong as mistake:
        unused = [f"Your function never uses `{name}`." for name in unused_arguments(answer)]
        return Verdict(WRONG, " ".join([str(mistake), *unused[:1]]))
    except Exception as error:
        return Verdict(
            WRONG,
            f"The answer is not in the form asked for ({type(error).__name__}).",
        )
    return Verdict(RIGHT)


def _show(rows: list[tuple[str, str]], metadata: dict[str, Any]) -> None:
    plain = "\n".join(f"{LOOKS[status][0]}: {text}" for status, text in rows)
    if get_ipython() is None:
        print(plain)
        return
    page = ""
    for status, text in rows:
        heading, color = LOOKS[status]
        body = re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))
        page += (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 5px solid {color}; '
            f'background: {color}1f; padding: 6px 10px; margin: 2px 0">'
            f"<b>{heading}:</b> {body}</div>"
        )
    display({"text/plain": plain, "text/html": page}, raw=True, metadata=metadata)


def check(name: str, answer: Any, **given: Any) -> None:
    """Say whether an answer is right, wrong or not attempted, with a hint if it is wrong."""
    verdict = judge(name, answer, **given)
    _latest.pop(name, None)
    _latest[name] = verdict.status
    title = _find(name).title
    text = f"{title}{'' if title.endswith('?') else '.'} {verdict.message}".strip()
    _show([(verdict.status, text)], {"knn_course": {"exercise": name, "status": verdict.status}})
    if verdict.status != RIGHT and os.environ.get("NBGRADER_EXECUTION"):
        raise ExerciseNotPassed(f"{name}: {verdict.status}")


def progress() -> None:
    """Show each exercise of this notebook as its latest check left it."""
    if not _latest:
        print("No check has run since the kernel started. Choose Run > Run All Cells.")
        return
    notebook = list(_latest)[-1].partition("_")[0]
    rows = [(_latest.get(name, BLANK), _find(name).title) for name in exercises_of(notebook)]
    _show(rows, {})
    right = sum(status == RIGHT for status, _ in rows)
    print(f"{right} of {len(rows)} right. Answers in words are not counted here.")
