"""Run JupyterLab in a working folder."""

import os
import secrets
import signal
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import zmq
from jupyterlab.labapp import LabApp

from course_utils.student.workspace import checkpoint_of

EXTENSIONS = Path(__file__).with_name("labextensions")
OPENING = """JupyterLab is opening in your browser. If it does not, go to

    {}

To stop, save your notebook, and press Ctrl+C here."""


def left_off_in(folder: Path) -> Path | None:
    """The notebook that was saved last, of those that Jupyter has opened and so has a backup of."""
    opened = [path for path in folder.glob("*.ipynb") if checkpoint_of(path).exists()]
    return max(opened, key=lambda path: path.stat().st_mtime, default=None)


def launch(folder: Path, notebook: Path, options: list[str]) -> None:
    os.chdir(folder)
    # A Jupyter setting made for other work must not move the root or swap the kernel.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # Jupyter prints a page of advice if it has to make the token itself.
    os.environ.setdefault("JUPYTER_TOKEN", secrets.token_hex(24))
    # JupyterLab starts a kernel for each tab that it remembers, so it is given none to remember.
    with TemporaryDirectory(ignore_cleanup_errors=True) as no_tabs:
        settings = {
            "LabApp.default_url": f"/lab/tree/{quote(notebook.name)}",
            "LabApp.workspaces_dir": no_tabs,
            "LabApp.extra_labextensions_path": str(EXTENSIONS),
            "ServerApp.root_dir": str(folder),
            "Application.log_level": "ERROR",
        }
        if zmq.has("curve"):  # each kernel would warn in the terminal that it is not encrypted
            settings["MappingKernelManager.transport_encryption"] = "auto"
        named = {option.partition("=")[0] for option in options}
        ours = [f"--{key}={value}" for key, value in settings.items() if f"--{key}" not in named]
        server = LabApp.initialize_server([*ours, *options])
        # JupyterLab would repaint its "busy" marks twice for each move in a playground.
        page = server.web_app.settings["page_config_data"]
        page.setdefault("untracked_message_types", []).append("comm_msg")
        # On Windows, Jupyter's own way to stop skips shutting the kernels down.
        signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
        link = f"{server.connection_url}?token={server.identity_provider.token}"
        server.io_loop.add_callback(print, OPENING.format(link), flush=True)  # once it listens
        server.start()
    print("JupyterLab has stopped.")
