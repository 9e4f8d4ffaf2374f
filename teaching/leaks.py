"""Look for the text of solutions in what students will get."""

import ast
import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from nbformat import NotebookNode
from sphinx.search.en import SearchEnglish

from teaching.editions import describe, is_for_instructors, student_edition

HIDDEN = re.compile(
    r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)[^\n]*\n(.*?)[^\n]*END \1", re.DOTALL
)
SCRIPT = re.compile(r"<script.*?</script>", re.DOTALL)
SEARCH_INDEX = "searchindex.js"
MIN_LEAK_LENGTH = 25  # characters other than spaces; less would match by chance
PIECE = (MIN_LEAK_LENGTH + 1) // 2


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _plain_text(name: str, text: str) -> str:
    if name.endswith(".ipynb"):
        text = "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    elif name.endswith(".json"):
        text = text.replace("\\n", "\n").replace('\\"', '"')
    elif name.endswith(".html"):
        text = html.unescape(re.sub(r"<[^>]*>", "", text))
    return text


def _stems(text: str) -> set[str]:
    english = SearchEnglish({})
    return {english.stem(word) for word in set(english.split(text))}


def _only_in_the_index(index: str, public: str) -> set[str]:
    """The word stems that the search index has, but no public page does. It holds no sentences."""
    tables = json.loads(index.removeprefix("Search.setIndex(").removesuffix(")"))
    return {*tables["terms"], *tables["titleterms"]} - _stems(public)


def _hidden_passages(cell: NotebookNode) -> list[str]:
    passages = [match[2] for match in HIDDEN.finditer(cell.source)]
    if not passages and (
        is_for_instructors(cell) or cell.metadata.get("nbgrader", {}).get("solution")
    ):
        return [cell.source]
    return passages


def _texts_to_find(passages: list[str], public_text: str) -> Iterator[str]:
    """Each hidden passage whole, and those of its lines that no lesson shows anyway."""
    for passage in passages:
        yield _without_spaces(passage)
        lines = (line for line in passage.splitlines() if not line.startswith(("import ", "from ")))
        yield from (line for line in map(_without_spaces, lines) if line not in public_text)


def _files_that_hold(wanted: set[str], files: Mapping[str, str]) -> dict[str, set[str]]:
    """For each wanted text, the files that contain it.

    Searching every file for every text is slow. So cut a file into pieces of 13 characters. A text
    of 25 or more covers a whole piece, which starts at one of its first 13 characters.
    """
    with_piece, found = defaultdict(set), defaultdict(set)
    for hidden in wanted:
        for start in range(PIECE):
            with_piece[hidden[start : start + PIECE]].add(hidden)
    for name, text in files.items():
        pieces = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
        for hidden in {one for piece in with_piece.keys() & pieces for one in with_piece[piece]}:
            if hidden in text:
                found[hidden].add(name)
    return found


def find_leaks(sources: Mapping[str, NotebookNode], files: Mapping[str, str]) -> list[str]:
    """`sources` are solution editions by name, and `files` are the texts handed out, by name."""
    handed_out = {name: _without_spaces(_plain_text(name, text)) for name, text in files.items()}
    lessons = "\n".join(c.source for nb in sources.values() for c in student_edition(nb).cells)
    public_text = _without_spaces(lessons)
    pages = " ".join(
        _plain_text(name, SCRIPT.sub("", text))
        for name, text in files.items()
        if name.endswith(".html")
    )
    indexed = {
        name: _only_in_the_index(text, f"{lessons} {pages}")
        for name, text in files.items()
        if name.endswith(SEARCH_INDEX)
    }
    passages = {
        describe(name, index, cell): hidden
        for name, notebook in sources.items()
        for index, cell in enumerate(notebook.cells)
        if (hidden := _hidden_passages(cell))
    }
    to_find = {
        place: {
            text for text in _texts_to_find(hidden, public_text) if len(text) >= MIN_LEAK_LENGTH
        }
        for place, hidden in passages.items()
    }
    found = _files_that_hold(set().union(*to_find.values()), handed_out)
    leaks = []
    for place, hidden in passages.items():
        holders = {file for text in to_find[place] for file in found[text]}
        holders |= {file for file, stems in indexed.items() if stems & _stems(" ".join(hidden))}
        leaks += [
            f"{place}: its hidden text is also in {file}. Remove it there, or change the exercise."
            for file in sorted(holders)
        ]
    return leaks


def find_copies(reference: Path, files: Mapping[str, str]) -> list[str]:
    """The files that hold a whole function or class of a lesson's reference.py."""
    code = reference.read_text("utf-8")
    parts = [
        _without_spaces(ast.get_source_segment(code, part) or "")
        for part in ast.parse(code).body
        if isinstance(part, ast.FunctionDef | ast.ClassDef)
    ]
    handed_out = {name: _without_spaces(_plain_text(name, text)) for name, text in files.items()}
    return [
        f"Code from {reference} is also in {name}. Remove it there."
        for name, text in handed_out.items()
        if any(part in text for part in parts)
    ]
