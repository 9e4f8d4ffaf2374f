"""Read the questions from an assignment, and the answers and verdicts from a paper."""

import re

import nbformat
from nbformat import NotebookNode

from teaching.marking.records import Question

HEADING = re.compile(
    r"^#+ (.+)$|(?:\A|(?<=\n\n))\*\*([^*\n]+? \(.*?\)\.|[A-Z]?\d\w?\..*?)\*\*", re.MULTILINE
)


# Marking adds these to the metadata of a graded cell.
CAUSED_BY = "knn_caused_by"  # the earlier question whose mistake this one only inherited
ATTEMPTED = "knn_attempted"  # whether it earns its points, in a lesson marked for completion


def grading(cell: NotebookNode) -> dict:
    return cell.metadata.get("nbgrader", {})


def is_check(cell: NotebookNode) -> bool:
    return bool(grading(cell).get("grade")) and not grading(cell).get("solution")


def verdict_of(cell: NotebookNode) -> tuple[str | None, str]:
    """A check's status and message. If it gave no verdict: None, and the cell's error."""
    for output in cell.get("outputs", []):
        match output:
            case {"metadata": {"knn_course": {"status": status}}, "data": {"text/plain": text}}:
                return status, text
    return None, error_in(cell)


def verdict_output(status: str, text: str) -> NotebookNode:
    verdict = {"knn_course": {"status": status}}
    return nbformat.v4.new_output("display_data", {"text/plain": text}, metadata=verdict)


def error_in(cell: NotebookNode) -> str:
    for output in cell.get("outputs", []):
        match output:
            case {"output_type": "error", "ename": name, "evalue": str(text)}:
                return f"{name}: {text[:500]}"
    return ""


def answer_cells(notebook: NotebookNode) -> dict[str, tuple[NotebookNode, NotebookNode]]:
    """For each graded cell's label: the cell that holds the answer, and the graded cell."""
    found, answer = {}, None
    for cell in notebook.cells:
        answer = cell if grading(cell).get("solution") else answer
        if grading(cell).get("grade"):
            found[grading(cell)["grade_id"]] = answer or cell, cell
    return found


def read_questions(
    handed_out: NotebookNode, solutions: NotebookNode, for_completion: bool = False
) -> list[Question]:
    """In a lesson that is marked for completion, no question is left for a person to mark."""
    guides = {label: answer.source for label, (answer, _) in answer_cells(solutions).items()}
    questions, title, prompt = [], "", ""
    for cell in handed_out.cells:
        fields = grading(cell)
        if (
            cell.cell_type == "markdown"
            and not fields
            and (found := [*HEADING.finditer(cell.source)])
        ):
            title = re.sub(r" *\(.*?points?\)|\.$", "", found[-1][1] or found[-1][2])
            prompt = cell.source[found[-1].start() :]
        if fields.get("grade"):
            label, is_written = fields["grade_id"], not (is_check(cell) or for_completion)
            guide = re.sub(r"(?m)^#+ (BEGIN|END) SOLUTION\n?", "", guides.get(label, ""))
            guide = guide.strip() if is_written else ""
            questions.append(Question(label, title, fields["points"], is_written, prompt, guide))
    return questions
