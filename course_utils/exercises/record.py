"""Verdicts that outlive the kernel, in a hidden folder beside the notebook.

Each exercise has a file of its own, so kernels that write at once cannot undo each other's work.
The record is a convenience: if it cannot be written or read, there is simply no record.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from course_utils.data.files import save_if_possible

FOLDER = ".knn_progress"
FORMAT = 1


def save_status(notebook_folder: Path, exercise: str, status: str) -> None:
    path = notebook_folder / FOLDER / f"{exercise}.json"
    save_if_possible(path, {"format": FORMAT, "status": status})


def files_of(notebook_folder: Path, number: str, cell_ids: set[str]) -> list[Path]:
    """One notebook's verdicts, and the points that playgrounds in its cells have saved."""
    files = sorted((notebook_folder / FOLDER).glob(f"{number}_*.json"))
    for path in (notebook_folder / FOLDER).glob("work-*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            if json.loads(path.read_bytes())["cell"] in cell_ids:
                files.append(path)
    return files


def saved_status(notebook_folder: Path, exercise: str) -> Any:
    with suppress(OSError, ValueError):
        match json.loads((notebook_folder / FOLDER / f"{exercise}.json").read_bytes()):
            case {"format": number, "status": status} if number == FORMAT:
                return status
    return None
