"""A release with --url, in an environment like Colab's. .ci/colab makes that, and runs this."""

import os
import subprocess
from pathlib import Path

import nbformat
import pytest

from teaching import release
from tests.course import NAMES, ROOT, unexecuted

HOST = os.environ.get("KNN_HOST_PYTHON", "")
pytestmark = pytest.mark.skipif(not HOST, reason="run .ci/colab for these")
BARE = {k: v for k, v in os.environ.items() if not k.startswith(("KNN_", "PYTHONPATH"))}
BARE["PATH"] = f"{Path(HOST).parent}{os.pathsep}{BARE['PATH']}"
# Colab has loaded its old chardet by now. Like VS Code, it shows explorers as widgets.
AS_A_HOST = "import requests\n__vsc_ipynb_file__ = ''"
# nbclient can hang on an Output widget that answers the kernel, as in teaching/runner.py.
RUN = """import sys, nbclient, nbclient.output_widget, nbformat
nbclient.output_widget.OutputWidget.sync_state = lambda self: None
nbformat.write(nbclient.execute(nbformat.read(sys.argv[1], 4), timeout=300), sys.argv[1])"""
WIDGET = "application/vnd.jupyter.widget-view+json"


def host(*arguments, folder=None):
    result = subprocess.run(
        [HOST, *arguments], cwd=folder, env=BARE, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-3000:]
    return result.stdout


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("release")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(release, "run_all", unexecuted)
        patch.setattr(release, "write_website", lambda *_: None)
        release.release(ROOT, out, url=(out / "student").as_uri())
    for command in ("init -q", "add -A", "-c user.name=a -c user.email=a commit -qm a"):
        subprocess.run(["git", *command.split()], cwd=out / "student", check=True)
    return out


def run(path, *more):
    notebook = nbformat.read(path, 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(AS_A_HOST))
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    nbformat.write(notebook, path)
    host("-c", RUN, path, folder=path.parent)
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_the_first_cell_installs_the_course_and_replaces_only_chardet(out):
    before = set(host("-m", "pip", "freeze").splitlines())
    read = "open('a.csv', 'w', encoding='cp1252').write('town,n\\nTromsø,1\\nMálaga,2')"
    read += "\nimport course_utils\nprint(course_utils.read_table('a.csv'))"
    cells = run(out / "student" / "notebooks" / f"{NAMES[0]}.ipynb", read)
    assert "Ready: this" in cells[2].outputs[0].text and "Málaga" in str(cells[-1].outputs)
    after = set(host("-m", "pip", "freeze").splitlines())
    assert before - after == {"chardet==5.2.0"} and "jupyterlab==" not in str(after)


@pytest.mark.parametrize("name", NAMES)
def test_a_solved_notebook_runs_and_shows_its_explorers(out, name):
    for cell in run(out / "solutions" / f"{name}.ipynb"):
        shown = [output.data for output in cell.outputs if "data" in output]
        if cell.source.startswith("check("):
            assert shown[0]["text/plain"].startswith("✓ Right")
        if (
            cell.source.splitlines()[-1].startswith(("explore_", "board"))
            and "set_" not in cell.source
        ):
            assert any(WIDGET in data and "image/png" in data for data in shown), cell.source
