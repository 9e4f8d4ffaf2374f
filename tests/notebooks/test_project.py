"""Notebook 11 on awkward tables, with only the file and the target changed."""

import re

import numpy as np
import pytest

from course_utils.tooling.errors import CourseError
from course_utils.tooling.runner import run_notebook
from tests.notebooks.own_table import mixed_table, project_for


def printed(table, path, target="kind", **saving):
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False)
    else:
        table.to_csv(path, index=False, **saving)
    executed = run_notebook(project_for(path, target), "project")
    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
    return "".join(output.get("text", "") for output in outputs)


def knn_accuracy(text):
    return float(re.search(r"KNN +test accuracy ([\d.]+)", text)[1])


def test_many_classes_in_a_european_file(tmp_path):
    table = mixed_table(300, ["$5 to $\\10", "_low", "None", "été"])
    table.loc[:2, "kind"], table.loc[3:4, "kind"], table.loc[5:9, "kind"] = "three", "two", None
    text = printed(table, tmp_path / "a b.csv", sep=";", decimal=",", encoding="cp1252")
    assert "Left out 5 rows with no label" in text and "Left out 2 rows in classes" in text
    assert "'three': 3" in text and "record_id" not in text and knn_accuracy(text) > 0.6


def test_two_classes_one_of_three_rows_in_a_workbook(tmp_path):
    table = mixed_table(40, [False]).assign(kind=np.arange(40) < 3)
    assert "Kept 40 rows" in printed(table, tmp_path / "a.xlsx")


@pytest.mark.parametrize("n_numbers, n_texts", [(0, 3), (1, 0)])
def test_only_words_or_only_one_number(tmp_path, n_numbers, n_texts):
    assert "Kept 90 rows" in printed(
        mixed_table(90, [1, 2, 50], n_numbers, n_texts), tmp_path / "a.csv"
    )


def test_fifty_thousand_rows(tmp_path):
    text = printed(mixed_table(50_000, ["yes", "no"], n_words=3000), tmp_path / "a.csv")
    assert "Kept 50000 rows" in text and knn_accuracy(text) > 0.9


@pytest.mark.parametrize("target, message", [("size 1", "see notebook 09"), ("Kin", "'kind'")])
def test_an_unusable_target_is_explained(tmp_path, target, message):
    with pytest.raises(CourseError, match=message):
        printed(mixed_table(60, ["a", "b"]), tmp_path / "a.csv", target)
