"""The project's helpers, practice questions and exams: each against a smaller or plainer job."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import course_utils as course
from benchmarks.timing import Row, seconds, times_as_long

ROOT = Path(__file__).parents[1]


def mixed_table(n_rows: int, n_columns: int) -> pd.DataFrame:
    """Fractions, whole numbers and words in turn, and the target "kind"."""
    rng = np.random.default_rng(0)
    makers = [
        lambda: rng.normal(size=n_rows),
        lambda: rng.integers(40, size=n_rows),
        lambda: rng.choice(list("abcdefgh"), n_rows),
    ]
    columns = {f"x{j}": makers[j % 3]() for j in range(n_columns - 1)}
    return pd.DataFrame(columns | {"kind": rng.choice(["cat", "dog", "fox"], n_rows)})


def cross_validate_knn(table: pd.DataFrame) -> None:
    X = table.drop(columns="kind")
    prepare = make_column_transformer(
        (StandardScaler(), list(X.select_dtypes("number"))),
        remainder=OneHotEncoder(sparse_output=False),
    )
    cross_val_score(make_pipeline(prepare, KNeighborsClassifier()), X, table["kind"])


def inspect(table: pd.DataFrame) -> None:
    course.inspect_columns(table, "kind")


def split(table: pd.DataFrame) -> None:
    course.plan_study(course.split_table(table, "kind", group=None, time=None, missing=None))


def table_rows() -> Iterator[Row]:
    short, long = mixed_table(5000, 20), mixed_table(50_000, 20)
    narrow, wide = mixed_table(1000, 100), mixed_table(1000, 1000)
    for work, ours, baseline in [
        ("`inspect_columns`, 20 columns: 50,000 rows against 5,000", long, short),
        ("`inspect_columns`, 1,000 rows: 1,000 columns against 100", wide, narrow),
    ]:
        jobs = partial(inspect, ours), partial(inspect, baseline)
        yield times_as_long(work, *seconds(*jobs, repeats=1))
    yield times_as_long(
        "`split_table` with its inspection, 5,000 rows, against cross-validating one K",
        *seconds(partial(split, short), partial(cross_validate_knn, short), repeats=1),
    )


def answer_questions(lessons: int | None, count: int) -> None:
    """Send each answer as the browser does. Python then records it, and draws the next question."""
    quiz = course.practice(lessons)
    for number in range(1, count + 1):
        quiz._receive(None, {"number": number, "letter": quiz.question["key"]}, None)


def draw_exam(out: str, *options: str) -> None:
    command = [sys.executable, "-m", "course_utils", "exam", out, *options]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)


def tool_rows() -> Iterator[Row]:
    yield from table_rows()
    jobs = partial(answer_questions, None, 20), partial(answer_questions, 3, 20)
    yield times_as_long(
        "`practice`, 20 questions: all lessons against one", *seconds(*jobs, repeats=1)
    )
    with TemporaryDirectory() as out:
        smallest, all_lessons, ten_versions = seconds(
            partial(draw_exam, out, "--versions", "1", "--only", "03"),
            partial(draw_exam, out, "--versions", "1"),
            partial(draw_exam, out, "--versions", "10", "--only", "03"),
            repeats=1,
        )
    yield times_as_long("`exam`, one version: all lessons against one", all_lessons, smallest)
    yield times_as_long("`exam`, one lesson: 10 versions against one", ten_versions, smallest)
