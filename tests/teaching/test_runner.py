import nbformat
import pytest

from course_utils.student.errors import CourseError
from teaching.editions import KERNEL
from teaching.runner import run_notebook

SLIDER = "from ipywidgets import interact\nimport warnings\ninteract({}, k=(0, 10));"


def notebook(*sources, kernel="python3"):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL | {"name": kernel}})


@pytest.mark.parametrize(
    "source, message",
    [
        ("1 / 0", "ZeroDivisionError"),
        ("%no_such_magic", "no_such_magic"),
        ("import warnings; warnings.warn('old')", "warning"),
        (SLIDER.format("lambda k: 1 / (k - 5)"), "ZeroDivisionError"),
        (SLIDER.format("lambda k: 1 / (k - 10)"), "sliders moved: ZeroDivisionError"),
        (SLIDER.format("lambda k: k or warnings.warn('low')"), "sliders moved: UserWarning"),
        (SLIDER.format("lambda k: X[k % 2]"), "sliders moved: TypeError"),
        ("from course_utils import check; check('00_first', 1)", "should say right"),
    ],
)
def test_what_nbval_misses_fails_with_its_cell(source, message):
    with pytest.raises(CourseError, match=f"(?s)lesson, cell 2 .*{message}"):
        run_notebook(notebook("X = [1, 2]", source, "X = None"), "lesson", "right")


def test_another_kernel_name_fails():
    with pytest.raises(CourseError, match="'conda-env'"):
        run_notebook(notebook("1", kernel="conda-env"), "lesson")


def test_a_dead_kernel_fails_at_once_with_its_cell():
    with pytest.raises(CourseError, match="(?s)lesson, cell 2 .* under nbval.*kernel died"):
        run_notebook(notebook("1", "import os; os._exit(1)", "2"), "lesson")


def test_outputs_are_as_jupyterlab_shows_them():
    cleared = "from IPython.display import clear_output\nprint(1)\nclear_output()\nprint(2)"
    updated = "display('old', display_id=True).update('new')"
    quiet, result, cleared, updated = run_notebook(notebook("1;", "2", cleared, updated), "a").cells
    assert quiet.outputs == [] and result.outputs[0].execution_count == result.execution_count == 2
    assert [output.text for output in cleared.outputs] == ["2\n"]
    assert [output.data["text/plain"] for output in updated.outputs] == ["'new'"]


def test_an_interact_s_output_is_copied_into_its_cell():
    executed = run_notebook(notebook(SLIDER.format("lambda k: print('k is', k)")), "lesson")
    assert [output.text for output in executed.cells[0].outputs] == ["k is 5\n"]
    assert "widgets" not in executed.metadata
