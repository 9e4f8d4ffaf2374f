"""Find the table among a file's cells: its title, header, rows and footnotes."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from course_utils.data.cells import Cells
from course_utils.data.spellings import is_value, is_word

SAMPLED_ROWS = 200
MAX_MARGIN_ROWS = 50  # of titles above, or of notes below
SUMMARY_WORDS = {"total", "totals", "grand total", "sum", "mean", "average"}


class Layout(NamedTuple):
    names: list[str]
    rows: Cells
    notes: list[str]


def _filled(row: np.ndarray) -> int:
    return int(np.count_nonzero(row != ""))


def _value_columns(text: np.ndarray) -> np.ndarray:
    """The columns that hold mostly numbers or dates, judged from below any title."""
    body = text[min(MAX_MARGIN_ROWS, len(text) // 2) :][:SAMPLED_ROWS]
    return np.flatnonzero([sum(map(is_value, c)) > sum(map(is_word, c)) for c in body.T])


def _is_margin(cells: Cells, row: int, width: int, value_columns: np.ndarray) -> bool:
    """Whether a row is too short or too empty to be either a header or data."""
    text = cells.text[row]
    values = text[value_columns]
    if cells.widths[row] < width:
        looks_like_data = len(values) and 2 * sum(map(is_value, values)) > len(values)
        return not looks_like_data and (_filled(text) == 1 or cells.widths[row] < width - 1)
    if any(map(is_value, values)) and not any(map(is_word, values)):
        return False
    sparse = _filled(text) == 1 or 2 * _filled(text) <= width
    return width > 1 and sparse and any(map(is_word, text))


def _names_in_a_row(cells: list[str], columns: np.ndarray) -> bool:
    """Whether numbers look like column names: 0, 1, 2 or 2019, 2020 above other numbers."""
    if len(cells) < 2 or not all(cell.isdecimal() for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    counts_up = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    unseen = not any(cell in column for cell, column in zip(cells, columns.T, strict=True))
    return counts_up and unseen and (numbers[0] == 0 or 1800 < numbers[0] < 2200 or len(cells) > 3)


def _is_header(cells: Cells, value_columns: np.ndarray) -> bool:
    first, below = cells.text[0], cells.text[1:]
    words = sum(map(is_word, first[value_columns]))
    numbered = [j for j in value_columns if is_value(first[j])]
    counts_up = _names_in_a_row(list(first[numbered]), below[:SAMPLED_ROWS, numbered])
    text_columns = [j for j in range(len(first)) if j not in value_columns and first[j]]
    repeated = [j for j in text_columns if first[j] in below[:, j]]
    if words and (words >= len(numbered) or counts_up):
        return True
    if not words and numbered and not counts_up:
        # A word that never comes again, above labels that all do, may be the column's name.
        tallies = [Counter(below[:, j].tolist()) for j in text_columns if j not in repeated]
        if not any(min(tally.values(), default=0) >= 10 for tally in tallies):
            return False
    elif not words and not numbered:
        if not repeated:
            return True
        if 2 * len(repeated) > len(text_columns):
            return False
    raise ValueError(
        f"Line {cells.lines[0]} could be column names or a row of data: {first[:6].tolist()}. "
        "Pass header=True if it holds names, or header=False if it is data."
    )


def _title_rows(cells: Cells, width: int, value_columns: np.ndarray, header: bool | None) -> int:
    def is_names(row: int) -> bool:
        values = cells.text[row, value_columns]
        return bool(2 * sum(map(is_word, values)) > len(values))

    start = 0
    while start < min(MAX_MARGIN_ROWS, len(cells.text) - 1):
        above_names = header is not False and is_names(start + 1)
        smaller = _filled(cells.text[start]) < _filled(cells.text[start + 1])
        if not above_names and is_names(start) and cells.text[start, 0] == "":
            break  # a header whose first name is blank, as pandas writes above its index
        if not (
            _is_margin(cells, start, width, value_columns)
            or (above_names and (smaller or cells.widths[start] != cells.widths[start + 1]))
        ):
            break
        start += 1
    return start


def _footnote_rows(cells: Cells, width: int, value_columns: np.ndarray) -> int:
    end = len(cells.text)
    while end > max(1, len(cells.text) - MAX_MARGIN_ROWS):
        row = cells.text[end - 1]
        label = row[0].lower().rstrip(":")
        is_summary = label in SUMMARY_WORDS and row[0] not in cells.text[: end - 1, 0]
        set_apart = cells.widths[end - 1] < width or cells.lines[end - 1] > cells.lines[end - 2] + 1
        is_note = width > 1 and _filled(row) == 1 and is_word(row[0])
        if not (is_summary or (is_note and (set_apart or 0 in value_columns))):
            break
        end -= 1
    return len(cells.text) - end


def _check_widths(rows: Cells, width: int) -> None:
    wrong = (rows.widths < width) | (rows.text[:, width:] != "").any(axis=1)
    if wrong.any():
        lines = rows.lines[wrong][:10].tolist()
        raise ValueError(
            f"Line {lines[0]} has {rows.widths[wrong][0]} cells, but the table has {width} columns "
            f"(lines that do not fit: {wrong.sum():,}). Mend the file, leave lines out with "
            f"skip_lines={lines}, or name the separator with sep=."
        )


def _unique_names(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        wanted = candidate = " ".join(name.split()) or f"column_{position}"
        copy = 1
        while candidate in unique or (copy > 1 and candidate in names):
            copy += 1
            candidate = f"{wanted}_{copy}"
        unique[candidate] = None
    return list(unique)


def _row_names_unnamed(names: list[str], rows: Cells, width: int) -> bool:
    """R's write.table gives the column of row names no header cell."""
    first = rows.text[:, 0].tolist()
    numbered = first == [str(number) for number in range(1, len(first) + 1)]
    named = len(set(first)) == len(first) and all(map(is_word, first[:SAMPLED_ROWS]))
    return len(names) == width - 1 and (numbered or named)


