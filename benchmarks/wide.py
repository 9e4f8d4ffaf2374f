"""KNNClassifier on other shapes than two features, against scikit-learn with as many threads."""

from collections.abc import Callable, Iterator
from functools import partial
from timeit import timeit
from typing import Any

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import course_utils as course
from benchmarks.timing import Row, seconds, times_as_long
from course_utils.maths.blocks import thread_count

ROWS, QUERIES = 20_000, 2000


def rival(k: int = 5, p: float = 2) -> KNeighborsClassifier:
    return KNeighborsClassifier(k, p=p, n_jobs=thread_count())  # or its tree uses one thread


def shapes(rng: np.random.Generator, n: int) -> Iterator[tuple[str, np.ndarray, int]]:
    for d in (784, 384, 64):
        yield f"{d} features", rng.normal(size=(n, d)), 10
    yield "12 independent features", rng.normal(size=(n, 12)), 10
    mixed = rng.normal(size=(n, 2)) @ rng.normal(size=(2, 12))
    yield "12 correlated features", mixed + rng.normal(0, 0.05, (n, 12)), 10
    for levels in (20, 100):
        one_hot = np.eye(levels)[rng.integers(levels, size=(n, 400 // levels))].reshape(n, 400)
        yield f"400 one-hot columns, in sets of {levels}", one_hot, 10
    for d in (2, 64):
        yield f"5,000 classes, {d} features", rng.normal(size=(n, d)), 5000
    X = rng.normal(size=(n, 48))
    times = 1.7e12 + rng.uniform(0, 3e10, n)  # a year, in milliseconds
    yield "48 features, one of them timestamps", np.column_stack([times, X[:, 1:]]), 10
    for outlier in (1e20, 1e200):
        X[0, 0] = outlier
        yield f"48 features, one cell of {outlier:g}".replace("+", ""), X, 10
    yield "200 features, 98% zeros", 1.0 * (rng.random((n, 200)) < 0.02), 10


def fit_and_predict(model: Any, X: np.ndarray, y: np.ndarray) -> None:
    model.fit(X[: len(y)], y).predict(X[len(y) :])


def size_rows(rng: np.random.Generator) -> Iterator[Row]:
    """Small tables, single queries, and p = 1."""
    for n, d, n_queries, p in [
        (300, 200, 100, 2),
        (500, 784, 100, 2),
        (2000, 48, 1, 2),
        (ROWS, 784, 1, 2),
        (2000, 48, 1, 1),
        (ROWS, 784, 1, 1),
        (ROWS, 2, 2000, 1),
        (ROWS, 48, 500, 1),
        (5000, 784, 200, 1),
    ]:
        X, y = rng.normal(size=(n + n_queries, d)), rng.integers(10, size=n)
        models = [course.KNNClassifier(p=p), rival(p=p)]
        asked = "one query" if n_queries == 1 else f"{n_queries:,} queries"
        name = f"`KNNClassifier`, {n:,} rows, {d} features, p = {p}, {asked}"
        jobs: dict[str, list[Callable[[], Any]]]
        jobs = {name: [partial(fit_and_predict, model, X, y) for model in models]}
        if n_queries == 1:
            jobs[f"{name}, already fitted"] = [partial(model.predict, X[n:]) for model in models]
        for work, pair in jobs.items():
            if n <= 2000:  # one call is too short to show in milliseconds
                work, pair = f"{work}, 20 times", [partial(timeit, job, number=20) for job in pair]
            yield times_as_long(work, *seconds(*pair, repeats=5))


def wide_rows() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for name, X, n_classes in shapes(rng, ROWS + QUERIES):
        y = rng.integers(n_classes, size=ROWS)
        jobs = [partial(fit_and_predict, m, X, y) for m in (course.KNNClassifier(), rival())]
        yield times_as_long(f"`KNNClassifier`, {name}", *seconds(*jobs, repeats=5))
    yield from size_rows(rng)
    X, y = rng.normal(size=(ROWS + QUERIES, 784)), rng.integers(10, size=ROWS)
    times = seconds(
        lambda: course.cross_validate_k(X[:ROWS], y, range(1, 31)),
        lambda: cross_val_score(rival(), X[:ROWS], y),
        repeats=1,
    )
    yield times_as_long("`cross_validate_k`, 30 values of K, 784 features, against one K", *times)
