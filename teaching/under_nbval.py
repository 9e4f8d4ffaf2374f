"""Run a notebook under nbval, and keep each cell's messages for the runner's stricter checks."""

import io
import os
import subprocess
from contextlib import redirect_stdout
from pathlib import Path
from queue import Empty
from typing import Any
from unittest.mock import patch

import pytest
from nbval.kernel import RunningKernel, start_new_kernel

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MOVES_SLIDERS_OF = "moves_sliders_of"  # in a probe cell's metadata: the number of a code cell
SECONDS_PER_CELL = 300
# pytest runs inside this process, which saves a start for each notebook. So it must leave the
# process's streams, logging and error hooks alone.
UNUSED = ["cacheprovider", "faulthandler", "logging", "threadexception", "unraisableexception"]
OPTIONS = ["-p", "nbval.plugin", "--nbval-lax", f"--nbval-cell-timeout={SECONDS_PER_CELL}", "-qxs"]
OPTIONS += ["--color=no", "--assert=plain", "--noconftest", *(f"-pno:{name}" for name in UNUSED)]

Message = dict[str, Any]


class _RecordingKernel(RunningKernel):
    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.messages: dict[str, list[Message]] = {}  # by the id of the request that caused them
        self.km, self.kc = start_new_kernel(
            kernel_name="python3", cwd=str(folder), env=environment, stderr=subprocess.DEVNULL
        )
        self._ensure_iopub_up()

    def execute_cell_input(self, cell_input: str, allow_stdin: bool = False) -> str:
        # nbval turns the history off, and without it IPython ignores a closing ";".
        self.request = self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)
        return self.request

    def get_message(self, stream: str, timeout: float = 1) -> Message:
        for _ in range(round(timeout)):
            try:
                message = getattr(self.kc, f"{stream}_channel").get_msg(timeout=1)
            except Empty:
                if not self.is_alive():  # nbval would wait out the cell's whole time limit
                    raise RuntimeError("The kernel died, perhaps for lack of memory.") from None
                continue
            if stream == "iopub":
                self.messages.setdefault(message["parent_header"].get("msg_id"), []).append(message)
            return message
        raise Empty


class _Recorder:
    """A pytest plugin."""

    def __init__(self) -> None:
        self.by_cell: list[list[Message]] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: Any) -> Any:
        kernel = item.parent.kernel
        kernel.request = None
        if MOVES_SLIDERS_OF in item.cell.metadata:
            outputs = item.session.items[item.cell.metadata[MOVES_SLIDERS_OF]].test_outputs or []
            views = [output.get("data", {}).get(WIDGET_VIEW) for output in outputs]
            model_ids = [view["model_id"] for view in views if view]
            item.cell.source += f"\nmove_sliders({model_ids})"
            item.options["skip"] = not model_ids
        try:
            return (yield)
        finally:
            self.by_cell.append(kernel.messages.get(kernel.request, []) if kernel.request else [])


def run_nbval(path: Path, environment: dict[str, str]) -> tuple[list[list[Message]], str]:
    """The kernel's messages for each code cell that began, and nbval's report if it failed.

    A process can make only one such call at a time.
    """
    recorder = _Recorder()
    path.with_name("pytest.ini").touch()  # or pytest looks for settings in the folders above
    with (
        patch(
            "nbval.plugin.RunningKernel",
            lambda *_, **__: _RecordingKernel(path.parent, environment),
        ),
        patch.dict(
            os.environ,
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
            PYTEST_ADDOPTS="",
            JUPYTER_PREFER_ENV_PATH="1",
        ),
        redirect_stdout(io.StringIO()) as report,
    ):
        status = pytest.main([*OPTIONS, str(path)], [recorder])
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    has_passed = status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    return recorder.by_cell, "" if has_passed else report.getvalue()[-4000:]
