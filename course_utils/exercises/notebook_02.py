"""Checks for 02_k_slider."""

from typing import Any

import numpy as np

from course_utils.data.example import make_example
from course_utils.exercises.judging import call, exercise, expect, expect_choice
from course_utils.maths.classifier import KNNClassifier


@exercise("Predict the map at the largest K")
def largest_k(answer: Any) -> None:
    hints = {
        "a": "All the data vote, but with equal weight. Who votes for a query in the top corner?",
        "b": "A line needs different voters on its two sides. Who is left out of any vote?",
        "d": "Islands appear when one point can decide the vote. Can it, among 695?",
    }
    expect_choice(answer, "abcd", hints)


@exercise("Who gets outvoted?")
def count_outvoted(answer: Any) -> None:
    table = make_example(150, seed=2)
    X, y = table[["x1", "x2"]].to_numpy(), table["y"].to_numpy()
    for k in (3, 1, 61):
        accuracy = KNNClassifier(k).fit(X, y).score(X, y)
        mistakes = {
            "That counts the points that are right.": accuracy * len(y),
            "That is a share. The exercise asks for a count.": 1 - accuracy,
            "That is the accuracy. Count the points that are wrong.": accuracy,
        }
        hint = "Fit with the `k` that is passed in, predict `X`, and compare with `y`."
        expect(call(answer, X, y, k), (1 - accuracy) * len(y), hint, mistakes)


@exercise("Count the shares yourself")
def vote_shares(answer: Any) -> None:
    cases: list[tuple[list, list]] = [([3, 0, 3, 3, 1], [0, 1, 2, 3]), (list("oeoo"), list("oae"))]
    for labels, classes in cases:
        counts = np.array([labels.count(label) for label in classes])
        mistakes = {
            "Those are counts. Turn them into shares that add up to 1.": counts,
            "A class with no votes is missing. Go through `classes`.": (
                counts[counts > 0] / len(labels)
            ),
            "Divide by the number of neighbors, not of classes.": counts / len(classes),
        }
        hint = "For each of `classes`, in order, find the share of neighbors with that label."
        expect(call(answer, np.array(labels), classes), counts / len(labels), hint, mistakes)
