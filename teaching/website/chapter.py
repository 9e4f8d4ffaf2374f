"""One executed notebook, as a MyST page."""

import base64
import copy
import html
import io
import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from markdown_it import MarkdownIt
from nbformat import NotebookNode
from PIL import Image

from course_utils.exercises.catalog import Lesson
from course_utils.student.cells import TEXT_STUB, fenced
from teaching.editions import CODE_STUB, as_text
from teaching.exercise_cells import LISTED_CHOICE
from teaching.runner import HAD_WIDGET
from teaching.website.choices import choice_buttons, practice_questions
from teaching.website.pieces import Sources, explorer_html, link_to_pages, render

HEADING = re.compile(r"^#+ (?:\d+\. )?(.+)", re.MULTILINE)
BLANK_LINE = re.compile(rf"[\w, ]+ = \.\.\.(, \.\.\.)*|{re.escape(CODE_STUB)}|")
OVERWRITTEN = re.compile(r"^.*\r(?!\n)", re.MULTILINE)  # as a progress bar is
PROGRESS = re.compile(r"^progress\(", re.MULTILINE)
# Instructions that a reader can follow only in a notebook.
NOTEBOOK_STEP = re.compile(
    r"Shift\+|Kernel >|Run >|Run All|new cell|toolbar|double-click|from the list|Save\b"
    r"|\b[Rr]un (?:it\b|(?:\w+ ){0,3}(?:cell|check))|\b(?:then|[Bb]efore you) run\b"
)
GUESS_THEN_RUN = re.compile(r"\b(?:then|before you) run\b", re.IGNORECASE)
NOT_A_PARAGRAPH = re.compile(r"[#|<$]|.*```", re.DOTALL)
PRACTICE = """## Practice questions

Work each one out on paper, and then choose. For more, with new numbers each time, run `practice()`
from `course_utils` in a notebook."""
_MARKDOWN = MarkdownIt()


def _plain(markdown: str) -> str:
    tokens = _MARKDOWN.parseInline(" ".join(markdown.split()))[0].children or []
    return "".join(token.content for token in tokens)


def _caption(cell: NotebookNode | None) -> str:
    if cell is None or not cell.source.startswith("*Figure: "):
        return ""
    return _plain(cell.source.partition("\n\n")[0]).removeprefix("Figure: ")


def _verdict(output: NotebookNode) -> dict[str, str]:
    return output.get("metadata", {}).get("knn_course", {})


def _checked_exercise(cell: NotebookNode) -> str | None:
    verdicts = filter(None, map(_verdict, cell.get("outputs", [])))
    return next((verdict["exercise"] for verdict in verdicts), None)


def _is_bare_stub(cell: NotebookNode) -> bool:
    return all(BLANK_LINE.fullmatch(line.strip()) for line in cell.source.splitlines())


def _has_a_plain_result(cell: NotebookNode | None) -> bool:
    """Text or a figure, and not a widget, an explorer or a check's verdict."""
    if cell is None or cell.metadata.get(HAD_WIDGET) or _checked_exercise(cell):
        return False
    outputs = cell.get("outputs", [])
    return bool(outputs) and not any("knn_explorer" in one.get("metadata", {}) for one in outputs)


