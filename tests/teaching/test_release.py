import os
import re
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import nbformat
import pandas as pd
import pytest
from nbgrader.api import Gradebook

from course_utils.exercises.catalog import CATALOG, read_catalog
from course_utils.student.cli import main
from course_utils.student.errors import CourseError
from course_utils.student.folder_record import read_release
from teaching import release
from teaching.course import choose
from teaching.exams.exam import write_exam
from tests.course import HOMEWORK, NAMES, PROJECT, copy_checkout, keep_only, source, unexecuted


def test_choosing_notebooks():
    assert choose(NAMES, ["0-1", "07,11_project_your_data"]) == [*NAMES[:2], HOMEWORK, PROJECT]
    assert choose(NAMES, None) == NAMES
    with pytest.raises(CourseError, match="'42' is not a notebook"):
        choose(NAMES, ["42"])


@pytest.mark.parametrize(
    "file, addition, message",
    [
        (
            "notebooks/source/00_start_here/lesson.py",
            "\n# %%\n1 / 0\n",
            r"00_start_here .*cell \d+ \('1 / 0'\)",
        ),
        (
            "docs/students.md",
            "ranges = dogs.max(axis=0) - dogs.min(axis=0)",
            "is also in student/README.md",
        ),
    ],
)
def test_a_failed_release_names_the_place_and_writes_nothing(
    tmp_path, monkeypatch, capsys, file, addition, message
):
    monkeypatch.chdir(copy_checkout(tmp_path / "course"))
    with open(file, "a", encoding="utf-8") as edited:
        edited.write(addition)
    assert main(["release", "out", "--only", "00"]) == 1
    assert re.search(message, capsys.readouterr().err) and not os.path.exists("out")


@pytest.fixture
def without_running(monkeypatch):
    monkeypatch.setattr(release, "run_all", unexecuted)
    monkeypatch.setattr(release, "write_website", lambda *_: None)


@pytest.fixture
def course(tmp_path, without_running):
    """A checkout of three notebooks, which is quicker to release."""
    root = copy_checkout(tmp_path / "course")
    keep_only(root, "00", "01", "07")
    return root


