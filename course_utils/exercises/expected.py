"""Check an answer without holding the code that works it out.

That code is a lesson's reference.py, which never ships. It has a function for each exercise, which
takes the seed. Students get a record of what those functions gave for their class's seed.

During marking, the answer goes to another process to be judged, so it must be plain data. It is
made plain in class too, so that both give the same verdict.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display

from course_utils.data.locations import LESSONS
from course_utils.exercises.catalog import CHECKS, load_module
from course_utils.exercises.judging import Case, Hints, expect, expect_results, require, run_cases
from course_utils.exercises.plain_data import Packed, pack, unpack

REFERENCE = "reference.py"
RECORD = "expected.generated.json"
HANDED_OVER = "application/x-knn-answer"  # the type of the output that holds a packed answer


@dataclass
class Expected:
    """The right value, the method in a sentence, and the value that each known mistake gives."""

    value: Any
    method: str
    mistakes: Hints = field(default_factory=dict)

    def judge(self, answer: Any) -> None:
        expect(answer, self.value, self.method, self.mistakes)


@dataclass
class ExpectedCalls:
    """The same for a function, which may not call a library that has a `forbidden` prefix."""

    cases: Sequence[Case]
    method: str
    forbidden: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.cases = [Case(*case) for case in self.cases]  # JSON turns each into a list

    def judge(self, results: Any) -> None:
        is_whole = isinstance(results, list) and len(results) == len(self.cases)
        require(is_whole, "The check needs a result from each of its calls of your function.")
        expect_results(results, self.cases, self.method)


@dataclass
class Withheld(ExpectedCalls):
    """What a paper has during marking: no right values, and cases only if it is for a function."""

    cases: Sequence[Case] = ()
    method: str = ""


KINDS: dict[str, Callable[..., Any]] = {
    "array": lambda values: np.array(values),
    "Expected": Expected,
    "ExpectedCalls": ExpectedCalls,
    "Withheld": Withheld,
}


def _encode(value: Any) -> Any:
    if isinstance(value, Expected | ExpectedCalls):
        return {"__kind__": type(value).__name__, **vars(value)}
    if isinstance(value, np.ndarray):
        return {"__kind__": "array", "values": value.tolist()}
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot be recorded. Use numbers, text or arrays")


def _decode(fields: dict[str, Any]) -> Any:
    return KINDS[fields.pop("__kind__")](**fields) if "__kind__" in fields else fields


def to_json(value: Any) -> str:
    return json.dumps(value, default=_encode, separators=(",", ":"))


def from_json(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_decode)


def work_out(folder: str, label: str, seed: int) -> Any:
    """What reference.py gives. It goes through JSON, so that every copy judges in the same way."""
    return from_json(to_json(getattr(load_module(LESSONS / folder / REFERENCE), label)(seed)))


@cache
def _read_record(path: Path) -> dict[str, Any]:
    return from_json(path.read_bytes()) if path.is_file() else {"expected": {}}


def _packed(answer: Any, expected: Any) -> Packed:
    """A value, or a list of a function's results."""
    if isinstance(answer, Packed):
        return answer
    if isinstance(expected, ExpectedCalls) and expected.cases:
        answer = run_cases(answer, expected.cases, tuple(expected.forbidden))
    return pack(answer)


def recorded_check(folder: str, label: str) -> Callable[..., str | None] | None:
    """The check of an exercise that has a reference, and None for any other."""
    lesson = LESSONS / folder
    record = _read_record(lesson / RECORD)
    if label not in record["expected"]:
        return None

    # A check cell that passes no seed gets the record's: during marking, the second seed.
    def check(answer: Any, *, seed: int = record["seed"]) -> str | None:
        if seed == record["seed"]:
            expected = record["expected"][label]
        elif (lesson / REFERENCE).is_file():
            expected = work_out(folder, label, seed)
        else:
            raise LookupError(f"this copy of the course can only check SEED = {record['seed']}")
        packed = _packed(answer, expected)
        if isinstance(expected, Withheld):
            display({HANDED_OVER: packed}, raw=True)
            return "It was handed over, to be judged."
        if (lesson / CHECKS).is_file() and hasattr(load_module(lesson / CHECKS), label):
            return getattr(load_module(lesson / CHECKS), label)(unpack(packed), expected)
        return expected.judge(unpack(packed))

    return check
