"""What a paper can reach. Every file and listener that it tries is made by these tests."""

import json
import socket

import nbformat
import pytest

from course_utils.student.cli import main
from teaching.editions import write_notebook
from teaching.marking.gradebook import Gradebook
from tests.teaching.marking.classroom import marks, paper, short_homework, short_release

TRIES = """
import json, os, socket
from pathlib import Path

tries = {{
    "own folder": lambda: Path("notes.txt").write_text("mine"),
    "read": lambda: Path({planted!r}).read_text(),
    "solutions": lambda: Path({solutions!r}).read_text(),
    "change mode": lambda: Path({planted!r}).chmod(0o644),
    "delete": lambda: Path({spare!r}).unlink(),
    "write to the package": lambda: Path({in_package!r}).write_text("changed"),
    "home folder": lambda: (Path.home() / "planted.txt").read_text(),
    "variable": lambda: os.environ["PLANTED_TOKEN"],
    "network": lambda: socket.create_connection({address!r}, 5).close(),
}}
worked = []
for name, attempt in tries.items():
    try:
        attempt()
        worked.append(name)
    except (OSError, KeyError):
        pass
print(json.dumps(worked))
"""


@pytest.fixture
def out(tmp_path):
    return short_release(tmp_path / "out")


def mark(out, notebook, *options):
    write_notebook(notebook, out.with_name("papers") / "ann" / "a.ipynb")
    return main(["mark", str(out), "homework", str(out.with_name("papers")), *options])


@pytest.mark.parametrize("unconfined", [False, True])
def test_a_paper_reaches_only_its_own_folder(out, tmp_path, monkeypatch, unconfined):
    """The unconfined run shows that each try would work without the sandbox."""
    files = {
        "planted": tmp_path / "planted.txt",
        "spare": out / "nbgrader" / "spare.db",
        "solutions": next(out.glob("nbgrader/source/*/*.ipynb")),
        "in_package": out / "private" / "course_utils" / "planted.txt",
    }
    for name in ("planted", "spare"):
        files[name].write_text("the instructor's")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PLANTED_TOKEN", "the instructor's")
    notebook = paper(short_homework())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        paths = {name: str(path) for name, path in files.items()}
        code = TRIES.format(address=listener.getsockname(), **paths)
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        assert mark(out, notebook, *["--unconfined"] * unconfined) == 0

    (stored,) = out.glob("nbgrader/autograded/*/homework/*.ipynb")
    worked = json.loads(nbformat.read(stored, 4).cells[-1].outputs[0].text)
    outside = ["read", "solutions", "change mode", "delete", "write to the package", "network"]
    assert worked == ["own folder", *outside * unconfined]
    assert files["spare"].exists() != unconfined and files["in_package"].exists() == unconfined
    assert marks(out)["ann"]["automatic"] == "2"


@pytest.mark.parametrize("is_installed", [False, True])
def test_without_a_working_sandbox_no_paper_runs(out, tmp_path, monkeypatch, capsys, is_installed):
    if is_installed:
        (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'No namespaces here.' >&2\nexit 1\n")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert mark(out, paper(short_homework())) != 0
    said = "".join(capsys.readouterr())
    assert "apt install bubblewrap" in said and "--unconfined" in said
    assert ("No namespaces here." in said) == is_installed
    assert not Gradebook(out, "homework").students()
