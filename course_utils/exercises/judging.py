"""The building blocks of every exercise's check.

A check raises Wrong if the answer is wrong. Otherwise it returns None, or a sentence that says why
the answer is right.

A message must be true for the student's attempt. So a check names a known mistake only if no other
mistake gives the same results. Otherwise it describes the right method, so that the student can
compare it with their own.
"""

import copy
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_utils.exercises.plain_errors import explain
from course_utils.exercises.slips import name_slip
from course_utils.exercises.student_code import has_empty_body, library_called

Hints = Mapping[str, Any]  # each hint, and the wrong value that it is shown for
TOLERANCE = 1e-6
TOO_ROUND = "That is right to only one or two decimal places. If you round, keep at least three."
CANNOT_TELL = "The check cannot tell which step is wrong. "
READY_MADE = ("sklearn.", "course_utils.maths.")  # a "by hand" exercise may not call these


class Wrong(Exception):
    """Its message is a hint, which must never contain the right answer."""


class NotAttempted(Exception):
    pass


class Case(NamedTuple):
    """One call of a student's function. Each case of a check lists the same mistakes."""

    arguments: Sequence[Any]
    expected: Any
    mistakes: Hints
    also_right: Sequence[Any] = ()


def require(condition: Any, hint: str) -> None:
    if not condition:
        raise Wrong(hint)


def undiagnosed(method: str) -> str:
    return f"{CANNOT_TELL}Compare your steps with these: {method}"


def reject_blanks(answer: Any) -> None:
    parts = list(answer.values()) if isinstance(answer, dict) else answer
    blanks = [part is ... for part in (parts if isinstance(parts, list | tuple) else [answer])]
    if blanks and all(blanks):
        raise NotAttempted
    require(not any(blanks), "Some parts are still `...`. Fill in every one.")
    require(
        answer is not None,
        "The answer is `None`. Assign the value itself: `print` and `set_points` give `None`.",
    )


def _is_same(before: Any, after: Any) -> bool:
    """pandas counts NaN as equal to NaN, even among text. numpy's comparisons do not."""
    old, new = np.array(before, dtype=object), np.array(after, dtype=object)
    return old.shape == new.shape and pd.Series(old.ravel()).equals(pd.Series(new.ravel()))


def call(function: Any, *arguments: Any) -> Any:
    """Call a student's function on copies of the arguments, which it must not change."""
    require(
        callable(function),
        f"This needs the function itself, and yours is of type `{type(function).__name__}`.",
    )
    copies = copy.deepcopy(arguments)
    try:
        result = function(*copies)
    except (Exception, SystemExit) as error:
        raise Wrong(explain(error, function, len(arguments))) from None
    for before, after in zip(arguments, copies, strict=True):
        require(
            not isinstance(before, np.ndarray | pd.Series | list) or _is_same(before, after),
            "Your function changes the data that it is given, so the original values are lost. "
            "Make a new result, as in `a = a - b`. Both `a -= b` and `a[i] = b` overwrite `a`.",
        )
    if result is None or result is ...:
        if has_empty_body(function):
            raise NotAttempted
        raise Wrong(
            "On the check's own inputs, your function gave nothing back. "
            "It must always end with `return` and a value, in every branch of an `if` too."
        )
    return result


def never_called(method: Any) -> Wrong:
    name = getattr(method, "__name__", "function")
    return Wrong(f"`{name}` is a function or method that was never called. Add its `()`.")


def _as_array(answer: Any) -> np.ndarray:
    parts = answer if isinstance(answer, list | tuple) else [answer]
    for method in filter(inspect.isroutine, filter(callable, parts)):
        raise never_called(method)
    try:
        return np.asarray(answer)
    except ValueError:
        raise Wrong("The parts of your answer differ in shape. Is one still an array?") from None


def as_numbers(answer: Any) -> np.ndarray:
    array = _as_array(answer)
    require(array.dtype.kind not in "US", "This needs numbers, and yours has text in quotes.")
    try:
        return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        kind = type(answer).__name__
        raise Wrong(f"This needs numbers, and your `{kind}` cannot be read as numbers.") from None


def is_rounded(given: Any, expected: Any, places: Sequence[int]) -> np.ndarray:
    """Whether each value equals the expected one, rounded to any of these decimal `places`."""
    return np.any(
        [
            (abs(given - np.round(given, n)) < 1e-9) & (abs(given - expected) < 0.50001 * 10.0**-n)
            for n in places
        ],
        axis=0,
    )


def is_exact(given: Any, expected: Any) -> np.ndarray:
    return np.isclose(given, expected, rtol=TOLERANCE, atol=TOLERANCE, equal_nan=True)


