"""Read course.toml: the course's name, its notebooks in order, and its class plans."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import jupytext
from nbformat import NotebookNode

from course_utils.data.bundled import shipped_files
from course_utils.exercises.selection import select
from course_utils.student.errors import CourseError

FILE = "course.toml"
SOURCES = Path("notebooks", "source")
FOLDER_NAME = re.compile(r"\d\d_\w+", re.ASCII)
TITLE = re.compile("# (.+)")


@dataclass
class Lesson:
    """One notebook's folder. The homework and the project are lessons in this sense too."""

    folder: Path
    marked_as: str = ""
    column: str = ""

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def source(self) -> Path:
        return self.folder / "lesson.py"

    @cached_property
    def first_cell(self) -> NotebookNode:
        text = self.source.read_text("utf-8").partition("\n# %%")[0]
        return jupytext.reads(text, "py:percent").cells[0]

    @property
    def title(self) -> str:
        """Such as "02 · What K does"."""
        heading = TITLE.match(self.first_cell.source)
        return heading[1] if heading else self.name


class Meeting(NamedTuple):
    in_class: str
    at_home: str


@dataclass
class Course:
    root: Path
    name: str
    lessons: list[Lesson]
    plans: dict[str, list[Meeting]]

    @property
    def pages(self) -> list[Path]:
        """Pages with no code, such as the summary."""
        return sorted((self.root / SOURCES).glob("*.md"))

    @property
    def notebook_names(self) -> set[str]:
        return {lesson.name for lesson in self.lessons} | {page.stem for page in self.pages}


def _read_lesson(root: Path, entry: Any) -> Lesson:
    match entry:
        case str(folder):
            lesson = Lesson(root / SOURCES / folder)
        case {"folder": str(folder), "marked_as": str(name), "column": str(column), **rest} if (
            not rest and column.strip()
        ):
            if not re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII):
                raise ValueError(f'marked_as is {name!r}. Make it one word, such as "lab2".')
            lesson = Lesson(root / SOURCES / folder, name, column)
        case _:
            raise ValueError(
                f'{entry!r} is not a notebook. Write "20_name", or {{ folder = "20_name", '
                'marked_as = "lab", column = "KNN lab" }.'
            )
    if not FOLDER_NAME.fullmatch(folder):
        raise ValueError(f'{folder!r} must be two digits, "_" and a name, as in "20_name".')
    if not lesson.source.is_file():
        raise ValueError(
            f"{SOURCES.as_posix()}/{folder}/lesson.py is not there. Make it, or delete that line."
        )
    return lesson


def _read_lessons(root: Path, entries: list[Any]) -> list[Lesson]:
    lessons = [_read_lesson(root, entry) for entry in entries]
    for field in ("number", "marked_as", "column"):
        values = Counter(getattr(lesson, field).casefold() for lesson in lessons)
        for value, count in values.items():
            if value and count > 1:
                raise ValueError(f"{count} notebooks have the {field} {value!r}. Change one.")
    return lessons


def _refuse_data_with_one_name(root: Path, lessons: list[Lesson]) -> None:
    """`load_dataset` looks in every data folder, so a file's name must say which is meant."""
    seen: dict[Path, Path] = {}
    for folder in [root / "data", *(lesson.folder / "data" for lesson in lessons)]:
        for path in shipped_files(folder):
            first = seen.setdefault(path.relative_to(folder), path)
            if first != path and path.suffix != ".md":
                raise CourseError(f"{first} and {path} have the same name. Rename one.")


def _read_plan(name: str, meetings: Any) -> list[Meeting]:
    try:
        return [Meeting(**{key: str(text) for key, text in one.items()}) for one in meetings]
    except (TypeError, AttributeError):
        raise ValueError(
            f'the plan {name!r} must be a list of {{ in_class = "...", at_home = "..." }}.'
        ) from None


def _read_settings(root: Path, settings: dict[str, Any]) -> Course:
    match {"plans": {}} | settings:
        case {"name": str(name), "notebooks": [_, *_] as listed, "plans": dict(plans)}:
            if unknown := settings.keys() - {"name", "notebooks", "plans"}:
                raise ValueError(f"{', '.join(unknown)} is not name, notebooks or [plans].")
            lessons = _read_lessons(root, list(listed))
            _refuse_data_with_one_name(root, lessons)
            meetings = {title: _read_plan(title, plan) for title, plan in plans.items()}
            return Course(root, name, lessons, meetings)
    raise ValueError('it must start with name = "..." and notebooks = ["...", ...].')


def read_course(root: Path) -> Course:
    try:
        return _read_settings(root, tomllib.loads((root / FILE).read_text("utf-8-sig")))
    except FileNotFoundError:
        raise CourseError(f"{root} has no {FILE}. Restore it with git.") from None
    except UnicodeDecodeError:
        raise CourseError(
            f"{FILE} is not saved as UTF-8. Save it again in that encoding."
        ) from None
    except ValueError as error:
        raise CourseError(f"In {FILE}: {error}") from None


def choose(names: list[str], wanted: list[str] | None) -> list[str]:
    """Each wanted item is a number, a range such as 00-05, or a whole name."""
    try:
        return select(names, " ".join(wanted or names))
    except ValueError as error:
        raise CourseError(str(error)) from None
