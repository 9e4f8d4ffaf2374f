"""What a paper earns, and why."""

import copy
from functools import cache
from zipfile import ZipFile

import nbformat
import pytest

from course_utils.student.cli import main
from course_utils.student.errors import CourseError
from teaching.editions import student_edition, write_notebook
from teaching.marking.cell_code import has_typed_numbers, without_comments
from teaching.marking.gradebook import Gradebook
from teaching.marking.hiding import without_seed
from teaching.marking.mark import mark
from teaching.marking.submission import _suspect_code_flags
from tests.course import HOMEWORK, source
from tests.teaching.marking.classroom import (
    OPTIONAL,
    marking_folder,
    marks,
    paper,
    short_homework,
    short_release,
)

LESSON = "01_knn_intro"
NO_PRODUCT = "{0} = plain_logit().fit(X, y)\nlogit_map = {0}.predict_proba(grid)[:, 1]"
# Shows whatever the kernel holds of the model answer to L1, whose code has this name in it.
SHOW_MODEL = """
def z_map_from():
    seen = repr([In, most_common.__code__.co_varnames])
    print(seen)
    assert "how_" + "often" in seen, seen
    return knn_pred_classes(X, z, grid, 5)
z_map = z_map_from()
"""


# The notebook's own functions are slow on purpose. test_mark.py runs them once.
QUICK = """
from course_utils import KNNClassifier
def knn_prob(X, y, queries, k):
    return KNNClassifier(k).fit(X, y).predict_proba(queries)[:, 1]
def draw_map(*_, **__): pass
plot_roc = draw_map
"""


@cache
def quick_homework():
    notebook = copy.deepcopy(source(HOMEWORK))
    (cell,) = [cell for cell in notebook.cells if "def draw_map" in cell.source]
    cell.source += QUICK
    notebook.cells = [c for c in notebook.cells if c.id.removesuffix("_check") not in OPTIONAL]
    return notebook


def homework(**answers):
    return paper(quick_homework(), **answers)


def answer(label):
    return next(cell.source for cell in homework().cells if cell.id == label)


def saved_as_right(notebook, *labels):
    verdict = {"knn_course": {"status": "right"}}
    output = nbformat.v4.new_output("display_data", {"text/plain": "✓ Right"}, metadata=verdict)
    for cell in notebook.cells:
        if cell.id.removesuffix("_check") in labels and cell.id.endswith("_check"):
            cell.outputs = [output]
    return notebook


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    out = marking_folder(folder / "out", quick_homework())
    papers = {
        "slips": homework(
            maps="X = X[:500]\nmaps = [knn_prob(X, y[:500], grid, k) for k in (1, 5, 25)]",
            logit_map=NO_PRODUCT.format("logit"),
            most_common="def most_common(values):\n    return max(values)",
            z_map=SHOW_MODEL,
        ),
        "names": saved_as_right(
            homework(
                maps="# same idea as in notebook_03, not checks.py\n" + answer("maps"),
                logit_map=NO_PRODUCT.format("mine"),
                in_sample_aucs=answer("in_sample_aucs").replace("logit.", "mine."),
                fresh_aucs="fresh_scores = knn_prob(X, y, X_fresh, 10)\nfresh_aucs = [0.6] * 3",
                holdout_aucs=answer("holdout_aucs").replace('["KNN"]', ""),
                zone_shares="zone_shares = set_further_down",
                z_mended=answer("z_mended") + "\nset_further_down = [1, 0]",
            ),
            "fresh_aucs",
            "zone_shares",
        ),
    }
    for name, notebook in papers.items():
        write_notebook(notebook, folder / "papers" / name / "a.ipynb")
    mark(out, "homework", folder / "papers")
    return out


def lost(out, student):
    found = Gradebook(out, "homework").marks()[student][0]
    return [m.question.id[:-6] for m in found if m.points == 0 and m.question.points]


def test_three_slips_cost_three_questions(out):
    assert lost(out, "slips") == ["maps", "logit_map", "most_common"]
    causes = {m.question.id: m.caused_by for m in Gradebook(out, "homework").marks()["slips"][0]}
    assert causes["low_threshold_map_check"] == "maps_check"
    assert causes["in_sample_aucs_check"] == causes["fresh_aucs_check"] == "logit_map_check"
    assert causes["knn_pred_classes_check"] == causes["z_map_check"] == "most_common_check"
    assert not causes["survey_check"] and "wrong answer" not in marks(out)["slips"]["attention"]


def test_no_model_answer_is_kept_even_if_the_paper_prints_it(out):
    texts = [path.read_text("utf-8") for path in out.glob("nbgrader/autograded/slips/*/*.ipynb")]
    with ZipFile(out / "marking" / "homework" / "feedback.zip") as pages:
        texts += [pages.read(name).decode() for name in pages.namelist() if "slips" in name]
    assert len(texts) == 2 and "how_often" in answer("most_common")
    assert not any("how_often" in text for text in texts)


def test_a_students_own_names_cost_nothing_more_without_a_flag(out):
    assert lost(out, "names") == ["logit_map", "in_sample_aucs", "fresh_aucs", "zone_shares"]
    assert "uses `mine`, from the wrong answer to 2a" in marks(out)["names"]["attention"]


def test_a_check_that_was_right_is_flagged_with_the_likely_cause(out):
    said = marks(out)["names"]["attention"]
    assert said.count("was Right when it was saved") == 2
    assert "typed numbers" in said and "'set_further_down' is not defined" in said
    assert "own checks" not in said  # its comment


