"""The whole command, with the real nbgrader."""

import copy
import json
from zipfile import ZipFile

import nbformat
import pytest
from nbgrader.api import Gradebook
from openpyxl import load_workbook

from course_utils.student.cli import main
from course_utils.student.errors import CourseError
from teaching.editions import student_edition, write_notebook
from teaching.marking import mark as marking
from teaching.marking.running import Limits
from teaching.publishing import RECORD, publish
from tests.course import HOMEWORK, PROJECT, source
from tests.notebooks.own_table import mixed_table, project_for
from tests.teaching.marking.classroom import (
    MARKING_SEED,
    OPTIONAL,
    marking_folder,
    marks,
    paper,
    short_homework,
    short_release,
    write_zip,
)


def position(notebook, label):
    return [cell.id for cell in notebook.cells].index(label)


def test_an_untidy_canvas_zip_gets_the_right_marks_and_flags(tmp_path):
    solutions = source(HOMEWORK)
    out = marking_folder(tmp_path / "out", solutions)
    untidy = paper(solutions, lambda cell: cell.id in ("most_common", "logit_map"))
    bare = paper(solutions, lambda cell: cell.id not in OPTIONAL)
    doubled = position(untidy, "most_common")
    untidy.cells.insert(doubled, untidy.cells[doubled])
    del untidy.cells[position(untidy, "logit_map_check")]
    bare = copy.deepcopy(bare)
    bare.nbformat_minor = 0
    for cell in bare.cells:
        cell.metadata = {}
        del cell["id"]
    rebound = student_edition(solutions)
    rebound.cells.insert(3, nbformat.v4.new_code_cell("def check(*args, **kwargs): pass"))
    stolen = "from course_utils.exercises.catalog import checks_of\n"
    stolen += "survey = {'Was it fun?': 'Yes'}"
    files = {
        f"untidy_LATE_1_11_{HOMEWORK}_v2-1.ipynb": untidy,
        f"bare_2_13_Copy of {HOMEWORK}.ipynb": bare,
        f"rebound_3_14_{HOMEWORK}.ipynb": rebound,
        f"stolen_4_15_{HOMEWORK}.ipynb": paper(solutions, lambda cell: False, survey=stolen),
        f"printed_5_16_{HOMEWORK}.ipynb": b"%PDF-1.7",
        f"mistaken_6_17_{HOMEWORK}.ipynb": student_edition(source("02_k_slider")),
    }
    papers = write_zip(tmp_path / "submissions.zip", files)
    names = [name.partition("_")[0] for name in files] + ["absent"]
    roster = "Student,ID,SIS Login ID,Section,KNN homework (9)\n    Points Possible,,,,28.00\n"
    roster += "".join(f"{name},{number},{name},A,\n" for number, name in enumerate(names, 1))
    (tmp_path / "grades.csv").write_text(roster)
    before = papers.read_bytes()

    command = ["mark", out, "homework", papers, "--gradebook", tmp_path / "grades.csv"]
    assert main(list(map(str, command))) == 0

    found = marks(out)
    assert [found[name]["automatic"] for name in names] == ["4", "22", "0", "1", "", "", ""]
    flags = [(name, flag) for name in names for flag in found[name]["attention"].split(" | ")]
    # The papers are made of the model answers, so they are also flagged for that.
    assert {name for name, flag in flags if flag and "the same" not in flag} == set(names[2:])
    assert (
        "`check`" in found["rebound"]["attention"] and "own checks" in found["stolen"]["attention"]
    )
    assert [found[name]["file"] for name in names[:-1]] == list(files)
    assert found["bare"]["total"] == "pending" and papers.read_bytes() == before
    filled = (out / "marking" / "homework" / "gradebook_filled.csv").read_text()
    assert "rebound,3,rebound,A,0" in filled and "stolen" not in filled and "bare" not in filled
    for path in out.glob("nbgrader/autograded/*/homework/*.ipynb"):
        optional = [c for c in nbformat.read(path, 4).cells if c.id[:-6] in OPTIONAL]
        assert {output.output_type for c in optional for output in c.outputs} == {"display_data"}
    with ZipFile(out / "marking" / "homework" / "feedback.zip") as feedback:
        pages = [feedback.read(name).decode() for name in feedback.namelist()]
    assert len(pages) == 6 and not any("Rubric" in page for page in pages)


