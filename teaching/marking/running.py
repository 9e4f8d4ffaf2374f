"""Run one paper in a sandbox, with limits on its time, memory and output."""

import copy
import json
import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import psutil
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from course_utils.exercises.feedback import RIGHT
from teaching.marking.judge import Judge, JudgeStopped, take_answers
from teaching.marking.questions import is_check, verdict_of
from teaching.marking.records import Reader
from teaching.marking.sandbox import Sandbox
from teaching.runner import silence_output_widgets

UNLESS_RIGHT = "knn_unless_right"  # in the metadata of a cell to skip if the one above says Right
# Drawing takes a sixth of the time and earns no points; the marker sees the handed-in figures.
OPTIONS = ["--InlineBackend.figure_formats=[]", "--HistoryManager.enabled=False"]


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 60
    paper_seconds: float = 600
    megabytes: int = 2000
    output_megabytes: int = 20


def papers_at_once(limits: Limits) -> int:
    room = psutil.virtual_memory().total / 1e6 // limits.megabytes
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(max(1, min(cores or 1, room)))


class CellStopped(Exception):
    """Its arguments are the cell's index and the reason that it was stopped."""


class _KernelManager(AsyncKernelManager):
    """Starts the sandbox's Python, whichever kernel the notebook names."""

    def __init__(self, sandbox: Sandbox, folder: Path) -> None:
        super().__init__(connection_file=str(folder / ".kernel.json"))
        self.python = sandbox.python(folder)
        if sandbox.bubblewrap:  # it has no network, so it talks through sockets in its folder
            self.transport, self.ip = "ipc", str(folder / ".kernel")

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        return [*self.python, "-m", "ipykernel_launcher", "-f", self.connection_file, *OPTIONS]


class _LimitedExecutor(Execute):
    """nbgrader's executor. A thread kills a kernel that passes a limit: interrupts can fail."""

    def __init__(
        self, notebook: NotebookNode, judge: Judge, limits: Limits, must_stop: Callable[[], bool]
    ) -> None:
        super().__init__()
        NotebookClient.__init__(self, notebook, timeout=None, record_timing=False)
        self.iopub_timeout = int(limits.cell_seconds) + 1
        self.judge, self.limits, self.must_stop, self.fault = judge, limits, must_stop, ""
        self.deadline, self.output_left = float("inf"), limits.output_megabytes * 1e6
        silence_output_widgets(self)
        self.reset_execution_trackers()

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        self.output_left -= len(json.dumps(msg["content"], default=str))
        return super().process_message(msg, cell, cell_index)

    def _limit_exceeded(self, processes: list[psutil.Process]) -> str:
        if self.must_stop():
            return "was running when the paper's time ran out"
        if time.monotonic() > self.deadline:
            return f"ran for over {self.limits.cell_seconds:g} seconds"
        if self.output_left < 0:
            return f"printed over {self.limits.output_megabytes} MB"
        if sum(process.memory_info().rss for process in processes) > self.limits.megabytes * 1e6:
            return f"used over {self.limits.megabytes:,} MB of memory"
        return ""

    @contextmanager
    def watched(self) -> Iterator[None]:
        provisioner: Any = self.km.provisioner
        kernel, done = psutil.Process(provisioner.pid), threading.Event()

        def watch() -> None:
            while not self.fault and not done.wait(0.2):
                with suppress(psutil.Error):
                    processes = [*kernel.children(recursive=True), kernel]
                    if (judge := self.judge.process) and judge.is_running():
                        processes.append(judge)  # an answer may be too much for it
                    self.fault = self._limit_exceeded(processes)
                    for process in processes if self.fault else []:
                        with suppress(psutil.Error):
                            process.kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _judge_cell(self, cell: NotebookNode, index: int) -> None:
        answers = take_answers(cell)
        self.output_left += sum(map(len, answers))  # so a huge answer cannot cost a later one
        if answers or is_check(cell):
            self.clear_display_id_mapping(index)  # or a later cell could rewrite the verdict
        self.judge.give_verdict(cell, answers)

    def run(self, sandbox: Sandbox, folder: Path, skipped: Mapping[int, str]) -> None:
        self.km = _KernelManager(sandbox, folder)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.shutdown_kernel = "immediate"
        with (
            self.setup_kernel(cwd=str(folder), env=sandbox.environment(folder), **quiet),
            self.watched(),
        ):
            for index, cell in enumerate(self.nb.cells):
                if index in skipped:
                    message = f"This cell {skipped[index]}, and was stopped."
                    error = {"ename": "Stopped", "evalue": message, "traceback": [message]}
                    cell.outputs = [nbformat.v4.new_output("error", **error)]
                    continue
                if (
                    UNLESS_RIGHT in cell.metadata
                    and verdict_of(self.nb.cells[index - 1])[0] == RIGHT
                ):
                    continue
                self.deadline = time.monotonic() + self.limits.cell_seconds
                try:
                    self.execute_cell(cell, index, execution_count=self.code_cells_executed + 1)
                    self._judge_cell(cell, index)
                except (DeadKernelError, CellTimeoutError, JudgeStopped):
                    raise CellStopped(index, self.fault or "crashed Python") from None


def run_paper(
    notebook: NotebookNode,
    files: Mapping[str, Reader],
    sandbox: Sandbox,
    judge: Judge,
    limits: Limits,
    stop: threading.Event,
) -> tuple[NotebookNode | None, dict[int, str]]:
    """The executed notebook, and the reason for each cell that had to be stopped.

    The paper then runs again without that cell. The notebook is None if the paper's time runs out.
    """
    stopped: dict[int, str] = {}
    deadline = time.monotonic() + limits.paper_seconds

    def must_stop() -> bool:
        return stop.is_set() or time.monotonic() > deadline

    while not must_stop():
        executor = _LimitedExecutor(copy.deepcopy(notebook), judge, limits, must_stop)
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name, read in files.items():
                Path(folder, name).write_bytes(read())
            try:
                executor.run(sandbox, Path(folder), stopped)
                return executor.nb, stopped
            except CellStopped as error:
                stopped[error.args[0]] = error.args[1]
    return None, stopped
