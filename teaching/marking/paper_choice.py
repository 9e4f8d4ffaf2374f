"""Among one student's files, find the notebook to mark and what goes with it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from teaching.lms import SYSTEMS
from teaching.lms.folder import Student
from teaching.marking import handed_in
from teaching.marking.handed_in import (
    CHECKPOINTS,
    MAX_FILE_BYTES,
    MB,
    READ_ERRORS,
    File,
    safe_name,
)
from teaching.marking.records import Flag, Paper, Reader

Likeness = Callable[[dict], float]

MIN_LIKENESS = 0.3
MAX_PAPER_BYTES = 200 * MB
MAX_PAPER_FILES = 2000
MAX_LISTED = 5
REVISION_CHARACTERS = 200  # a copy that is shorter by more than this is a blank or a draft
DOCUMENTS = {
    ".pdf": "a PDF",
    ".html": "a web page or an HTML export",
    ".htm": "a web page or an HTML export",
    ".py": "a Python script",
    ".docx": "a Word document",
    ".ipynb": "damaged: it is not a notebook's JSON",
    ".zip": "a zip inside a zip, which is not opened",
    ".rar": "a RAR archive",
    ".7z": "a 7-Zip archive",
}


@dataclass
class IdentifiedFile:
    file: File
    what: str  # completes "This file is ..."
    is_readable: bool = True
    is_notebook: bool = False
    is_assignment: bool = False
    length: int = 0  # of the text in its cells


def suffix(file: File) -> str:
    return PurePosixPath(file.name).suffix.lower()


def identify_files(files: list[File], likeness: Likeness) -> list[IdentifiedFile]:
    """Say what each of a student's files is, looking inside their own zips."""
    found: list[IdentifiedFile] = []
    queue = [(file, True) for file in sorted(files, key=lambda file: -file.size)]
    room = MAX_PAPER_BYTES
    while queue:
        file, may_unzip = queue.pop()  # smallest first, so a large file cannot use up the limit
        try:
            if file.size > MAX_FILE_BYTES:
                raise OSError(f"it is over the limit of {MAX_FILE_BYTES // MB} MB for a file")
            if file.size > room:
                raise OSError(f"the paper is over the limit of {MAX_PAPER_BYTES // MB} MB")
            room -= file.size
            content = file.read()
            if may_unzip and (members := _members(file, content, MAX_PAPER_FILES - len(found))):
                queue += [(member, False) for member in members]
                queue.sort(key=lambda item: -item[0].size)
                continue
        except READ_ERRORS as error:
            found.append(IdentifiedFile(file, f"not read ({error})", is_readable=False))
        else:
            found.append(_identify(file, content, likeness))
    return found


def notebook_text(file: File) -> str:
    return _text(_parse(file.read()))


def choose(student: Student, found: list[IdentifiedFile]) -> Paper:
    copies = [item for item in found if item.is_assignment]
    if not copies:
        first = min(found, key=lambda item: (not item.is_notebook, item.file.parts))
        reason = f"No notebook to mark: {_describe(found)}."
        return Paper(replace(student, file=first.file.path), None, flags=[Flag("files", reason)])

    saved = [item for item in copies if CHECKPOINTS not in item.file.parts]
    fullest = max(item.length for item in saved or copies)
    worked = [item for item in saved or copies if item.length >= fullest - REVISION_CHARACTERS]
    chosen = max(worked, key=lambda item: (item.file.saved, item.length, item.file.parts))
    file = chosen.file

    attention = []
    if not saved:
        attention.append(f"Only Jupyter's automatic backup was found, and marked: {file.path}.")
    rivals = [
        item.file.path
        for item in copies
        if item is not chosen and (item in saved or item.length > fullest + REVISION_CHARACTERS)
    ]
    if rivals:
        attention.append(
            f"Several copies were handed in. Marked {file.path}, not {_listed(rivals)}."
        )
    # A damaged notebook may have been the attempt that the student meant.
    lost = [
        item
        for item in found
        if not item.is_readable or (suffix(item.file) == ".ipynb" and not item.is_notebook)
    ]
    if lost:
        attention.append(f"Left out: {_describe(lost)}.")
    attachments = _attachments(student, file, found, attention)
    flags = [Flag("files", message) for message in attention]
    return Paper(replace(student, file=file.path), file.read, attachments, flags)


