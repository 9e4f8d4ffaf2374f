"""`check` and `progress`: run an exercise's check, and show what it found."""

import html
import inspect
import io
import os
import re
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from IPython.display import display

from course_utils.exercises.catalog import Exercise, Lesson, checks_of, find, lessons
from course_utils.exercises.expected import recorded_check
from course_utils.exercises.help import this_notebook, where_to_get_help
from course_utils.exercises.judging import (
    CANNOT_TELL,
    NotAttempted,
    Wrong,
    expect_choice,
    reject_blanks,
)
from course_utils.exercises.plain_errors import explain_stopped_cell
from course_utils.exercises.record import save_status, saved_status
from course_utils.exercises.student_code import (
    blank_variable,
    error_of_answer_cell,
    names_set,
    notebook_variables,
    unused_arguments,
)

RIGHT, WRONG, BLANK, FAILED = "right", "wrong", "not attempted", "check failed"
UNCHECKED, GONE = "not checked yet", "no such exercise"
DONE, STARTED, NOT_STARTED = "done", "started", "not started"  # of a whole notebook
ATTEMPTED = (RIGHT, WRONG)  # only these are saved, so running a blank notebook saves nothing
LOOKS = {
    RIGHT: ("✓ Right", "#1a9850"),
    WRONG: ("✗ Wrong", "#e66101"),
    BLANK: ("○ Not attempted", "#8a8a8a"),
    FAILED: ("⚠ The check failed", "#5e3c99"),
    UNCHECKED: ("○ Not checked yet", "#8a8a8a"),
    GONE: ("○ No such exercise", "#8a8a8a"),
    DONE: ("✓ Done", "#1a9850"),
    STARTED: ("◐ Started", "#2b8fd6"),
    NOT_STARTED: ("○ Not started", "#8a8a8a"),
}


class Verdict(NamedTuple):
    status: str
    message: str = ""


class ExerciseNotPassed(AssertionError):
    """Raised only during marking: nbgrader gives a cell its points unless the cell raises."""

    def _render_traceback_(self) -> list[str]:
        return []  # no traceback is needed, because the verdict is already shown


class CheckFailed(RuntimeError):
    """Raised during marking if the check itself breaks, so that a person can mark the answer."""


_latest: dict[str, str] = {}  # each exercise's status, with the latest check last
_wrong_tries: Counter[str] = Counter()
_stops: dict[str, str] = {}  # for each variable, why the cell that sets it last stopped


def _explain_a_missing_answer(result: Any) -> None:
    """Explain the NameError in a check cell whose answer cell has never run to its end."""
    error, cell = result.error_before_exec or result.error_in_exec, result.info.raw_cell
    if not isinstance(error, Exception):
        return
    if not cell.startswith("check("):
        _stops.update(dict.fromkeys(names_set(cell), explain_stopped_cell(error)))
    elif isinstance(error, NameError):
        advice = "Run the cells above. If one shows an error, fix that first."
        advice = _stops.get(str(error.name), advice)
        _show([(UNCHECKED, f"`{error.name}` has no value yet. {advice}")], {})


def set_up_checks() -> None:
    """Let the checks explain an answer cell that stopped with an error. Call it once.

    Examples
    --------
    >>> set_up_checks()
    """
    shell: Any = get_ipython()
    if shell:
        # A blank exercise ends in `...`, which would otherwise be shown as "Ellipsis".
        shell.display_formatter.ipython_display_formatter.for_type(type(...), lambda _: None)
        shell.events.register("post_run_cell", _explain_a_missing_answer)


def _failed(error: Exception) -> Verdict:
    return Verdict(
        FAILED,
        f"Your answer was not judged. The check stopped with {type(error).__name__}: "
        f"{error}. Restart the kernel and run all cells. If it fails again, tell your instructor.",
    )


def _wrong(hint: str, answer: Any) -> Verdict:
    facts = [f"Your function never uses `{name}`." for name in unused_arguments(answer)[:1]]
    if variables := notebook_variables(answer):
        names = ", ".join(f"`{name}`" for name in variables)
        facts.insert(0, f"Your code reads the notebook's {names}, but the check uses its own data.")
    return Verdict(WRONG, " ".join([*facts, hint.replace(CANNOT_TELL, "") if facts else hint]))


def _blank(name: str, answer: Any) -> Verdict:
    if _is_marking():
        return Verdict(BLANK)
    if hasattr(answer, "set_points"):
        return Verdict(BLANK, "Edit the playground's points, or call `set_points`. Then run this.")
    advice = "Fill in the cell above, run it, then run this one."
    history = getattr(get_ipython(), "user_ns", {}).get("_ih")  # IPython's list of cells run
    variable, worked = blank_variable(name, history) if history and answer is ... else (None, False)
    if not variable:
        return Verdict(BLANK, advice)
    assign = f"`{variable}` is still `...`: assign your answer to it, with `{variable} =` in front."
    if worked:
        return Verdict(WRONG, f"{assign} If your cell stopped at an error, fix that first.")
    return Verdict(BLANK, f"{advice} {assign}")


def _no_such_exercise(name: Any) -> Verdict:
    number = re.match(r"\d\d(?=_)", str(name))
    if number and number[0] not in lessons():
        return Verdict(
            GONE,
            f"Notebook {number[0]} is not released yet in this copy of the course, or was "
            "removed. Get the newest copy from your instructor, and restart the kernel.",
        )
    return Verdict(
        GONE,
        "This version of the course has no check by that name. If you changed the name, put it "
        "back. Otherwise the exercise was taken out, and you can go on to the next cell.",
    )


def _checker(name: str, lesson: Lesson, exercise: Exercise) -> Callable[..., str | None]:
    if exercise.choices:
        return partial(expect_choice, exercise.choices, exercise.if_chosen, exercise.why)
    label = name.partition("_")[2]
    return recorded_check(lesson.folder, label) or getattr(checks_of(lesson), label)


