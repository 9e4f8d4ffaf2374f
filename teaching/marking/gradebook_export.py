"""Enter totals in the instructor's exported gradebook, ready to import."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from teaching.lms import SYSTEMS, read_roster
from teaching.lms.export import Entry, Export, number
from teaching.lms.folder import Roster, Student
from teaching.marking.records import Assignment, Result

NO_MARK = ("", "-")  # Moodle exports "-"


@dataclass
class Filled:
    content: bytes
    missing: list[Student]  # on the roster, with no paper
    notes: dict[str, str]  # by student id: why the mark could not be entered
    upload_steps: str


def validate(path: Path, assignment: Assignment, out_of: float) -> None:
    """Raise the CourseError that `fill` would."""
    read_roster(Export(path), assignment.column, out_of)


def fill(path: Path, assignment: Assignment, results: list[Result], out_of: float) -> Filled:
    """Enter each finished total. A mark that is already in the export is never replaced."""
    export = Export(path)
    system, roster = read_roster(export, assignment.column, out_of)
    before = [entry.cells.copy() for entry in roster.entries]
    places = list(_places(roster, system.name, [r.student for r in results], assignment))
    claims = Counter(found[0] for found in places if len(found) == 1)
    notes = {}
    for result, found in zip(results, places, strict=True):
        if not found:
            problem = "this student is not on its roster"
        elif len(found) > 1:
            problem = f"{len(found)} of its rows could be this student"
        elif claims[found[0]] > 1:
            problem = f"{claims[found[0]]} papers match the row of {roster.entries[found[0]].name}"
        else:
            problem = _enter(roster, roster.entries[found[0]], result)
        if problem:
            notes[result.student.id] = f"Not entered in the gradebook: {problem}."

    matched = {place for found in places for place in found}
    missing = [
        Student(f"roster-{place + 1}", entry.name, "")
        for place, entry in enumerate(roster.entries)
        if place not in matched
    ]
    changed = [e for e, cells in zip(roster.entries, before, strict=True) if e.cells != cells]
    content = export.as_bytes(system.rows_to_import(export, roster.column, changed))
    return Filled(content, missing, notes, system.upload_steps)


def _enter(roster: Roster, entry: Entry, result: Result) -> str:
    """Write the total if it is finished, and not withheld. Returns what prevented that, or ""."""
    points = [mark.points for mark in result.marks if mark.points is not None]
    if result.is_withheld or not points or len(points) < len(result.marks):
        return ""
    total = round(sum(points), 2)
    present = entry.cells[roster.column].strip()
    if present in NO_MARK:
        entry.cells[roster.column] = f"{total:g}".replace(".", roster.decimal_mark)
    elif number(present) != total:
        return f"it already has {present}. To enter {total:g}, empty that cell in the export"
    return ""


def _index(keys_of_each: Iterable[Iterable[str]]) -> dict[str, set[int]]:
    """For each key, the places of the entries that have it."""
    places = defaultdict(set)
    for place, keys in enumerate(keys_of_each):
        for key in keys:
            places[key].add(place)
    return places


def _places(
    roster: Roster, system: str, students: list[Student], assignment: Assignment
) -> Iterator[list[int]]:
    """The entries that could be each student: by the system's own id, any other id, or name."""
    with_system_id = _index([id_] for id_ in roster.system_ids or [])
    with_id = _index(entry.known_as for entry in roster.entries)
    with_name = _index(_spellings(entry.name) for entry in roster.entries)
    title = _words(f"{assignment.name} {assignment.column}")
    for student in students:
        if student.system == system and roster.system_ids is not None:
            yield sorted(with_system_id[student.system_id])
            continue
        # A file may be named after both the student and the assignment, as in ann_lee_homework.
        words = _words(student.name)
        own_words = [word for word in words if word not in title]
        by_name = with_name["".join(words)] | with_name["".join(own_words)]
        alike = with_id[(student.system_id or student.name).casefold()]
        matches = SYSTEMS[student.system].matches_by_id
        by_id = [n for n in alike if matches(student, roster.entries[n], n in by_name)]
        yield sorted(by_id or by_name)


def _words(name: str) -> list[str]:
    """Lowercase, without punctuation or Latin accents. Other scripts keep their vowel signs."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def _spellings(name: str) -> set[str]:
    """The name run together, starting from each word: Canvas writes Ann Lee as leeann."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
