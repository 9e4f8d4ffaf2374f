"""Who handed in what, and each paper's flags, kept between runs of `mark`."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from course_utils.data.files import write_whole
from course_utils.student.errors import CourseError
from teaching.lms.folder import Student
from teaching.marking.records import Flag, Paper

FILE_NAME = ".papers.json"
FORMAT = 2
# Format 1 kept flags as sentences, and withheld the mark if one of them held these words.
WITHHELD_IN_FORMAT_1 = "reaches into the course's own checks"


@dataclass
class Entry:
    student: Student
    digest: str | None = None  # of the latest paper; None if that one could not be marked
    from_intake: list[Flag] = field(default_factory=list)
    from_running: list[Flag] = field(default_factory=list)
    project_record: str = ""


def _read_flag(stored: dict | str) -> Flag:
    if isinstance(stored, str):
        return Flag("earlier", stored, withholds_mark=WITHHELD_IN_FORMAT_1 in stored)
    return Flag(**stored)


def _read_entry(stored: dict) -> Entry:
    return Entry(
        Student(**stored["student"]),
        stored["digest"],
        [_read_flag(flag) for flag in stored["from_intake"]],
        [_read_flag(flag) for flag in stored["from_running"]],
        stored.get("project_record", ""),
    )


class PaperRecord:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.entries: dict[str, Entry] = {}
        if not self.path.exists():
            return
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["format"] > FORMAT:
                raise CourseError(f"A later version of the course wrote {self.path}. Use that one.")
            self.entries = {name: _read_entry(entry) for name, entry in stored["papers"].items()}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise CourseError(
                f"{self.path} is damaged. It holds the papers' flags. Delete it, and mark all the "
                "papers again, late ones too. Marks given by hand are kept."
            ) from error

    def note_intake(self, paper: Paper) -> Entry:
        entry = self.entries.setdefault(paper.student.id, Entry(paper.student))
        entry.student, entry.from_intake = paper.student, paper.flags
        return entry

    def note_marked(
        self, paper: Paper, digest: str, flags: list[Flag], project_record: str
    ) -> None:
        entry = self.note_intake(paper)
        entry.digest, entry.from_running, entry.project_record = digest, flags, project_record

    def note_unmarked(self, paper: Paper, flags: list[Flag]) -> None:
        """An earlier paper's marks stay in the gradebook, so what withheld them must stay too."""
        entry = self.note_intake(paper)
        withholding = [flag for flag in entry.from_running if flag.withholds_mark]
        entry.digest = None
        entry.from_running = withholding + [flag for flag in flags if flag not in withholding]

    def save(self) -> None:
        stored = {"format": FORMAT, "papers": self.entries}
        write_whole(self.path, json.dumps(stored, default=vars).encode())