def agrees(given: Any, expected: Any) -> np.ndarray:
    """Whether each value is right. Rounding to three or more decimal places is allowed."""
    return is_exact(given, expected) | is_rounded(given, expected, (3, 4, 5))


def _matches(answers: Sequence[Any], values: Sequence[Any], compare: Callable) -> bool:
    """Whether every answer matches its value: labels as text, and numbers by `compare`."""

    def match(answer: Any, value: np.ndarray) -> bool:
        is_text = value.dtype.kind in "USO"
        given = _as_array(answer).astype(str) if is_text else as_numbers(answer)
        if given.shape != value.shape and not given.size == value.size == 1:
            return False
        return bool(np.all(given == value.astype(str) if is_text else compare(given, value)))

    return all(map(match, answers, map(np.asarray, values)))


def _shape(array: np.ndarray) -> str:
    return "a single value" if array.ndim == 0 else f"an array of shape {array.shape}"


def _slip(answers: Sequence[Any], cases: Sequence[Case]) -> str | None:
    given, right = list(map(_as_array, answers)), [np.asarray(case.expected) for case in cases]
    if any(values.dtype.kind not in "biuf" for values in given + right):
        return None
    lengths = ([len(a) for a in case.arguments if getattr(a, "ndim", 0)] for case in cases)
    counts = [found[0] if found else 1 for found in lengths]
    return name_slip([v.astype(float) for v in given], [v.astype(float) for v in right], counts)


def expect_results(answers: Sequence[Any], cases: Sequence[Case], method: str) -> None:
    """Look at the type, then for a known mistake, then at the shape, then at the value."""
    for right in zip(*([case.expected, *case.also_right] for case in cases), strict=True):
        if _matches(answers, right, agrees):
            return
    explanations = [
        hint
        for hint in cases[0].mistakes
        if _matches(answers, [case.mistakes[hint] for case in cases], is_exact)
    ]
    if len(explanations) == 1:
        raise Wrong(explanations[0])
    slip = None if explanations else _slip(answers, cases)
    expected = [np.asarray(case.expected) for case in cases]
    for given, value in zip(map(_as_array, answers), expected, strict=True):
        require(
            given.shape == value.shape or given.size == value.size == 1,
            f"This needs {_shape(value)}, and yours is {_shape(given)}. "
            + (slip or f"The steps are: {method}"),
        )
    too_round = _matches(answers, expected, lambda a, b: is_rounded(a, b, (1, 2)) & (a != 0).any())
    raise Wrong(TOO_ROUND if too_round else slip or undiagnosed(method))


def expect(answer: Any, expected: Any, method: str, mistakes: Hints | None = None) -> None:
    """Judge a value."""
    expect_results([answer], [Case((), expected, mistakes or {})], method)


def run_cases(function: Any, cases: Sequence[Case], forbidden: tuple[str, ...] = ()) -> list[Any]:
    """The function's results. It may not call a library whose name has a `forbidden` prefix."""
    results = [call(function, *case.arguments) for case in cases]
    if forbidden:  # watch a second run, so that code run by the function's imports is not counted
        library = library_called(lambda: call(function, *cases[0].arguments), forbidden)
        require(not library, f"Write this one by hand. Your function hands the work to {library}.")
    return results


def expect_function(
    function: Any, cases: Sequence[Case], method: str, forbidden: tuple[str, ...] = ()
) -> None:
    """Judge a function by its results on all of the cases together."""
    expect_results(run_cases(function, cases, forbidden), cases, method)


def expect_parts(answer: Any, *names: str) -> tuple[Any, ...]:
    fits = np.iterable(answer) and hasattr(answer, "__len__") and not isinstance(answer, str | dict)
    wanted = f"Give {len(names)} things: {', '.join(names)}."
    require(fits, f"{wanted} Put them in a list, with commas between.")
    require(len(answer) == len(names), f"{wanted} Yours has {len(answer)}. Check the commas.")
    return tuple(answer)


def _words(text: str) -> str:
    """In lower case, without punctuation, and with a space on both sides of every word."""
    words = re.findall(r"\w+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()))
    return f" {' '.join(words)} "


def expect_choice(
    choices: Mapping[str, str], if_chosen: Mapping[str, str], why: str, answer: Any
) -> str:
    """Accept a letter, or words found in only one choice. `if_chosen` has the wrong letters."""
    said = _words(answer if isinstance(answer, str) else "")
    chosen = [letter for letter in choices if said == _words(letter)] or [
        letter for letter, text in choices.items() if said in _words(f"{letter} {text}")
    ]
    require(len(chosen) == 1, f"Give one letter in quotes: {', '.join(choices)}.")
    if chosen[0] in if_chosen:
        raise Wrong(if_chosen[chosen[0]])
    return why
