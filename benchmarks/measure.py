"""Print docs/performance.md's table: `python start.py run python -m benchmarks.measure`."""

import io
import os
import platform
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import matplotlib.pyplot as plt
import nbformat
import numpy as np
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

import course_utils as course
from benchmarks.controls import control_rows
from benchmarks.course_tools import tool_rows
from benchmarks.marking import marking_rows
from benchmarks.release import release_rows
from benchmarks.timing import Row, example, faster, seconds, times_as_long
from benchmarks.wide import rival, wide_rows
from teaching.editions import KERNEL
from teaching.runner import run_notebook
from tests.course import NAMES, source
from tests.notebooks.own_table import mixed_table, project_for

KS = range(1, 101)


def open_explorer(X: np.ndarray, y: np.ndarray) -> None:
    explorer = course.explore_k(X, y)
    explorer._repr_mimebundle_()
    explorer.close()


def drawing_rows() -> Iterator[Row]:
    X, y = example()

    def render(ax: Any) -> None:
        ax.figure.savefig(io.BytesIO(), bbox_inches="tight")  # as a notebook does
        plt.close(ax.figure)

    def baseline() -> None:
        model = rival(25).fit(X, y)
        options = {"grid_resolution": 300, "response_method": "predict"}
        ax = DecisionBoundaryDisplay.from_estimator(model, X, **options).ax_
        ax.scatter(X[:, 0], X[:, 1], c=y)
        render(ax)

    redraw, opening, regions = seconds(
        baseline,
        lambda: open_explorer(X, y),
        lambda: render(course.plot_regions(rival(25).fit(X, y), X, y)),
        repeats=11,
    )
    yield times_as_long("Opening `explore_k`, against one baseline redraw", opening, redraw)
    many = np.arange(len(y)) % 500
    times = seconds(lambda: open_explorer(X, many), lambda: open_explorer(X, y), repeats=3)
    yield times_as_long("Opening `explore_k` with 500 classes, against two", *times)
    yield times_as_long("`plot_regions`, against `DecisionBoundaryDisplay`", regions, redraw)


def sweep_rows() -> Iterator[Row]:
    X, y = example()
    X_train, X_val, y_train, y_val = train_test_split(X, y, test_size=0.2, random_state=1)
    parts = [(X_train, y_train), (X_val, y_val)]

    def refit_loop() -> None:
        for k in KS:
            model = KNeighborsClassifier(k).fit(X_train, y_train)
            for part in parts:
                model.score(*part)

    def sweeps() -> None:
        for part in parts:
            course.accuracy_by_k(X_train, y_train, *part, KS)

    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": list(KS)}, cv=5, refit=False)
    with threadpool_limits(1):  # on so few rows, a second thread only slows scikit-learn down
        curves = seconds(sweeps, refit_loop)
        folds = seconds(lambda: course.cross_validate_k(X, y, KS), lambda: search.fit(X, y))
    yield faster("Training and validation curves, against the refit loop", *curves)
    yield faster("Five-fold curve, against `GridSearchCV`", *folds)
    data = course.simulate(1000, 101)
    X, y = data[["x1", "x2"]].to_numpy(), data["y"].to_numpy()
    grid = np.mgrid[0:1:201j, 0:1:201j].reshape(2, -1).T
    times = seconds(
        lambda: course.KNNClassifier(25).fit(X, y).predict(grid),
        lambda: rival(25).fit(X, y).predict(grid),
    )
    yield times_as_long("`KNNClassifier` on the homework's grid, against scikit-learn", *times)


def growth_rows() -> Iterator[Row]:
    def sweep(X: np.ndarray, y: np.ndarray) -> None:
        course.accuracy_by_k(X, y, X, y, KS)

    for name, job, n in [("explore_k", open_explorer, 695), ("accuracy_by_k", sweep, 10_000)]:
        times = seconds(*(partial(job, *example(size)) for size in (10 * n, n)), repeats=3)
        yield times_as_long(f"`{name}` on {10 * n:,} rows, against {n:,}", *times)
    X, y = example(100_000)
    times = seconds(partial(sweep, np.ones_like(X), y), partial(sweep, X, y), repeats=3)
    yield times_as_long("`accuracy_by_k` on 100,000 identical rows, against distinct ones", *times)


def peak_megabytes(notebook: Any) -> float:
    report = nbformat.v4.new_code_cell("print(open('/proc/self/status').read())")
    probed = nbformat.v4.new_notebook(
        cells=[*notebook.cells, report], metadata={"kernelspec": KERNEL}
    )
    status = run_notebook(probed, "benchmark").cells[-1].outputs[0].text
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6


def peak_of(code: str) -> float:
    return peak_megabytes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))


def memory_rows() -> Iterator[Row]:
    peaks, durations = {}, {}
    for name in NAMES:
        start = perf_counter()
        peaks[name[:2]] = peak_megabytes(source(name))
        durations[name[:2]] = perf_counter() - start
    name, peak = max(peaks.items(), key=lambda item: item[1])
    yield "Peak kernel memory, any notebook", f"{peak:.0f} MB ({name})"
    name, took = max(durations.items(), key=lambda item: item[1])
    yield "Running any notebook, solved", f"{took:.0f} s ({name})"
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.csv")
        mixed_table(50_000, list("abc"), 12, 8, 3000).to_csv(path, index=False)
        peak = peak_megabytes(project_for(path, "kind"))
    yield "Peak memory, notebook 11 on 50,000 rows", f"{peak:.0f} MB"
    set_up = "from course_utils import *\nt = make_example(100_000)\nX, y = t[['x1', 'x2']], t.y\n"
    for work, code in [
        ("`explore_k` on 6,950 rows", "explore_k(X[:6950], y[:6950])"),
        ("`accuracy_by_k` on 100,000 rows", "accuracy_by_k(X, y, X, y, range(1, 101))"),
    ]:
        yield f"Peak memory, {work}", f"{peak_of(set_up + code):.0f} MB"
    set_up = "from course_utils import *\nimport numpy as np\nX = np.random.rand(22_000, 784)\n"
    work = "KNNClassifier().fit(X[2000:], np.arange(20_000) % 10).predict(X[:2000])"
    extra = peak_of(set_up + work) - peak_of(set_up)
    yield "Extra memory, `KNNClassifier`, 784 features", f"{extra:.0f} MB, for a table of 125"


GROUPS = {
    "controls": control_rows,
    "pictures": drawing_rows,
    "sweeps": sweep_rows,
    "classifier": wide_rows,
    "growth": growth_rows,
    "tools": tool_rows,
    "memory": memory_rows,
    "marking": marking_rows,
    "release": release_rows,
}


def main(wanted: list[str]) -> None:
    if not GROUPS.keys() >= set(wanted):
        sys.exit(f"The groups are: {', '.join(GROUPS)}. Name none to run them all.")
    plt.switch_backend("Agg")
    print(platform.system(), f"with {os.cpu_count()} cores, Python", platform.python_version())
    print("\n| Work | Result |\n|---|---|")
    for group in wanted or GROUPS:
        for work, result in GROUPS[group]():
            print(f"| {work} | {result} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
