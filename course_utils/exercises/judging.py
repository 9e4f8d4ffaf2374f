"""What every exercise's check is built from. A check returns if the answer is right."""

import copy
import dis
import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

Check = Callable[..., None]
Hints = Mapping[str, Any]  # a hint, and the wrong value that earns it
# The instructions that Python compiles a body of `...` to.
EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


class Wrong(Exception):
    """Carries a hint. It must never hold the right answer."""


class NotAttempted(Exception):
    pass


def exercise(title: str) -> Callable[[Check], Check]:
    """Make a function in notebook_NN.py the check called NN_<its name>."""

    def mark(function: Check) -> Check:
        function.title = title  # type: ignore[attr-defined]
        return function

    return mark


def require(condition: Any, hint: str) -> None:
    if not condition:
        raise Wrong(hint)


def reject_blanks(answer: Any) -> None:
    parts = list(answer.values()) if isinstance(answer, dict) else answer
    blanks = [part is ... for part in (parts if isinstance(parts, list | tuple) else [answer])]
    if blanks and all(blanks):
        raise NotAttempted
    require(not any(blanks), "Some parts are still `...`. Fill in every one.")
    require(
        answer is not None, "The answer is `None`. Assign the value itself; `print` gives `None`."
    )


def _instructions(function: Any) -> list[dis.Instruction]:
    return list(dis.get_instructions(function)) if inspect.isfunction(function) else []


def unused_arguments(answer: Any) -> list[str]:
    """A function that ignores an argument is usually reading the notebook's variable instead."""
    if not inspect.isfunction(answer):
        return []
    code = answer.__code__
    used = set(code.co_cellvars)
    for step in _instructions(answer):
        if "LOAD_FAST" in step.opname:
            used |= set(step.argval) if isinstance(step.argval, tuple) else {step.argval}
    return [name for name in code.co_varnames[: code.co_argcount] if name not in used]


def call(function: Any, *arguments: Any) -> Any:
    """Call a student's function on copies, so that it cannot change the check's inputs."""
    require(
        callable(function), "Pass the function itself to `check`, with no parentheses after it."
    )
    try:
        result = function(*copy.deepcopy(arguments))
    except Exception as error:
        raise Wrong(
            f"On the check's own inputs, your function raised {type(error).__name__}: {error}. "
            "To see where, call it on a small example in a new cell."
        ) from None
    if result is None or result is ...:
        if {step.opname for step in _instructions(function)} <= EMPTY_BODY:
            raise NotAttempted
        raise Wrong("Your function gives nothing back. End it with `return`.")
    return result


def as_numbers(answer: Any) -> np.ndarray:
    try:
        require(np.asarray(answer).dtype.kind not in "US", "This needs numbers, with no quotes.")
        return np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        hint = f"This needs numbers, and yours is a {type(answer).__name__}."
        if isinstance(answer, list | tuple):
            hint = "The parts of your answer differ in shape. Is one still an array?"
        raise Wrong(hint) from None


def _same(given: np.ndarray, expected: Any, tolerance: float) -> bool:
    expected = np.asarray(expected)
    if given.shape != expected.shape:
        return False
    if expected.dtype.kind in "USO":
        return bool((given.astype(str) == expected.astype(str)).all())
    return np.allclose(given, expected, rtol=tolerance, atol=tolerance, equal_nan=True)


def _shape(array: np.ndarray) -> str:
    return "a single value" if array.ndim == 0 else f"an array of shape {array.shape}"


def expect(
    answer: Any, expected: Any, hint: str, mistakes: Hints | None = None, tolerance: float = 1e-6
) -> None:
    """Look at the type, then for a known mistake, then at the shape, then at the value."""
    expected = np.asarray(expected)
    given = np.asarray(answer) if expected.dtype.kind in "USO" else as_numbers(answer)
    if given.size == expected.size == 1:
        given = given.reshape(expected.shape)
    if _same(given, expected, tolerance):
        return
    for specific_hint, wrong_value in (mistakes or {}).items():
        require(not _same(given, wrong_value, tolerance), specific_hint)
    require(
        given.shape == expected.shape,
        f"This needs {_shape(expected)}, and yours is {_shape(given)}. {hint}",
    )
    require(not _same(given, expected, 1e-3), "That is close, but not exact. Don't round it.")
    raise Wrong(hint)


def expect_parts(answer: Any, *names: str) -> tuple[Any, ...]:
    fits = hasattr(answer, "__len__") and not isinstance(answer, str | dict)
    require(fits and len(answer) == len(names), f"Give {len(names)} things: {', '.join(names)}.")
    return tuple(answer)


def expect_choice(answer: Any, options: str, hints: Mapping[str, str]) -> None:
    """`hints` has an entry for each wrong letter among the options."""
    letter = answer.strip(" ().").lower() if isinstance(answer, str) else ""
    require(letter in list(options), f"Give one letter in quotes: {', '.join(options)}.")
    if letter in hints:
        raise Wrong(hints[letter])
