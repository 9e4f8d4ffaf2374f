"""Writing a file so that a crash, or a second writer, cannot leave half of it."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4


def write_whole(path: Path, content: bytes, *, wait_for_disk: bool = True) -> None:
    """Waiting also guards against a power cut, but is too slow for a save at every click."""
    partial = path.with_name(f".{uuid4().hex[:12]}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            if wait_for_disk:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save_if_possible(path: Path, content: dict[str, Any]) -> None:
    """Write JSON that is only a convenience, so that a read-only folder stops no work."""
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        write_whole(path, json.dumps(content).encode(), wait_for_disk=False)


def remove_partial_files(folder: Path) -> None:
    """Remove what `write_whole` leaves if its process is killed."""
    for partial in folder.glob(f".{'[0-9a-f]' * 12}.partial"):
        with suppress(OSError):
            partial.unlink()
