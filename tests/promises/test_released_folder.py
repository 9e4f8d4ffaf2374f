"""A folder that the released course wrote, and a class has used, takes a new release."""

import os
import subprocess
import sys

import nbformat
from nbgrader.api import Gradebook

from teaching import release
from tests.course import HOMEWORK, ROOT, unexecuted
from tests.released import FIRST, each_release

OLD_RELEASE = """
from pathlib import Path
from course_utils.{room} import release
release._run_all = lambda solutions, students, _: [solutions, students]
release.release(Path.cwd(), Path("../out"), ["00", "07"], seed=7)
"""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@each_release
def test_releasing_into_it_again_loses_nothing(released, tmp_path, monkeypatch):
    old, out = tmp_path / "old", tmp_path / "out"
    released.files.extractall(old)
    environment = os.environ | {"PYTHONPATH": str(old)}
    script = OLD_RELEASE.format(room="tooling" if released is FIRST else "instructor")
    subprocess.run([sys.executable, "-c", script], cwd=old, env=environment, check=True)
    written = contents(out)

    generate = [sys.executable, "-m", "nbgrader", "generate_assignment", "homework"]
    subprocess.run(generate, cwd=out / "nbgrader", check=True, capture_output=True)
    gradebook = f"sqlite:///{out / 'nbgrader' / 'gradebook.db'}"
    with Gradebook(gradebook, "knn") as book:
        book.add_student("s1")
        book.add_submission("homework", "s1").notebooks[0].grades[0].manual_score = 0.5
        book.db.commit()
    paper = out / "nbgrader" / "submitted" / "s1" / "homework" / f"{HOMEWORK}.ipynb"
    marks = out / "marking" / "homework" / "marks.csv"
    for path in (paper, marks):
        path.parent.mkdir(parents=True)
    nbformat.write(released.solved(HOMEWORK), paper)
    marks.write_text("file,automatic,attention\n")
    theirs = {name: data for name, data in contents(out).items() if name not in written}

    monkeypatch.setattr(release, "run_all", unexecuted)
    release.release(ROOT, out, ["01"])

    after = contents(out)
    assert theirs.items() <= after.items()
    generated = ("student/course_utils/", "html/explorers/", "html/_static/")
    assert [n for n in written.keys() - after.keys() if not n.startswith(generated)] == []
    assert not (out / "student" / "course_utils" / "tooling").exists()
    assert sorted(path.name[:2] for path in out.glob("student/notebooks/[0-9]*")) == [
        "00",
        "01",
        "07",
    ]
    for folder in ("student/notebooks", "nbgrader/source/homework"):
        assert b"SEED = 7 " in after[f"{folder}/{HOMEWORK}.ipynb"]
    with Gradebook(gradebook, "knn") as book:
        assert book.find_submission("homework", "s1").score == 0.5
