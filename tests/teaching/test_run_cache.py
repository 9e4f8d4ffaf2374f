"""A release repeats a run whenever anything that the run uses has changed, and only then."""

import json
import shutil
from types import SimpleNamespace

import nbformat
import pytest

from course_utils.exercises.catalog import CATALOG
from course_utils.student.errors import CourseError
from teaching import run_cache
from teaching.editions import KERNEL
from teaching.run_cache import CACHE, digest_of_inputs
from teaching.runs import Run, run_all
from tests.course import NAMES, source

LESSONS = "course_utils/_lessons"
OWN_CHECK = 'check("01_a", a)\nprogress()'


def notebook(code):
    cells = [nbformat.v4.new_code_cell(code, id="only")]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def write(package, name, text):
    (package / name).parent.mkdir(parents=True, exist_ok=True)
    (package / name).write_text(text)


def catalog(**changed):
    lessons = {"01": changed.get("own", ""), "02": changed.get("other", "")}
    return f"{LESSONS}/{CATALOG}", json.dumps({"lessons": lessons})


@pytest.fixture
def package(tmp_path):
    write(tmp_path, *catalog())
    write(tmp_path, "course_utils/maths/votes.py", "")
    return tmp_path


def changes(package, code, name, text):
    before = digest_of_inputs(notebook(code), "01_own", package)
    write(package, name, text)
    return digest_of_inputs(notebook(code), "01_own", package) != before


@pytest.mark.parametrize(
    "name, text",
    [
        ("course_utils/maths/votes.py", "edited"),
        ("course_utils/explorers/static/bundle.js", ""),
        ("data/week 2/dogs.csv", ""),
        (f"{LESSONS}/02_other/data/cats.csv", ""),
        (f"{LESSONS}/01_own/checks.py", ""),
        (f"{LESSONS}/01_own/expected.generated.json", ""),
        catalog(own="a new hint"),
    ],
)
def test_the_package_any_data_and_its_own_checks_count(package, name, text):
    assert changes(package, OWN_CHECK, name, text)


@pytest.mark.parametrize("change", [(f"{LESSONS}/02_other/checks.py", ""), catalog(other="new")])
@pytest.mark.parametrize(
    "code, counts",
    [
        (OWN_CHECK, False),
        (f'{OWN_CHECK}\nprogress("course")', True),
        (f"{OWN_CHECK}\npractice()", True),
        (f"{OWN_CHECK}\nis_right('02_b', b)", True),
        (f"{OWN_CHECK}\nhint(name)", True),
        ("progress()", True),
    ],
)
def test_another_lesson_counts_only_for_a_notebook_that_may_read_it(package, change, code, counts):
    assert changes(package, code, *change) == counts


def test_lessons_01_to_14_do_not_run_again_for_each_other():
    reading = [n for n in NAMES if not run_cache._keeps_to_its_lesson(source(n), n[:2])]
    assert [name for name in reading if "01" <= name[:2] <= "14"] == []


def test_a_library_s_version_counts(package, monkeypatch):
    digests = set()
    for version in ("2.0", "2.1"):
        installed = [SimpleNamespace(name="numpy", version=version)]
        monkeypatch.setattr(run_cache, "distributions", lambda found=installed: found)
        monkeypatch.setattr(run_cache, "_tools", run_cache._tools.__wrapped__)
        digests.add(digest_of_inputs(notebook(""), "01_own", package))
        monkeypatch.undo()
    assert len(digests) == 2


def test_new_prose_gets_the_remembered_outputs(tmp_path):
    old, new, path = notebook("1"), notebook("1"), tmp_path / "run.json"
    old.cells[0].outputs = [nbformat.v4.new_output("stream", text="1")]
    new.cells.insert(0, nbformat.v4.new_markdown_cell("New."))
    run_cache.remember(path, "same", old)
    assert run_cache.remembered(path, "same", new).cells == [new.cells[0], old.cells[0]]
    assert run_cache.remembered(path, "other", new) is None


def test_the_code_counts_and_the_prose_does_not(package):
    with_prose = notebook("1")
    with_prose.cells.append(nbformat.v4.new_markdown_cell("New."))
    versions = [notebook("1"), with_prose, notebook("2")]
    first, reworded, edited = (digest_of_inputs(one, "01_own", package) for one in versions)
    assert first == reworded != edited


def test_only_a_pass_is_remembered_and_a_damaged_record_is_not_believed(package):
    def printed(*codes):
        runs = [Run("01_own", str(n), notebook(c), None, package) for n, c in enumerate(codes)]
        return [executed.cells[0].outputs[0].text for executed in run_all(runs, package)]

    unique = "import uuid; print(uuid.uuid4())"
    first = printed(unique, unique)
    (package / CACHE / "01_own (1).json").write_text('{"digest": ')
    second = printed(unique, unique)
    assert first[0] == second[0] and first[1] != second[1]
    shutil.rmtree(package / CACHE)
    with pytest.raises(CourseError, match=r"01_own \(0\), cell 1 .*ZeroDivisionError"):
        printed("1 / 0")
    assert not list(package.glob(f"{CACHE}/*"))
