"""A button that copies a student's file to the machine where the notebook runs."""

from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets


def save_upload(name: str, content: bytes, folder: Path) -> Path:
    """Save under the file's own name or, if another file has that name, a numbered one."""
    wanted = Path(PureWindowsPath(name).name)
    numbered = (f"{wanted.stem}_{number}{wanted.suffix}" for number in count(2))
    path = folder / wanted
    while path.exists() and not (path.is_file() and path.read_bytes() == content):
        path = folder / next(numbered)
    path.write_bytes(content)
    return path


def upload_table() -> widgets.VBox:
    """An upload button. The file is saved beside the notebook, and nothing is overwritten."""
    folder = Path.cwd()
    button = widgets.FileUpload(description="Upload")
    message = widgets.Label("Up to 10 MB. Drag a larger file into JupyterLab's file list instead.")

    def save(change: Any) -> None:
        for file in change["new"]:
            try:
                path = save_upload(file["name"], bytes(file["content"]), folder)
                message.value = f"Saved. In the next cell, write FILE = {path.name!r}"
            except OSError as error:
                message.value = f"Not saved: {error.strerror}. Work in a folder of your own."

    button.observe(save, "value")
    return widgets.VBox([button, message])