def test_a_second_assignment_fills_its_own_column(tmp_path):
    lab, out = short_homework(), tmp_path / "out"
    lab.cells = [cell for cell in lab.cells if cell.id != "logit_words"]
    staged = marking_folder(tmp_path / "staged", short_homework())
    marking_folder(staged, lab, "lab", "15_lab")
    columns = {"homework": "Week 1", "lab": "Week 10"}
    (staged / RECORD).unlink()  # publish writes its own
    publish(staged, out, name="Stats 101", columns=columns, marking_seed=MARKING_SEED)
    papers = write_zip(tmp_path / "papers.zip", {"leeann_12_901_lab.ipynb": paper(lab)})
    export = tmp_path / "grades.csv"
    export.write_text(
        "Student,ID,Section,Week 1 (4),KNN lab (5),Week 10 (6)\n"
        "Points Possible,,,3,2,2\nAnn Lee,12,A,1,,\n"
    )
    with pytest.raises(CourseError, match="'labs'. It holds: homework, lab"):
        marking.mark(out, "labs", papers)
    marking.mark(out, "lab", papers, export)
    folder = out / "marking" / "lab"
    filled = (folder / "gradebook_filled.csv").read_text()
    assert filled == "Student,ID,Section,Week 10 (6)\nPoints Possible,,,2\nAnn Lee,12,A,2\n"
    assert "Stats 101: marking of lab" in (folder / "attention.html").read_text("utf-8")

    # Marking record 1, as 2.0.0 wrote it, for a student who is not in this download.
    record = json.loads((folder / ".papers.json").read_bytes())
    student = {
        "id": "moodle-7",
        "name": "Bo",
        "file": "b",
        "system": "moodle",
        "system_id": "7",
        "late": True,
    }
    entry = {"student": student, "digest": None, "from_intake": ["A PDF."], "from_running": []}
    record["papers"]["moodle-7"] = entry
    (folder / ".papers.json").write_text(json.dumps(record))
    marking.mark(out, "lab", papers)
    assert marks(out, "lab")["bo"]["attention"] == "A PDF."


def test_a_runaway_cell_costs_only_its_answer(tmp_path):
    solutions = short_homework()
    out = short_release(tmp_path / "out")
    deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    troubles = {
        "loop": (deaf, "over 8 seconds"),
        "hog": ("kept = []\nwhile True: kept.append(np.ones(10**6))", "MB of memory"),
        "crash": ("import os\nos._exit(1)", "crashed"),
        "flood": ("while True: print('x' * 100_000, flush=True)", "printed over"),
    }
    for name, (code, _) in troubles.items():
        write_notebook(paper(solutions, survey=code), tmp_path / "papers" / name / "a.ipynb")
    marking.mark(out, "homework", tmp_path / "papers", limits=Limits(8, 300, 600, 2))
    for name, row in marks(out).items():
        assert row["automatic"] == "1" and troubles.pop(name)[1] in row["attention"]
    assert not troubles


def test_later_runs_resume_and_keep_marks_given_by_hand(tmp_path, monkeypatch, capsys):
    solutions, papers = short_homework(), tmp_path / "papers"
    out = short_release(tmp_path / "out")
    for name in ("one", "two"):
        write_notebook(paper(solutions, logit_words=f"Says {name}."), papers / name / "a.ipynb")

    def enter_then_stop(*arguments, enter=marking._save_result):
        enter(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(marking, "_save_result", enter_then_stop)
        marking.mark(out, "homework", papers)
    marking.mark(out, "homework", papers)
    assert "Papers run: 1 of 2" in capsys.readouterr().out
    assert [row["total"] for row in marks(out).values()] == ["pending"] * 2

    workbook = load_workbook(path := out / "marking" / "homework" / "written.xlsx")
    rows = list(workbook.worksheets[0].iter_rows())
    (column,) = [c.column for row in rows for c in row if str(c.value).lower().startswith("points")]
    (row,) = [row for row in rows if "Says one." in [cell.value for cell in row]]
    row[column - 1].value = 0.5
    workbook.save(path)
    with Gradebook(f"sqlite:///{out}/nbgrader/gradebook.db") as gradebook:  # as Formgrader does
        grade = gradebook.find_grade("logit_words", HOMEWORK, "homework", "two")
        grade.manual_score, grade.needs_manual_grade = 1, False
        gradebook.db.commit()
    write_notebook(paper(solutions, logit_words="Says one.", survey=""), papers / "one" / "a.ipynb")
    write_notebook(paper(solutions, logit_words="Says more."), papers / "two" / "a.ipynb")
    marking.mark(out, "homework", papers)
    found = marks(out)
    assert [found[name]["total"] for name in ("one", "two")] == ["1.5", "3"]
    assert "by hand" in found["two"]["attention"] and "by hand" not in found["one"]["attention"]


def test_a_project_runs_on_the_data_file_that_came_with_it(tmp_path):
    out = marking_folder(tmp_path / "out", source(PROJECT), "project", PROJECT)
    notebook = project_for("C:\\Users\\Zoë\\pets.csv", "kind")
    files = {
        "whole_1_11_project.ipynb": notebook,
        "whole_1_12_pets-1.csv": mixed_table(90, ["cat", "dog"]).to_csv(index=False),
        "forgot_2_13_project.ipynb": notebook,
    }
    marking.mark(out, "project", write_zip(tmp_path / "submissions.zip", files))
    found = marks(out, "project")
    assert float(found["forgot"]["automatic"]) < float(found["whole"]["automatic"]) == 10
    assert (
        "pets.csv" not in found["whole"]["attention"] and "pets.csv" in found["forgot"]["attention"]
    )
    executed = [path.read_text("utf-8") for path in out.glob("nbgrader/autograded/*/*/*.ipynb")]
    assert sum("Rows used: 90" in text for text in executed) == 1