def _judge(name: str, answer: Any, given: dict[str, Any]) -> tuple[str, Verdict]:
    """The exercise's title, and the verdict."""
    found = find(name)
    if not found or found[1].is_written:
        return f"`{name}`", _no_such_exercise(name)
    title = found[1].title
    try:
        checker = _checker(name, *found)
    except Exception as error:
        return title, _failed(error)
    try:
        inspect.signature(checker).bind(answer, **given)
    except TypeError as error:
        raise TypeError(f"check({name!r}, ...): {error}. Restore the check cell.") from None
    try:
        # nbgrader gives no points to a cell that writes to stderr, even if it is only a warning.
        with redirect_stderr(io.StringIO()):
            reject_blanks(answer)
            why = checker(answer, **given)
        verdict = Verdict(RIGHT, why or "")
    except NotAttempted:
        verdict = _blank(name, answer)
    except Wrong as mistake:
        verdict = _wrong(str(mistake), answer)
    except Exception as error:
        verdict = _failed(error)
    if verdict.status in (WRONG, BLANK) and (stop := error_of_answer_cell(name, get_ipython())):
        verdict = Verdict(WRONG, explain_stopped_cell(stop))
    return title, verdict


def judge(name: str, answer: Any, **given: Any) -> Verdict:
    return _judge(name, answer, given)[1]


def _sentence(title: str, verdict: Verdict) -> str:
    return f"{title}{'' if title.endswith('?') else '.'} {verdict.message}".strip()


def verdict_line(name: str, answer: Any) -> tuple[str, str]:
    """The status, and the verdict as `check` would print it."""
    title, verdict = _judge(name, answer, {})
    return verdict.status, f"{LOOKS[verdict.status][0]}: {_sentence(title, verdict)}"


def _is_marking() -> bool:
    return bool(os.environ.get("NBGRADER_EXECUTION"))


def notebook_folder() -> Path | None:
    """The folder in which progress is saved. None in a script, and during marking."""
    folder = getattr(get_ipython(), "starting_dir", None)
    return Path(folder) if folder and not _is_marking() else None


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
    """Say whether an answer is right, wrong or not attempted, with a hint if it is wrong.

    Parameters
    ----------
    name : str
        The exercise's name, as written in its check cell.
    answer : value or function
        Your answer. Give a function by its name, without brackets.
    **given
        The notebook's data that this check needs. The check cell already passes it.

    Examples
    --------
    >>> check("00_first", ...)  # doctest: +ELLIPSIS
    ○ Not attempted: ...
    """
    title, verdict = _judge(name, answer, given)
    name = str(name)
    if verdict.status != GONE:
        _latest.pop(name, None)
        _latest[name] = verdict.status
    if verdict.status in ATTEMPTED and (folder := notebook_folder()):
        save_status(folder, name, verdict.status)
    _wrong_tries[name] = _wrong_tries[name] + 1 if verdict.status == WRONG else 0
    text = f"{_sentence(title, verdict)} {where_to_get_help(name, _wrong_tries[name])}".strip()
    _show([(verdict.status, text)], {"knn_course": {"exercise": name, "status": verdict.status}})
    if verdict.status == FAILED and _is_marking():
        raise CheckFailed(f"{name}: {verdict.message}")
    if verdict.status != RIGHT and _is_marking():
        raise ExerciseNotPassed(f"{name}: {verdict.status}")


def _status(name: str) -> str:
    folder = notebook_folder()
    saved = saved_status(folder, name) if folder else None
    latest = _latest.get(name, UNCHECKED)
    return saved if saved in ATTEMPTED and latest == UNCHECKED else latest


def _notebook_rows(lesson: Lesson) -> list[tuple[str, str]]:
    rows = []
    for name, exercise in lesson.exercises.items():
        if not exercise.is_written:
            is_saved = name not in _latest and _status(name) in ATTEMPTED
            rows.append((_status(name), exercise.title + " (saved from an earlier run)" * is_saved))
    return rows


def _tally(lesson: Lesson) -> tuple[str, str]:
    """A whole notebook's status and count. Optional exercises are counted separately."""
    checked = {name: e for name, e in lesson.exercises.items() if not e.is_written}
    right, extra = (
        [_status(name) == RIGHT for name, e in checked.items() if e.is_optional == is_optional]
        for is_optional in (False, True)
    )
    is_started = any(_status(name) in ATTEMPTED for name in checked)
    optional = f" Optional: {sum(extra)} of {len(extra)}." if extra else ""
    status = DONE if all(right) else STARTED if is_started else NOT_STARTED
    return status, f"{sum(right)} of {len(right)} right.{optional}"


def progress(scope: str = "notebook") -> None:
    """Show the latest result of each exercise's check. Results are kept after a restart.

    Parameters
    ----------
    scope : "notebook" or "course"
        Each exercise of this notebook, or a line for every notebook.

    Examples
    --------
    >>> progress("course")  # doctest: +SKIP
    """
    if scope not in ("notebook", "course"):
        raise ValueError('Write progress() for this notebook, or progress("course") for them all.')
    number = list(_latest)[-1].partition("_")[0] if _latest else this_notebook()
    course = lessons()
    if scope == "course" or number not in course:
        tallies = {lesson.title: _tally(lesson) for lesson in course.values()}
        _show([(status, f"{title}. {count}") for title, (status, count) in tallies.items()], {})
        print("Answers in words are not counted here.")
    else:
        _show(_notebook_rows(course[number]), {})
        print(_tally(course[number])[1], "Answers in words are not counted here.")
    print("This is what each check last said. If you change an answer, run its check again.")
