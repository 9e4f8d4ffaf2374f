"""An answer as plain data: text that holds values, and that runs no code when it is read."""

import inspect
import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from course_utils.exercises.judging import Wrong, never_called

READERS: dict[str, Callable[..., Any]] = {
    "array": lambda data, dtype, shape: np.frombuffer(b64decode(data), dtype).reshape(shape).copy(),
    "floats": lambda array: array.tolist(),
    "series": pd.Series,
    "table": pd.DataFrame,
    "dict": lambda *pairs: dict(pairs),
    "tuple": lambda *parts: parts,
    "set": lambda *parts: set(parts),
}


class Packed(str):
    """The text that `pack` gives. Its type tells it from an answer that is text."""


def _tagged(kind: str, *parts: Any) -> dict[str, list]:
    return {kind: [_plain(part) for part in parts]}


def _plain(value: Any) -> Any:
    match value:
        case None | int() | float() | str():
            return value
        case np.bool_() | np.integer():
            return value.item()
        case Real() | Decimal():
            return float(value)
        case Mapping():
            return _tagged("dict", *value.items())
        case tuple():
            return _tagged("tuple", *value)
        case set():
            return _tagged("set", *value)
        case pd.Series():
            return _tagged("series", value.to_numpy(), value.index.to_numpy())
        case pd.DataFrame():
            return _tagged("table", *(v.to_numpy() for v in (value, value.index, value.columns)))
        case np.ndarray() if value.dtype.kind in "biuf":
            data = b64encode(np.asarray(value).tobytes()).decode()
            return _tagged("array", data, value.dtype.str, value.shape)
        case np.ndarray():
            return _plain(value.tolist())
        case list() if set(map(type, value)) <= {float, np.float64}:  # far quicker as an array
            return _tagged("floats", np.array(value))
        case Collection():
            return [_plain(part) for part in value]
    if inspect.isroutine(value):
        raise never_called(value)
    raise Wrong(
        "This needs numbers or text, alone or in a list, array, dictionary or table. "
        f"Yours has something of type `{type(value).__name__}`."
    )


def pack(answer: Any) -> Packed:
    try:
        return Packed(json.dumps(_plain(answer)))
    except RecursionError:
        raise Wrong("Your answer holds itself. Is a list appended to that same list?") from None


def unpack(packed: Packed) -> Any:
    def read(tagged: dict[str, list]) -> Any:
        ((kind, parts),) = tagged.items()
        return READERS[kind](*parts)

    return json.loads(packed, object_hook=read)
