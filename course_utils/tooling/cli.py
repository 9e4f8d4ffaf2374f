"""The knn-course command."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from course_utils.data.locations import COURSE_FILES, NOTEBOOKS
from course_utils.tooling.errors import CourseError
from course_utils.tooling.workspace import update_workspace

USAGE = """knn-course [FOLDER] [-- JUPYTERLAB OPTIONS]
       knn-course build
       knn-course release OUT [--only NN [NN ...]] [--seed SEED]"""
INSTRUCTOR_TOOLS = ("jupytext", "nbgrader", "nbval", "latex2mathml")


def _checkout() -> Path:
    """The folder with the notebooks' sources, once the tools that read them are known to exist."""
    for root in (Path.cwd(), COURSE_FILES):
        if (root / "notebooks" / "source").is_dir():
            break
    else:
        raise CourseError("This needs notebooks/source. Run it in a clone of the course.")
    if not all(find_spec(tool) for tool in INSTRUCTOR_TOOLS):
        raise CourseError(
            "This needs the instructor's tools. Run it through start.py, as in "
            '"python start.py build", or first run: pip install -e ".[instructor]"'
        )
    return root


def _build(arguments: list[str]) -> int:
    about = "Regenerate notebooks/ from notebooks/source/."
    argparse.ArgumentParser("knn-course build", description=about).parse_args(arguments)
    root = _checkout()
    from course_utils.tooling.build import build

    print(*build(root), sep="\n")
    return 0


def _release(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("knn-course release", description="Check and pack the course.")
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    parser.add_argument("--only", nargs="+", metavar="NN", help="notebooks, as in: 00 01 or 00-05")
    parser.add_argument("--seed", type=int, help="the homework's seed")
    options = parser.parse_args(arguments)
    root = _checkout()
    from course_utils.tooling.release import release

    release(root, options.out, options.only, options.seed)
    return 0


def _open(arguments: list[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    about = "Copy the course's notebooks to a working folder, and open JupyterLab there."
    parser = argparse.ArgumentParser("knn-course", usage=USAGE, description=about)
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=os.environ.get("KNN_COURSE_FOLDER", "my_work"),
        help="where your work is kept (default: my_work)",
    )
    folder = parser.parse_args(arguments[:split]).folder.expanduser().resolve()
    for message in update_workspace(NOTEBOOKS, folder):
        print(message)
    print(
        f"Your work is saved in {folder}\nTo stop JupyterLab, press Ctrl+C here twice.", flush=True
    )
    first = min(NOTEBOOKS.glob("[0-9]*.ipynb")).name
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{first}"]
    # A Jupyter setting made for other work must not move the root or swap the kernel.
    command += [f"--ServerApp.root_dir={folder}", *arguments[split + 1 :]]
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.chdir(folder)
    if os.name == "posix":
        os.execv(sys.executable, command)
    return subprocess.call(command)


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    commands = {"build": _build, "release": _release}
    try:
        if arguments and arguments[0] in commands:
            return commands[arguments[0]](arguments[1:])
        return _open(arguments)
    except CourseError as error:
        print(f"knn-course: {error}", file=sys.stderr)
    except OSError as error:
        print(f"knn-course: {error}. Name a folder that you can write to.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