def python(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def zipped(out):
    with ZipFile(out / "student.zip") as archive:
        return {name.removeprefix("knn-course/"): archive.read(name) for name in archive.namelist()}


def test_each_week_adds_its_notebooks_and_their_checks(course, tmp_path, capsys):
    def handed_out():
        names = " ".join(zipped(out))
        return re.findall(r"notebooks/(\d\d)", names), re.findall(r"(\d\d)_\w+/checks\.py", names)

    out = tmp_path / "out"
    release.release(course, out, ["00-01"])
    assert handed_out() == (["00", "01"], ["00", "01"])
    script = "from course_utils import *; check('01_guesses', ...); check('07_maps', 1)"
    result = python(out / "student", "-c", script)
    assert "Not attempted" in result.stdout and "07 is not released yet" in result.stdout

    with open(course / "notebooks" / "source" / NAMES[0] / "lesson.py", "a") as lesson:
        lesson.write("\n# %% [markdown]\n# A correction.\n")
    release.release(course, out, ["07"])
    assert handed_out() == (["00", "01", "07"], ["00", "01", "07"])
    assert b"A correction." in zipped(out)[f"notebooks/{NAMES[0]}.ipynb"]
    assert re.findall(r"(\w+) has changed", capsys.readouterr().out) == [NAMES[0]]

    keep_only(course, "00", "07")
    release.release(course, out, ["00"])
    assert handed_out() == (["00", "07"], ["00", "07"])
    assert f"{NAMES[1]} is not in course.toml" in capsys.readouterr().out


def test_the_student_folder_holds_only_what_students_need(course, tmp_path):
    script = course / "course_utils" / "explorers" / "deep" / "down" / "new.js"
    script.parent.mkdir(parents=True)
    script.write_text("export {};")
    for name in ("lesson copy.py", "exam notes.txt"):
        (course / "notebooks" / "source" / NAMES[0] / name).write_text("Not for students.")
    release.release(course, tmp_path / "out")
    files, student = zipped(tmp_path / "out"), tmp_path / "out" / "student"
    assert script.relative_to(course).as_posix() in files
    assert not [
        name for name in files if re.search(r"teaching|(lesson|reference)\.py|course\.toml", name)
    ]
    assert b"Not for students." not in files.values()
    advice = re.compile(rb"git (clone|pull)|clone (it|the|of)|(a|your) clone", re.IGNORECASE)
    assert not [name for name, content in files.items() if advice.search(content)]
    project = tomllib.loads((course / "pyproject.toml").read_text())["project"]
    del project["optional-dependencies"]
    assert tomllib.loads(files["pyproject.toml"].decode())["project"] == project

    for private in ("my_work/a.ipynb", ".venv-student/a", "notebooks/.knn_progress/a"):
        (student / private).parent.mkdir()
        (student / private).touch()
    subprocess.run(["git", "init", "-q"], cwd=student, check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=student)
    assert set(listed.decode().splitlines()) == set(files)


def test_added_data_ships_and_loads_from_the_folder_and_its_wheel(course, tmp_path):
    data, student = course / "data", tmp_path / "out" / "student"
    (data / "week 2").mkdir()
    pd.DataFrame({"kg": [1.5, 2.5]}).to_excel(data / "week 2" / "cats.xlsx", index=False)
    (data / "dogs.csv").write_text("name;kg\nRené;1,5\nBo;3,5\n", encoding="utf-16")
    wanted = {path.relative_to(course).as_posix() for path in data.rglob("*.*")}
    junk = [".DS_Store", "~$cats.xlsx", "dogs.csv~", "#dogs.csv#", "a.bak", "a.tmp", "Thumbs.db"]
    for name in junk:
        (data / name).touch()
    release.release(course, tmp_path / "out", ["00"])
    assert {name for name in zipped(tmp_path / "out") if name.startswith("data/")} == wanted

    for project in (course, student):
        built = python(project, "-m", "hatchling", "build", "-t", "wheel")
        assert built.returncode == 0, built.stderr
        with ZipFile(next(project.glob("dist/*.whl"))) as wheel:
            assert set(re.findall("_bundled/(data/.*)", "\n".join(wheel.namelist()))) == wanted
    with ZipFile(next(student.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    assert read_release(tmp_path / "installed" / "course_utils" / "_bundled" / "notebooks").number
    script = (
        "from course_utils import load_dataset as load;"
        "print(load('dogs').kg.sum(), load('week 2/cats.xlsx').kg.sum())"
    )
    for folder in (student, tmp_path / "installed"):
        assert python(folder, "-c", script).stdout.endswith("5.0 4.0\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_solution_left_among_the_data_is_a_leak(course, tmp_path, encoding):
    solution = "ranges = dogs.max(axis=0) - dogs.min(axis=0)"
    (course / "data" / "notes.txt").write_text(solution, encoding=encoding)
    with pytest.raises(CourseError, match="is also in student/data/notes.txt"):
        release.release(course, tmp_path / "out", ["00"])


def test_a_zip_knows_its_class_and_how_new_it_is(course, tmp_path):
    def released(folder):
        release.release(course, tmp_path / folder, ["00"])
        assert "notebooks/release.json" in zipped(tmp_path / folder)
        return read_release(tmp_path / folder / "student" / "notebooks")

    first, second, other = released("a"), released("a"), released("b")
    assert first.class_id == second.class_id != other.class_id
    assert (first.number, second.number, other.number) == (1, 2, 1)


def test_a_class_keeps_its_seed_from_week_to_week(course, tmp_path):
    homework = tmp_path / "student" / "notebooks" / f"{HOMEWORK}.ipynb"
    release.release(course, tmp_path, ["00"], seed=0)
    for given, expected in [(None, 0), (8, 8), (None, 8)]:
        release.release(course, tmp_path, ["07"], given)
        assert f"SEED = {expected} " in homework.read_text(encoding="utf-8")


def test_worked_answers_ship_only_when_asked_and_never_the_homework_s(course, tmp_path):
    for given, expected in [(None, []), (True, ["00", "01"]), (None, ["00", "01"]), (False, [])]:
        release.release(course, tmp_path / "out", answers=given)
        listed = read_catalog(zipped(tmp_path / "out")[f"course_utils/_lessons/{CATALOG}"])
        assert list(listed) == ["00", "01", "07"]
        answered = [n for n in listed if any(e.answer for e in listed[n].exercises.values())]
        assert answered == expected
        script = "from course_utils import solution; solution('00_first')"
        shown = python(tmp_path / "out" / "student", "-c", script).stdout
        assert ("24 * 60" in shown) == bool(expected) != ("withheld" in shown)


def check_student_files(out):
    with ZipFile(out / "student.zip") as archive:
        names = archive.namelist()
    files = [path for path in (out / "student").rglob("*") if path.is_file()]
    assert sorted(names) == sorted(
        f"knn-course/{p.relative_to(out / 'student').as_posix()}" for p in files
    )
    assert "knn-course/start.py" in names and not re.search(
        "source/|tests/|pycache", " ".join(names)
    )
    assert sum(name.endswith(".ipynb") for name in names) == 4
    assert "SEED = 7 " in (out / "student" / "notebooks" / f"{HOMEWORK}.ipynb").read_text(
        encoding="utf-8"
    )
    assert "12 of 12 right" in (out / "solutions" / f"{HOMEWORK}.ipynb").read_text(encoding="utf-8")


def check_pages(out):
    site = out / "html"
    pages = {path.name: path.read_text(encoding="utf-8") for path in site.glob("*.html")}
    for page in pages.values():
        loaded = set(re.findall(r'<(?:script|link|img)[^>]* (?:src|href)="(?!data:)([^"?]+)', page))
        files = [site / name for name in loaded if not name.endswith((".html", "#"))]
        assert len(page.encode()) + sum(file.stat().st_size for file in files) < 3e6
        assert set(re.findall(r'href="(\w+\.html)', page)) <= set(pages)
        assert "Not attempted" not in page
    assert {"index.html", "lecture.html", "02_k_slider.html", f"{HOMEWORK}.html"} <= set(pages)
    assert "<math" in pages[f"{PROJECT}.html"]
    assert 'href="slides/02_k_slider.html"' in pages["lecture.html"]
    assert "knn-explorer" in (site / "slides" / "02_k_slider.html").read_text(encoding="utf-8")


def submit(out, student, assignment, name, solved_ids):
    notebook = nbformat.read(out / "student" / "notebooks" / f"{name}.ipynb", 4)
    solutions = {cell.id: cell.source for cell in source(name).cells}
    for cell in notebook.cells:
        if (
            cell.cell_type == "code"
            and cell.metadata.get("nbgrader", {}).get("solution")
            and solved_ids(cell.id)
        ):
            cell.source = re.sub(r" *### \w+ SOLUTION", "", solutions[cell.id])
    folder = out.with_name(assignment) / student
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{name}.ipynb")


def test_a_release_is_handed_out_and_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_checkout(tmp_path / "course"))  # without the runs of an earlier test
    out = tmp_path / "classe d'été"
    assert main(["release", str(out), "--only", "02", "07", "11", "--seed", "7"]) == 0
    check_student_files(out)
    check_pages(out)

    half = {"maps", "low_threshold_map", "logit_map", "in_sample_aucs", "most_common", "survey"}
    submit(out, "full", "homework", HOMEWORK, lambda _: True)
    submit(out, "half", "homework", HOMEWORK, half.__contains__)
    submit(out, "blank", "homework", HOMEWORK, lambda _: False)
    submit(out, "full", "project", PROJECT, lambda _: True)
    submit(out, "blank", "project", PROJECT, lambda _: False)
    for assignment in ("homework", "project"):
        assert main(["mark", str(out), assignment, str(out.with_name(assignment))]) == 0
    with Gradebook(f"sqlite:///{out / 'nbgrader' / 'gradebook.db'}", "knn") as book:
        marks = {
            (submission.student.id, assignment.name): (
                submission.code_score,
                submission.max_code_score,
            )
            for assignment in book.assignments
            for submission in assignment.submissions
        }
    assert marks == {
        ("full", "homework"): (22, 22),
        ("half", "homework"): (11, 22),
        ("blank", "homework"): (0, 22),
        ("full", "project"): (10, 10),
        ("blank", "project"): (0, 10),
    }


def test_a_release_ships_its_lessons_questions_and_leaves_exams_alone(course, tmp_path):
    def exams():
        return {path: path.read_bytes() for path in out.glob("exams/*/*")}

    out = tmp_path / "out"
    write_exam(course, out, None, versions=1)
    before, script = exams(), "from course_utils import *; print(practice().question['kind'])"
    release.release(course, out, ["00"])
    assert "has practice questions yet" in python(out / "student", "-c", script).stderr
    release.release(course, out, ["01"])
    assert python(out / "student", "-c", script).stdout.startswith("01_")
    assert len(before) == 4 and exams() == before
    assert not {path.name for path in before} & {name.split("/")[-1] for name in zipped(out)}
    assert not any(b"Exam 1, drawn" in content for content in zipped(out).values())