class Chapter:
    def __init__(
        self,
        name: str,
        student_edition: NotebookNode,
        executed: Mapping[str, NotebookNode],
        catalog: Mapping[str, Lesson],
        sources: Sources,
    ) -> None:
        self.name, self._released, self._sources = name, executed.keys(), sources
        self.slides = f"slides/{name}.html" if sources.has(f"slides/{name}.html") else ""
        lesson = next((one for one in catalog.values() if one.folder == name), None)
        self._exercises = lesson.exercises if lesson else {}
        self._figures = self._last_prose = 0
        self._awaits_a_guess = False
        practice = list(practice_questions(lesson, self._store_figure)) if lesson else []

        cells = copy.deepcopy(executed[name].cells)
        heading = f"# {name}"
        if cells[0].cell_type == "markdown" and cells[0].source.startswith("# "):
            heading, _, cells[0].source = cells[0].source.partition("\n")
        self.title = self._section = _plain(heading[2:])
        notebook = base64.b64encode(as_text(student_edition).encode()).decode()
        links = render("links.html", chapter=self, notebook=notebook, has_practice=bool(practice))
        self._parts = [heading, sources.raw(links, "other-forms")]
        for cell, following in zip(cells, [*cells[1:], None], strict=True):
            if cell.cell_type == "markdown":
                self._add_prose(cell, following)
            elif cell.cell_type == "code":
                self._add_code(cell, _caption(following))
        if practice:
            # The last part is the link to the next lesson.
            self._parts[-1:-1] = [PRACTICE, *(sources.raw(one, "practice") for one in practice)]
        self.text = "\n\n".join(self._parts) + "\n"

    def _note(self, text: str) -> str:
        linked = text.replace("the notebook", '<a href="#download">the notebook</a>')
        return self._sources.raw(linked, "in-notebook")

    def _mark_if_for_the_notebook(self, paragraph: str) -> str:
        if NOT_A_PARAGRAPH.match(paragraph) or not NOTEBOOK_STEP.search(_plain(paragraph)):
            return paragraph
        return f'{paragraph} <a class="notebook-step" href="#download">in the notebook</a>'

    def _add_prose(self, cell: NotebookNode, following: NotebookNode | None) -> None:
        if cell.source.strip() == TEXT_STUB:
            self._parts.append(self._note("Write your answer in the notebook."))
            return
        for heading in HEADING.findall(cell.source):
            if not heading.startswith("Exercise"):
                self._section = _plain(heading)
        paragraphs = link_to_pages(cell.source, self._released).strip().split("\n\n")
        marked = list(map(self._mark_if_for_the_notebook, paragraphs))
        self._awaits_a_guess = bool(
            GUESS_THEN_RUN.search(_plain(paragraphs[-1])) and _has_a_plain_result(following)
        )
        if self._awaits_a_guess:  # the result is folded, so this instruction works here too
            marked[-1] = paragraphs[-1]
        self._last_prose = len(self._parts)
        opening = "{.caption-text}\n" if _caption(cell) else ""
        self._parts.append(opening + "\n\n".join(marked))

    def _add_code(self, cell: NotebookNode, caption: str) -> None:
        exercise = _checked_exercise(cell)
        if not _is_bare_stub(cell) and not (exercise and cell.source.startswith("check(")):
            self._parts.append(fenced("ipython3", cell.source))
        if self._awaits_a_guess:
            fold = "<details><summary>Run the cell</summary>"
            self._parts += [fold, *self._outputs(cell, caption), "</details>"]
            self._awaits_a_guess = False
        elif not PROGRESS.search(cell.source):
            self._parts += self._outputs(cell, caption)
        if cell.metadata.get(HAD_WIDGET):
            self._parts.append(self._note("This one needs Python. Open the notebook to use it."))
        if exercise and self._exercises[exercise].choices:
            self._parts[self._last_prose] = LISTED_CHOICE.sub("", self._parts[self._last_prose])
            self._parts.append(self._sources.raw(choice_buttons(self._exercises[exercise])))
        elif exercise:
            self._parts.append(self._note("Do this exercise in the notebook, which checks it."))

    def _outputs(self, cell: NotebookNode, caption: str) -> Iterator[str]:
        shown = (output for output in cell.outputs if not _verdict(output))
        for is_stream, outputs in groupby(shown, lambda output: output.output_type == "stream"):
            if not is_stream:
                yield from (self._display(output, caption) for output in outputs)
            elif text := OVERWRITTEN.sub("", "".join(o.text for o in outputs)).rstrip():
                yield self._printed(text)

    def _printed(self, text: str) -> str:
        return self._sources.raw(f'<pre tabindex="0">\n{html.escape(text)}</pre>', "output")

    def _display(self, output: NotebookNode, caption: str) -> str:
        data = output.data
        if "knn_explorer" in output.metadata:
            return self._sources.raw(explorer_html(data), "explorer")
        if "image/png" in data:
            return self._figure(base64.b64decode(data["image/png"]), caption)
        if "text/html" in data:
            return self._sources.raw(data["text/html"], "rich-output")
        if "text/markdown" in data:
            return data["text/markdown"]
        text = data.get("text/plain", "")
        if output.metadata.get(HAD_WIDGET):
            label = html.escape(re.split(r"[.(]", text)[0])
            return self._sources.raw(f"<button disabled>{label}</button>", "widget")
        return self._printed(text)

    def _store_figure(self, png: bytes) -> str:
        self._figures += 1
        address = f"figures/{self.name}-{self._figures}.png"
        self._sources.ship(address, png)
        return address

    def _figure(self, png: bytes, caption: str) -> str:
        address = self._store_figure(png)
        size = Image.open(io.BytesIO(png)).size
        alt = caption or f"A figure in the section {self._section}"
        return self._sources.raw(render("figure.html", address=address, size=size, alt=alt), "plot")