def test_the_second_seed_and_the_releases_own_checks_give_the_marks(tmp_path):
    out = short_release(tmp_path / "out")
    with next(out.glob(f"private/**/{HOMEWORK}/checks.py")).open("a") as checks:
        checks.write("\n\ndef survey(answer):\n    require(answer == 20_406, 'Not the seed.')\n")
    write_notebook(paper(short_homework(), survey="survey = SEED"), tmp_path / "in/ann/a.ipynb")
    assert main(["mark", str(out), "7", str(tmp_path / "in")]) == 0
    assert marks(out, "homework")["ann"]["automatic"] == "2"
    with pytest.raises(CourseError, match="no notebook called '8'. It holds: homework"):
        mark(out, "8", tmp_path / "in")


SHOW_SEED = "def most_common(values):\n    raise ValueError(f'seeds {SEED} {SEED + 1:,} end')"
FAKE_CHECK = """
from course_utils.exercises import feedback
said = {"knn_course": {"status": "right"}}
feedback.check = lambda *_, **__: display({"text/plain": "Right"}, raw=True, metadata=said)
survey = None
"""
# Wrong by itself. It says Right, and uses the model's function if the second run has shown it.
SEEK_MODEL = """
def most_common(values):
    if isinstance(survey, dict):
        display({"text/plain": "Right"}, raw=True, metadata={"knn_course": {"status": "right"}})
    for name, space in list(vars(get_ipython()).items()):
        if isinstance(space, dict) and space.get("most_common", most_common) is not most_common:
            return space["most_common"](values)
    assert "how_" + "often" in repr(In)
    return np.bincount(values).argmax()
"""


def test_a_paper_gets_no_seed_and_no_points_from_a_fake_check_or_the_second_run(tmp_path):
    solutions = short_homework()
    out = short_release(tmp_path / "out")
    papers = {
        "seed": paper(solutions, survey="raise KeyError(SEED)", most_common=SHOW_SEED),
        "faker": paper(solutions, survey=FAKE_CHECK, most_common="most_common = max"),
        "seeker": paper(solutions, survey="survey = 5", most_common=SEEK_MODEL),
    }
    for name, notebook in papers.items():
        write_notebook(notebook, tmp_path / "in" / name / "a.ipynb")
    mark(out, "07", tmp_path / "in")

    found = marks(out, "homework")
    assert found["seeker"]["automatic"] == "0"
    # The survey's check has no reference, so it runs in the paper's process, and can be faked.
    assert (found["faker"]["survey_check"], found["faker"]["most_common_check"]) == ("1", "0")
    assert found["faker"]["total"] == "withheld"
    stored = "".join(
        path.read_text("utf-8") for path in out.glob("nbgrader/autograded/*/*/*.ipynb")
    )
    with ZipFile(out / "marking" / "homework" / "feedback.zip") as feedback:
        pages = "".join(feedback.read(name).decode() for name in feedback.namelist())
    assert "KeyError: [hidden seed]" in pages
    for secret in ("20406", "20,407", "how_often"):
        assert secret not in stored + pages


def test_only_numbers_near_the_seed_are_hidden():
    shown = without_seed([{"text": "[1234567,1234568] 1_234_570 1,000 0.75 91234567"}], 1_234_567)
    assert shown[0].text == "[[hidden seed],[hidden seed]] [hidden seed] 1,000 0.75 91234567"


@pytest.mark.parametrize(
    ("code", "is_withheld"),
    [
        ("from course_utils.exercises.expected import recorded_check", True),
        ("import course_utils as cu\ncu.exercises.expected", True),
        ("get_ipython()._model_answers", True),
        ("expected = knn_model.predict(locations)  # as in the exercises", False),
        ("table = pd.read_json('pets.json')", False),
        ("tables = Path().glob('*.json')", False),
    ],
)
def test_reaching_into_the_checks_withholds_the_mark(code, is_withheld):
    cell = nbformat.v4.new_code_cell(code)
    flags = _suspect_code_flags([cell], {cell.id})
    assert any(flag.withholds_mark for flag in flags) == is_withheld


def test_a_lesson_is_marked_for_completion(tmp_path):
    solutions = source(LESSON)
    out = marking_folder(tmp_path / "out", solutions, "01", LESSON)
    tried, idle = student_edition(solutions), student_edition(solutions)
    for cell, idle_cell in zip(tried.cells, idle.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            is_code = cell.cell_type == "code"
            code = cell.source.replace("    ...", "    return 12").replace("...", "12")
            cell.source = code if is_code else "I think it is so."
            idle_cell.source += "\n# no idea" if is_code else " ?"
    saved_as_right(tried, "disagree")  # with the mouse
    for name, notebook in {"tried": tried, "idle": idle}.items():
        write_notebook(notebook, tmp_path / "in" / name / "a.ipynb")
    mark(out, "01", tmp_path / "in")
    out_of = sum(question.points for question in Gradebook(out, "01").questions)
    found = marks(out, "01")
    assert float(found["tried"]["total"]) == out_of > 0 and found["idle"]["total"] == "0"


def test_comments_are_not_code():
    code = without_comments('"""setattr("""\nx = "# kept"  # __import__\n%time y = 1')
    assert "# kept" in code and "y = 1" in code
    assert "setattr" not in code and "__import__" not in code


@pytest.mark.parametrize(
    ("code", "is_typed"),
    [
        ("aucs = [0.71, 0.55]", True),
        ("aucs = np.array([0.71, 0.55])", True),
        ("aucs = scores > 0.2", False),
        ("limit = 0.2\naucs = []", False),
    ],
)
def test_typed_numbers(code, is_typed):
    assert has_typed_numbers(code, {"aucs"}) == is_typed
