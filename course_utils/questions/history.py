"""Which kinds of question a student has answered, and so which kind to ask next."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from course_utils.data.files import save_if_possible
from course_utils.exercises.record import FOLDER

FORMAT = 1


class History:
    """It is a convenience: if its file cannot be read or written, practice goes on without it."""

    def __init__(self, notebook_folder: Path | None) -> None:
        self._path = notebook_folder / FOLDER / "practice.json" if notebook_folder else None
        self.was_right: dict[str, bool] = {}  # each kind's latest answer, with the oldest first
        self._read()

    def _read(self) -> None:
        if self._path:
            with suppress(OSError, ValueError):
                match json.loads(self._path.read_bytes()):
                    case {"format": number, "was_right": dict(saved)} if number == FORMAT:
                        self.was_right = saved

    def add(self, kind: str, is_right: bool) -> None:
        self._read()  # another notebook may have added to it
        self.was_right.pop(kind, None)
        self.was_right[kind] = is_right
        if self._path:
            save_if_possible(self._path, {"format": FORMAT, "was_right": self.was_right})

    def next_kind(self, kinds: list[str], number: int, rng: np.random.Generator) -> str:
        """Questions 1, 3, 5 and so on repeat a missed kind, if there is one.

        The rest take a new kind, or else the one that has waited longest. So a student who misses
        many still meets every kind.
        """
        asked = [kind for kind in self.was_right if kind in kinds]
        missed = [kind for kind in asked[:-1] if not self.was_right[kind]]  # never twice in a row
        if missed and number % 2 == 1:
            return missed[0]
        new = [kind for kind in kinds if kind not in asked]
        return str(rng.choice(new)) if new else asked[0]