def _attachments(
    student: Student, notebook: File, found: list[IdentifiedFile], attention: list[str]
) -> dict[str, Reader]:
    home = notebook.parts[:-1]
    # nbgrader keeps a student's other assignments in folders beside this one's.
    elsewhere = {
        folder
        for item in found
        if item.is_notebook and (folder := item.file.parts[:-1]) != home[: len(folder)]
    }
    files = [
        item.file
        for item in found
        if item.is_readable and not item.is_notebook and suffix(item.file) != ".ipynb"
        if item.file.parts[:-1] not in elsewhere and CHECKPOINTS not in item.file.parts
    ]
    files.sort(key=lambda file: (file.parts[:-1] == home, file.saved), reverse=True)
    text = notebook_text(notebook) if files else ""
    kept: dict[str, tuple[str, File]] = {}
    for file in files:
        original = SYSTEMS[student.system].original_name(file.name)
        name = safe_name(original if file.name not in text and original in text else file.name)
        _, first = kept.setdefault(name.casefold(), (name, file))
        if first is not file and name in text and first.read() != file.read():
            attention.append(f"Two files could be {name}. Used {first.path}, not {file.path}.")
    return {name: file.read for name, file in kept.values()}


def _members(file: File, content: bytes, most: int) -> list[File]:
    if not content.startswith(b"PK\x03\x04") or suffix(file) not in (".zip", ".ipynb", ""):
        return []  # Excel and Word files are zips too
    with ZipFile(BytesIO(content)) as archive:
        members = handed_in.in_zip(archive)
    if len(members) > most:
        raise OSError(f"the paper is over the limit of {MAX_PAPER_FILES} files")
    return [
        replace(
            member,
            parts=file.parts + member.parts,
            saved=file.saved + member.saved,
            read=partial(_read_within, file.read, member.parts),
        )
        for member in members
    ]


def _read_within(read_zip: Reader, parts: tuple[str, ...]) -> bytes:
    with ZipFile(BytesIO(read_zip())) as archive:
        same_name = (member for member in handed_in.in_zip(archive) if member.parts == parts)
        return min(same_name, key=lambda member: member.size).read()


def _identify(file: File, content: bytes, likeness: Likeness) -> IdentifiedFile:
    if notebook := _parse(content):
        fits = likeness(notebook) >= MIN_LIKENESS
        what = "this assignment" if fits else "a different notebook"
        return IdentifiedFile(file, what, True, True, fits, len(_text(notebook)))
    start = content[:200].strip().lower()
    if not content.strip():
        return IdentifiedFile(file, "empty")
    if start.startswith(b"%pdf"):
        return IdentifiedFile(file, DOCUMENTS[".pdf"])
    if start.startswith((b"<!doctype html", b"<html")):
        return IdentifiedFile(file, DOCUMENTS[".html"])
    if start.startswith(b"pk\x05\x06"):
        return IdentifiedFile(file, "an empty zip")
    return IdentifiedFile(file, DOCUMENTS.get(suffix(file), "not a notebook"))


def _parse(content: bytes) -> dict:
    """The notebook, or {} unless it has a list of cells whose sources are text."""
    try:
        notebook = json.loads(content)
        _text(notebook)
    except (ValueError, RecursionError, TypeError, KeyError, AttributeError):
        return {}
    return notebook if isinstance(notebook["cells"], list) else {}


def _text(notebook: dict) -> str:
    return "\n".join("".join(cell.get("source", "")) for cell in notebook["cells"])


def _describe(found: list[IdentifiedFile]) -> str:
    return _listed([f"{item.file.name} is {item.what}" for item in found])


def _listed(items: list[str]) -> str:
    more = [f"and {len(items) - MAX_LISTED} more"] if len(items) > MAX_LISTED else []
    return "; ".join(items[:MAX_LISTED] + more)
