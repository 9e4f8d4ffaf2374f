import string

import pytest

from course_utils.student.errors import CourseError
from teaching import leaks
from teaching.build import build
from teaching.course import read_course
from teaching.editions import read_sources
from teaching.leaks import find_leaks

SECRET = "total = sum(number**2 for number in range(10))"
SOURCE = f"""# %% exercise="total"
total = ...
### BEGIN SOLUTION
{SECRET}
print(total)
### END SOLUTION

# %% tags=["instructor"]
assert total == 285
"""
WRITTEN = """# %% [markdown] exercise="why_odd"
# ### BEGIN SOLUTION
# An odd number of votes cannot be split evenly between two classes.
# ### END SOLUTION
# ### NOTES
# GOOD_ANSWER = ["What an odd K prevents."]
"""


@pytest.fixture
def build_from(tmp_path):
    def write_and_build(text, name="01_a"):
        folder = tmp_path / "notebooks" / "source" / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lesson.py").write_text(text)
        (folder / "checks.py").write_text("HOLDS_NO_ANSWER = True\ndef total(answer): ...")
        entry = f'{{folder = "{name}", marked_as = "a", column = "A"}}'
        entry = entry if "homework" in name else f'"{name}"'
        (tmp_path / "course.toml").write_text(f'name = "A"\nnotebooks = [{entry}]')
        return " ".join(build(tmp_path))

    return write_and_build


def test_a_build_strips_solutions_and_is_repeatable(build_from, tmp_path):
    build_from(SOURCE)
    text = (tmp_path / "notebooks" / "01_a.ipynb").read_text()
    assert "...  # your code here" in text and "checksum" not in text
    assert "number" not in text and "285" not in text
    assert "up to date" in build_from(SOURCE)


@pytest.mark.parametrize(
    "old, new",
    [
        ("### END SOLUTION", ""),
        ("exercise=", "locked="),
        ("exercise=", "exercize="),
        ('exercise="total"', 'nbgrader={"grade_id": "total", "solution": true}'),
        ("### END SOLUTION", '### END SOLUTION\n### NOTES\nIF_CHOSEN = {"a": "No."}'),
        ('"instructor"', '"Instructor"'),
        ('["instructor"]', '["instructor]'),
        ("tags=", "tag="),
        ("assert total == 285", "x = 1\n\n# %%\n### Begin solution\nx = 2\n### End solution"),
        ("assert total == 285", f"x = 1\n\n# %%\n{SECRET}\nprint(total)"),
    ],
)
def test_a_slip_that_would_leak_stops_the_build(build_from, tmp_path, old, new):
    with pytest.raises(CourseError, match="01_a, cell"):
        build_from(SOURCE.replace(old, new))
    assert not (tmp_path / "notebooks" / "01_a.ipynb").exists()


def test_work_done_in_a_generated_notebook_is_set_aside(build_from, tmp_path):
    build_from(SOURCE)
    assert "my_work" not in build_from(SOURCE.replace("total = ...", "total = ...  # new"))
    path = tmp_path / "notebooks" / "01_a.ipynb"
    path.write_text(path.read_text().replace("# your code here", "# mine"))
    assert "my_work/01_a_edited_1.ipynb" in build_from(SOURCE)
    assert "# mine" in (tmp_path / "my_work" / "01_a_edited_1.ipynb").read_text()


@pytest.mark.parametrize(
    "file, text",
    [("a.py", SECRET.replace(" ", "  ")), ("a.html", SECRET.replace("sum", "<b>sum</b>"))],
)
def test_one_line_of_a_solution_is_a_leak(build_from, tmp_path, file, text):
    build_from(SOURCE)
    sources = {"01_a": read_sources(read_course(tmp_path))["01_a"].notebook}
    assert file in find_leaks(sources, {file: text})[0]


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("07_homework", WRITTEN, "not marked"),
        ("01_a", WRITTEN.replace("[markdown] ", "").replace("\n# ", "\n"), "written exercise"),
        ("01_a", WRITTEN.replace('["', '"').replace('"]', '"'), "as a list"),
        ("01_a", WRITTEN.replace("What an odd K prevents.", WRITTEN.split("\n")[2][2:]), "hidden"),
    ],
)
def test_a_misused_good_answer_stops_the_build(build_from, name, text, words):
    with pytest.raises(CourseError, match=words):
        build_from(text, name)


def test_an_exercise_without_a_check_stops_the_build(build_from):
    with pytest.raises(CourseError, match="Add a function called count"):
        build_from(SOURCE.replace('exercise="total"', 'exercise="count"'))


@pytest.mark.parametrize("offset", range(leaks.MIN_LEAK_LENGTH))
def test_the_shortest_leak_is_found_wherever_it_starts(offset):
    hidden = string.ascii_lowercase[: leaks.MIN_LEAK_LENGTH]
    files = {"leaks": "-" * offset + hidden, "nearly": "-" * offset + hidden[:-1] + "-"}
    assert leaks._files_that_hold({hidden}, files) == {hidden: {"leaks"}}
