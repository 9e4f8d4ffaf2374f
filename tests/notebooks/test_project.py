"""Notebook 11, solved, on awkward and misleading tables. tests/tables tests the split itself."""

import json
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest

from course_utils.student.carrying import carry
from course_utils.studies.record import RECORD_KEY
from teaching.editions import student_edition
from teaching.runner import run_notebook
from tests.course import PROJECT, source
from tests.notebooks.own_table import (
    mixed_table,
    project_for,
    run_cells,
    run_project,
    second_sitting,
    set_lines,
)
from tests.released import SECOND


@pytest.fixture
def saved(tmp_path):
    def save(table, name="table.csv"):
        table.to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return save


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def noise(rng, n):
    return pd.DataFrame(rng.normal(size=(n, 4)).round(3)).add_prefix("x")


def knn_score(run):
    assert "✓ Right" in run["printed"] and not set("✗○⚠") & set(run["printed"])
    return run["record"]["scores"]["KNN"]


def test_near_copies_stop_the_notebook_until_the_student_names_the_group(saved, rng):
    person = np.repeat(np.arange(60), 6)
    table = noise(rng, 60).iloc[person] + rng.normal(0, 0.02, (360, 4)).round(3)
    path = saved(table.assign(who=[f"p{n}" for n in person], kind=rng.integers(2, size=60)[person]))
    with pytest.raises(ValueError, match="who"):
        run_project(path, "kind")
    score = knn_score(run_project(path, "kind", GROUP="who", TIME=None))
    assert score["low"] < 0.5 < score["high"] and score["high"] - score["low"] > 0.35


def test_a_price_gets_a_report(saved, rng):
    table = mixed_table(200, ["a", "b"])
    price = 5000 + 1000 * table["size 0"].fillna(0) + rng.normal(0, 300, 200)
    run = run_project(saved(table.assign(price=price)), "price")
    score, baseline = knn_score(run), run["record"]["scores"]["baseline"]
    assert run["record"]["measure"] == "RMSE"
    assert score["low"] < score["score"] < score["high"] < baseline["low"]


def test_a_rare_class_gets_a_lower_threshold(saved, rng):
    table = noise(rng, 2800).assign(kind=np.where(rng.random(2800) < 0.07, "fraud", "fine"))
    table.loc[table["kind"] == "fraud", "x0"] += 1.5
    run = run_project(saved(table), "kind")
    assert run["record"]["measure"] == "balanced accuracy" and run["record"]["k"] > 7
    assert knn_score(run)["score"] > 0.7 and run["record"]["scores"]["linear"]["score"] > 0.7


@pytest.mark.parametrize("n_numbers, n_texts", [(0, 3), (1, 0)])
def test_only_words_or_only_one_number(saved, n_numbers, n_texts):
    table = mixed_table(60, ["a", "b"], n_numbers, n_texts, n_words=6)
    assert knn_score(run_project(saved(table), "kind"))


def test_cells_can_run_twice_and_no_score_outlives_its_table(saved):
    first = mixed_table(60, ["a", "b", "c"])
    cells = second_sitting(project_for(saved(first), "kind"))
    run = run_cells([text for text in cells for _ in range(2)])
    assert knn_score(run) and len(run["predictions"]["KNN"]) == len(run["y_test"])
    choose_file, split = (next(c for c in cells if f"\n{n} = " in c) for n in ("FILE", "GROUP"))

    with pytest.raises((OSError, ValueError)):
        run_cells([choose_file.replace("table.csv", "gone.csv")], run)
    assert run_cells(cells[-1:], run)["record"]["tested"] is False

    saved(first.assign(**{"size 1": first["size 1"] ** 2}))  # same shape, and the old search
    run = run_cells([choose_file, split, cells[-1]], run)
    assert run["record"]["tested"] is False and run["predictions"] == {}


def test_a_true_that_is_left_over_from_another_table_opens_nothing(saved, tmp_path, monkeypatch):
    kernel = SimpleNamespace(starting_dir=tmp_path)
    monkeypatch.setattr("course_utils.studies.lock.get_ipython", lambda: kernel)
    first, second = (saved(mixed_table(n, ["a", "b"]), f"{n}.csv") for n in (60, 64))

    def gets_past_the_lock(path, is_ready):
        """In new variables, as after a restart. Blank answers spare us the search for K."""
        settings = {"FILE": str(path), "TARGET": "kind", "READY_TO_TEST": is_ready}
        cells = second_sitting(set_lines(blank, **settings))
        to_the_split = cells[: next(n for n, c in enumerate(cells) if "\nGROUP = " in c) + 1]
        run = run_cells([*to_the_split, "knn_search = three_models = ...", cells[-1]])
        is_past = "Waiting for the exercise" in run["printed"]
        assert ("still True" in run["printed"]) == (is_ready and not is_past)
        return is_past

    blank = student_edition(source(PROJECT))
    assert gets_past_the_lock(first, True)
    assert not gets_past_the_lock(second, True) and not gets_past_the_lock(second, True)
    assert gets_past_the_lock(first, True)
    assert not gets_past_the_lock(second, False)
    assert gets_past_the_lock(second, True) and gets_past_the_lock(second, True)


def records(notebook):
    outputs = [o for cell in run_notebook(notebook, PROJECT).cells for o in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    return [o.metadata[RECORD_KEY] for o in outputs if RECORD_KEY in o.get("metadata", {})], printed


def test_the_record_of_a_european_file_in_a_real_kernel(tmp_path):
    table = mixed_table(120, ["$5 to $\\10", "<b>", "été"])
    table.to_csv(path := tmp_path / "a b.csv", index=False, sep=";", decimal=",", encoding="cp1252")
    (record,), _ = records(project_for(path, "kind"))
    assert (record["file"], record["is_default_table"], record["rows"]) == ("a b.csv", False, 120)
    assert record["tested"] and list(record["scores"]) == ["KNN", "linear", "baseline"]


def test_with_blank_answers_nothing_is_tested_and_it_says_what_is_waiting():
    run = run_cells(second_sitting(set_lines(student_edition(source(PROJECT)), READY_TO_TEST=True)))
    assert "Waiting for the exercise `knn_search`" in run["printed"]
    assert run["record"]["is_default_table"] and not run["record"]["tested"]


def test_a_worked_project_of_2_0_0_keeps_its_file_and_leaves_the_test_set_shut(saved):
    path = saved(mixed_table(60, ["a", "b"]))
    old = set_lines(SECOND.solved(PROJECT), FILE=str(path), TARGET="kind", READY_TO_TEST=True)
    edits = {"import warnings": "import warnings, math", "= advice.set_aside  #": "= ['size 2']  #"}
    for cell in old.cells:
        for before, after in edits.items():
            cell.source = cell.source.replace(before, after)
    carried = carry(old, student_edition(source(PROJECT))).notebook
    notebook = nbformat.reads(json.dumps(carried), 4)
    everything = "\n".join(cell.source for cell in notebook.cells)
    assert all(text in everything for text in [*edits.values(), "def hardest_class"])
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert any("SET_ASIDE = ['size 2']" in text for text in code)
    assert not any("READY_TO_TEST = True" in text for text in code)
    record = run_cells(code)["record"]
    assert (record["file"], record["target"], record["tested"]) == ("table.csv", "kind", False)
