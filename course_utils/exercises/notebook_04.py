"""Checks for 04_scaling."""

from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_utils.exercises.judging import call, exercise, expect, expect_choice, require


@exercise("Predict which change matters")
def changes(answer: Any) -> None:
    hints = {
        "a": "A distance is made of gaps. What happens to a gap when both ends move by 1,000?",
        "b": "Every distance grows by the same factor. Does that change which is smallest?",
        "d": "The squared gaps are added up. Does the order of a sum matter?",
    }
    expect_choice(answer, "abcd", hints)


@exercise("Standard scaling by hand")
def standardize(answer: Any) -> None:
    rng = np.random.default_rng(4)
    train, queries = rng.normal([5, 300, -2], [2, 90, 0.1], (2, 30, 3))
    queries = queries[:4]
    scaler = StandardScaler().fit(train)
    expected = scaler.transform(queries)
    given = call(answer, train, queries)
    with_n_minus_one = expected * np.sqrt(1 - 1 / len(train))
    if np.shape(given) == expected.shape and np.allclose(given, with_n_minus_one):
        return  # pandas' standard deviation is as good as numpy's
    mistakes = {
        "That uses the queries' own means and spreads. Take both from `train`.": (
            StandardScaler().fit_transform(queries)
        ),
        "That is one mean for the whole table. Each column needs its own: name an axis.": (
            (queries - np.mean(train)) / np.std(train)
        ),
        "Subtract first, then divide. Check your parentheses.": (
            queries - scaler.mean_ / scaler.scale_
        ),
        "That is `train`, scaled. Return the queries.": scaler.transform(train),
    }
    expect(given, expected, "Subtract each column's mean, and divide by its spread.", mistakes)


@exercise("Thirteen features")
def wine(answer: Any) -> None:
    require(isinstance(answer, Pipeline), "This needs a pipeline with two steps. See section 2.")
    steps = [step for _, step in answer.steps]
    require(
        not any(isinstance(step, type) for step in steps),
        "Each step needs parentheses after its name, to create it.",
    )
    require(hasattr(steps[-1], "n_neighbors"), "The last step must be KNN, with the scaler first.")
    require(
        len(steps) == 2 and isinstance(steps[0], StandardScaler) and steps[0].with_std,
        "The first of the two steps should do standard scaling.",
    )
    require(steps[-1].n_neighbors == 7, "The steps are right, but K is not the one asked for.")
