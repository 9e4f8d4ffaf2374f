"""From a file to a rectangle of text cells."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import clevercsv
import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

from course_utils.data.spellings import decimal_marks

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
# What spreadsheets write. Among all encodings, a few accents often look like some rare one.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
ENCODINGS += ["cp1251", "cp932", "gb18030", "cp949"]
SNIFFED_CHARACTERS = 64 * 1024
MAX_CELLS = 10_000_000
MAX_COLUMNS = 5000
ROWS_PER_CHUNK = 2000
TEXT = np.dtypes.StringDType()


@dataclass
class Cells:
    text: np.ndarray  # stripped, and padded with "" to the widest row
    lines: np.ndarray  # each row's line in the file, counted from 1
    widths: np.ndarray  # how many cells each row really had

    def __getitem__(self, rows: Any) -> "Cells":
        return Cells(self.text[rows], self.lines[rows], self.widths[rows])


def _pack(rows: Iterable[tuple[int, list[str]]], skip_lines: set[int]) -> Cells:
    """Pack in chunks: a Python string for every cell would take four times the memory."""
    stripped = ((line, [cell.strip() for cell in row]) for line, row in rows)
    kept = ((line, row) for line, row in stripped if any(row) and line not in skip_lines)
    chunks: list[np.ndarray] = []
    lines: list[int] = []
    widths: list[int] = []
    widest = 0
    while chunk := list(islice(kept, ROWS_PER_CHUNK)):
        lines += [line for line, _ in chunk]
        widths += [len(row) for _, row in chunk]
        widest = max(widest, *widths[-len(chunk) :])
        if widest > MAX_COLUMNS or widest * len(lines) > MAX_CELLS:
            raise ValueError(
                f"The table is past the limit of {MAX_CELLS:,} cells or {MAX_COLUMNS:,} columns. "
                "Save fewer rows or columns to a new file."
            )
        chunks.append(np.array([row + [""] * (widest - len(row)) for _, row in chunk], TEXT))
    if not chunks:
        raise ValueError("The file holds no rows. Check that it was saved with its data.")
    text = np.zeros((len(lines), widest), TEXT)
    for start in range(0, len(lines), ROWS_PER_CHUNK):
        packed = chunks.pop(0)
        text[start : start + len(packed), : packed.shape[1]] = packed
    return Cells(text, np.array(lines), np.array(widths))


def _split(lines: Iterable[str], sep: str) -> Iterator[tuple[int, list[str]]]:
    if sep == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    line = 1
    unclosed = "A quotation mark on line {} is never closed. Close it or remove it in the file."
    try:
        for row in reader:
            if reader.line_num > line and _swallows_rows(row, sep):
                raise ValueError(unclosed.format(line))
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(unclosed.format(line)) from None


def _swallows_rows(row: list[str], sep: str) -> bool:
    """Whether a cell runs to the end of the file, over lines that look like rows."""
    later_lines = row[-1].split("\n")[1:]
    return row[-1].endswith("\n") and any(sep in line for line in later_lines)


def _possible_separators(sample: str) -> list[str]:
    """In a line such as `5,4 3,7 setosa`, the commas are decimal marks, however regular."""
    lines = sample.strip().splitlines()
    rows = [re.split(r"[;|\s]+", line.strip()) for line in lines[len(lines) // 2 :] if "," in line]
    decimal_commas = rows and all(
        len(row) > 1 and all(decimal_marks(cell) for cell in row if "," in cell) for row in rows
    )
    return [sep for sep in SEPARATOR_NAMES if not (sep == "," and decimal_commas)]


def text_cells(
    path: Path, encoding: str | None, sep: str | None, skip_lines: set[int]
) -> tuple[Cells, str, str]:
    """The cells, the encoding and the separator."""
    data = path.read_bytes()
    encoding = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    )
    if encoding is None:
        raise ValueError("The file is not text. Save it as CSV or as .xlsx, or pass encoding=.")
    try:
        stream = io.TextIOWrapper(io.BytesIO(data.decode(encoding).encode()), "utf-8-sig")
    except (UnicodeError, LookupError):
        raise ValueError(
            f"The file cannot be read as {encoding}. Pass the right one, such as "
            'encoding="cp1252", or save the file as "CSV UTF-8".'
        ) from None
    if sep is None:
        sample = "".join(stream.readlines(SNIFFED_CHARACTERS))[: 2 * SNIFFED_CHARACTERS]
        dialect = clevercsv.Sniffer().sniff(sample, delimiters=_possible_separators(sample))
        if dialect is None and sample.strip():
            raise ValueError('The separator is unclear. Name it, for example with sep=";".')
        sep = (dialect and dialect.delimiter) or ","
        stream.seek(0)
    return _pack(_split(stream, sep), skip_lines), encoding, sep


def _as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def workbook_cells(path: Path, sheet: str | None, skip_lines: set[int]) -> tuple[Cells, str]:
    """The cells, and the name of the sheet that they came from."""
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        filled = [name for name in book.sheet_names if book.get_sheet_by_name(name).height]
    except CalamineError as error:
        raise ValueError(
            f"The workbook cannot be opened ({error}). Save it again, with no password, "
            "as .xlsx or as CSV."
        ) from None
    if not filled:
        raise ValueError("The workbook holds no rows. Check that it was saved with its data.")
    if sheet is None and len(filled) == 1:
        sheet = filled[0]
    if sheet is None or sheet not in filled:
        raise ValueError(f"The sheets with data are {filled}. Pick one, as in sheet={filled[0]!r}.")
    rows = enumerate(book.get_sheet_by_name(sheet).iter_rows(), 1)
    return _pack(((line, [_as_text(v) for v in row]) for line, row in rows), skip_lines), sheet
