"""The record that a project shows when it is run, to hold its report against."""

from nbformat import NotebookNode

from teaching.marking.records import Flag

RECORD_CALL = "show_record("
LONGEST = 2000  # characters


def read_project_record(executed: NotebookNode, fresh: NotebookNode) -> tuple[str, list[Flag]]:
    """The record's text and its flags. Both are empty if the assignment is not a project."""
    if not any(cell.cell_type == "code" and RECORD_CALL in cell.source for cell in fresh.cells):
        return "", []
    from course_utils.studies.record import RECORD_KEY  # it loads scikit-learn, which is slow

    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    records = [output for output in outputs if RECORD_KEY in output.get("metadata", {})]
    if not records:
        return "No record.", [Flag("project", "The project did not run as far as its record.")]
    facts, flags = records[-1].metadata[RECORD_KEY], []
    if facts.get("is_default_table"):
        flags.append(Flag("project", "The project is on the course's practice table."))
    if not facts.get("tested"):
        flags.append(Flag("project", "The project was never tested, so it has no test score."))
    return records[-1].data["text/plain"][:LONGEST], flags
