"""Read and write the CSV file that a gradebook exports, whichever system made it."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

import chardet

from course_utils.student.errors import CourseError

MAX_EXPORT_BYTES = 20_000_000
FULL_NAMES = ("fullname", "name", "student", "studentname")
FIRST_NAMES = ("firstname", "givenname")
LAST_NAMES = ("lastname", "surname", "familyname")
IDS = (
    *("id", "identifier", "studentid", "studentnumber", "idnumber", "userid", "sisuserid"),
    *("sisloginid", "username", "login", "email", "emailaddress"),
)


@dataclass
class Entry:
    """One student's row."""

    cells: list[str]
    name: str
    ids: dict[str, str]  # by the column's key

    @property
    def known_as(self) -> set[str]:
        """Its ids, in lower case. The part of an email address before the @ also counts."""
        ids = {id_.casefold() for id_ in self.ids.values()}
        return ids | {id_.split("@")[0] for id_ in ids}

    def has_id(self, wanted: str) -> bool:
        return wanted.casefold() in self.known_as


class Export:
    def __init__(self, path: Path) -> None:
        self.path = path
        text, self.encoding = _read_text(path)
        self.newline = "\r\n" if "\r" in text else "\n"
        self.separator, self.rows, top = _split(path, text)
        self.header = self.rows[top]
        self.keys = [key(title) for title in self.header]
        self.body = [row for row in self.rows[top + 1 :] if any(cell.strip() for cell in row)]
        for row in self.body:
            if any(cell.strip() for cell in row[len(self.header) :]):
                raise CourseError(
                    f"In {path}, the row that starts {row[0]!r} has more cells than the header. "
                    "Export it again."
                )
            row += [""] * (len(self.header) - len(row))

    def as_bytes(self, rows: list[list[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.newline).writerows(rows)
        return text.getvalue().encode(self.encoding)

    def entries(self, rows: list[list[str]]) -> list[Entry]:
        entries = [entry for row in rows if (entry := _entry(self.keys, row)).name]
        if not entries:
            raise CourseError(f"{self.path} lists no students. Export it with the whole class.")
        return entries

    def decimal_mark(self, rows: list[list[str]]) -> str:
        numbers = (re.fullmatch(r"\d+([.,])\d+", cell.strip()) for row in rows for cell in row)
        marks = {match[1] for match in numbers if match}
        return marks.pop() if len(marks) == 1 else "," if self.separator == ";" else "."

    def find_column(self, title: str, pattern: str = "(.*)") -> int:
        """The one column with this title. `pattern` takes a title out of a column's heading."""
        titles = {
            column: match[1]
            for column, heading in enumerate(self.header)
            if (match := re.fullmatch(pattern, heading.strip()))
        }
        found = [column for column in titles if same_title(titles[column], title)]
        if len(found) == 1:
            return found[0]
        listed = ", ".join(repr(self.header[column]) for column in found or titles) or "none"
        raise CourseError(
            f"{self.path} has {'several columns' if found else 'no column'} of points titled "
            f"{title!r}. It has: {listed}. Give that title to exactly one assignment and export "
            "again, or change `column` in course.toml and release again."
        )

    def require_points(self, title: str, possible: str, out_of: float) -> None:
        if number(possible) != round(out_of, 2):
            raise CourseError(
                f"In {self.path}, {title} is out of {possible.strip() or 'no points'}, but the "
                f"papers are out of {out_of:g}. Set it to {out_of:g} points in your gradebook and "
                "export again."
            )


def key(title: str) -> str:
    """Full name and full_name both have the key fullname."""
    return re.sub(r"[\W_]", "", title.casefold())


def same_title(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def number(cell: str) -> float | None:
    is_number = re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def _read_text(export: Path) -> tuple[str, str]:
    try:
        if export.stat().st_size > MAX_EXPORT_BYTES:
            raise OSError(f"it is over {MAX_EXPORT_BYTES // 1_000_000} MB")
        content = export.read_bytes()
        encoding = chardet.detect(content, max_bytes=MAX_EXPORT_BYTES)["encoding"]
        if encoding is None:
            raise OSError("it is not text")
        return content.decode(encoding), encoding
    except (OSError, UnicodeError) as error:
        raise CourseError(f"Cannot read {export} ({error}). Export it as a CSV file.") from error


def _split(export: Path, text: str) -> tuple[str, list[list[str]], int]:
    """The separator, the rows, and the header's place: the row with the most known titles."""
    known = {*FULL_NAMES, *FIRST_NAMES, *LAST_NAMES, *IDS}
    readings = []
    for separator in ",;\t|:":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
        except csv.Error:
            continue
        for top, row in enumerate(rows[:10]):
            if titles := len(known & set(map(key, row))):
                readings.append((titles, separator, rows, top))
    if not readings:
        raise CourseError(
            f"{export} is not a whole CSV file with a column of students. Export it again, in "
            "English, or title that column Name or ID."
        )
    return max(readings, key=lambda reading: reading[0])[1:]


def _entry(keys: list[str], row: list[str]) -> Entry:
    def cells(titles: tuple[str, ...]) -> dict[str, str]:
        found = {title: row[keys.index(title)].strip() for title in titles if title in keys}
        return {title: cell for title, cell in found.items() if cell}

    # A spreadsheet program may have saved the id 101 as 101.0 or 101,00.
    ids = {title: re.sub(r"^(\d+)[.,]00?$", r"\1", id_) for title, id_ in cells(IDS).items()}
    full, first, last = ([*cells(t).values()][:1] for t in (FULL_NAMES, FIRST_NAMES, LAST_NAMES))
    parts = first + last if first and last else full + first + last
    return Entry(row, " ".join(parts or [*ids.values()][:1]), ids)
