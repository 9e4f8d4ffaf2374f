"""Run a notebook under nbval, and also fail on what nbval passes: a warning, a wrong verdict, or
an ipywidgets slider that breaks at one of its ends.

Explorers need no such trial, because they compute all their frames when they are created.
"""

import copy
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionComplete
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode

from course_utils.student.errors import CourseError
from teaching.editions import KERNEL, describe, write_notebook
from teaching.under_nbval import MOVES_SLIDERS_OF, SECONDS_PER_CELL, WIDGET_VIEW, run_nbval

HAD_WIDGET = "knn_widget"  # in the metadata of a cell, and of an output that had no picture
PROBE = (Path(__file__).parent / "probe.py").read_text(encoding="utf-8")
# A release runs a notebook on each core, so more threads would only get in each other's way.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class _SilentOutput(OutputWidget):
    """nbclient's stand-in for an Output widget can hang a run by writing to the kernel while a
    reply is awaited (jupyter/nbclient#312). This one never writes to the kernel."""

    def sync_state(self) -> None:
        pass


def silence_output_widgets(client: NotebookClient) -> None:
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _SilentOutput


def kernel_environment(package_root: Path | None = None) -> dict[str, str]:
    """Environment variables that select this Python's kernel and inline figures, in any shell."""
    unwanted = ("NBGRADER_EXECUTION", "MPLBACKEND", "PYTEST_")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(unwanted)}
    if package_root:
        environment["PYTHONPATH"] = str(package_root)
    return environment | {"JUPYTER_PREFER_ENV_PATH": "1", "PYTHONDONTWRITEBYTECODE": "1"}


def _problems(outputs: list[Any], expected_status: str | None) -> Iterator[str]:
    for output in outputs:
        verdict = output.get("metadata", {}).get("knn_course")
        if output["output_type"] == "error" and output["ename"] == "KeyboardInterrupt":
            yield f"it was stopped; a cell may take {SECONDS_PER_CELL} seconds"
        elif output["output_type"] == "error":
            yield f"{output['ename']}: {output['evalue']}"
        elif output.get("name") == "stderr":
            yield f"it printed a warning: {output['text'].strip()}"
        elif verdict and expected_status not in (None, verdict["status"]):
            yield f"the check should say {expected_status}, but says {output['data']['text/plain']}"


def _widget_outputs(client: NotebookClient, model_id: str) -> list[Any]:
    """What the Output widgets within a widget are showing."""
    state = client.widget_state.get(model_id, {})
    shown = list(getattr(client.comm_objects.get(model_id), "outputs", []))
    for child in state.get("children", []):
        shown += _widget_outputs(client, child.removeprefix("IPY_MODEL_"))
    return [nbformat.from_dict(output) for output in shown]


def _replace_widgets_by_pictures(client: NotebookClient, cell: NotebookNode) -> None:
    """Leave pictures where widgets were, since an export has no kernel."""
    pictures = []
    for output in cell.outputs:
        if view := output.get("data", {}).pop(WIDGET_VIEW, None):
            cell.metadata[HAD_WIDGET] = output.metadata[HAD_WIDGET] = True
            pictures += _widget_outputs(client, view["model_id"]) or [output]
        else:
            pictures.append(output)
    cell.outputs = pictures


def run_notebook(
    notebook: NotebookNode,
    name: str,
    expected_status: str | None = None,
    package_root: Path | None = None,
) -> NotebookNode:
    """The executed notebook. Every check in it must end with `expected_status`, if given."""
    kernel = notebook.metadata.get("kernelspec", {}).get("name")
    if kernel != KERNEL["name"]:
        raise CourseError(f"{name} asks for the kernel {kernel!r}, but students have only python3.")
    notebook = copy.deepcopy(notebook)
    cells = notebook.cells
    places = {
        i: describe(name, i, cell) for i, cell in enumerate(cells) if cell.cell_type == "code"
    }
    # The sliders move last, so that they change nothing that the notebook shows.
    notebook.cells = list(cells)
    for number, place in enumerate(list(places.values())):
        places[len(notebook.cells)] = f"{place}, with its sliders moved"
        notebook.cells.append(nbformat.v4.new_code_cell(PROBE, metadata={MOVES_SLIDERS_OF: number}))
    with TemporaryDirectory() as folder:
        path = Path(folder, "notebook.ipynb")
        write_notebook(notebook, path)
        afresh = {"IPYTHONDIR": str(Path(folder, ".ipython"))}  # none of the instructor's settings
        environment = kernel_environment(package_root) | ONE_THREAD | afresh
        messages_by_cell, report = run_nbval(path, environment)

    # nbclient runs nothing here. It turns the messages into outputs, as JupyterLab would.
    client = NotebookClient(notebook, record_timing=False)
    silence_output_widgets(client)
    client.reset_execution_trackers()
    place = name
    for (index, place), messages in zip(places.items(), messages_by_cell, strict=False):
        cell, client.clear_before_next_output = notebook.cells[index], False
        cell.outputs = []
        with suppress(CellExecutionComplete):
            for message in messages:
                client.process_message(message, cell, index)
        _replace_widgets_by_pictures(client, cell)
        for problem in _problems(cell.outputs, expected_status):
            raise CourseError(f"{place}: {problem}")
    if report:
        raise CourseError(f"{place} failed under nbval:\n{report}")
    notebook.cells = cells
    return notebook