def find_layout(cells: Cells, header: bool | None) -> Layout:
    used = np.flatnonzero((cells.text != "").any(axis=0))
    cells = Cells(cells.text[:, used[0] : used[-1] + 1], cells.lines, cells.widths - used[0])
    tally = Counter(cells.widths.clip(max=cells.text.shape[1]).tolist())
    width = max(tally, key=lambda size: (tally[size], size))
    value_columns = _value_columns(cells.text)
    start = _title_rows(cells, width, value_columns, header)
    end = len(cells.text) - _footnote_rows(cells[start:], width, value_columns)
    left_out = [*cells.lines[:start].tolist(), *cells.lines[end:].tolist()]
    rows = cells[start:end]
    if _is_header(rows, value_columns) if header is None else header:
        names = rows.text[0, : rows.widths[0]].tolist()
        notes = [f"column names from line {rows.lines[0]}"]
        is_header = (rows.text == rows.text[0]).all(axis=1)
        left_out += rows.lines[is_header][1:].tolist()
        rows = rows[~is_header] if is_header[1:].any() else rows[1:]
        if not len(rows.text):
            raise ValueError(
                "The file has column names but no rows. If it is one row, pass header=False."
            )
        if _row_names_unnamed(names, rows, width):
            names.insert(0, "")
    else:
        names, notes = [""] * width, ["no header row"]
    _check_widths(rows, len(names))
    kept = [j for j, name in enumerate(names) if name or (rows.text[:, j] != "").any()]
    if len(kept) < rows.text.shape[1]:
        rows = Cells(rows.text[:, kept], rows.lines, rows.widths)
    if left_out:
        notes.append(f"left out as titles, notes or totals: lines {sorted(left_out)[:20]}")
    return Layout(_unique_names([names[j] for j in kept]), rows, notes)
