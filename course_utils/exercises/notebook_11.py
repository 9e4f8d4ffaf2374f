"""Checks for 11_project_your_data. None depends on the student's table."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.metrics import confusion_matrix

from course_utils.exercises.judging import call, exercise, expect


@exercise("The score to beat")
def majority_accuracy(answer: Any) -> None:
    # In each case the last training label is the most common one.
    for train, test in [("ccbbabb", "aaabbacaaa"), ("xyxzzzz", "zxxzxzxx")]:
        mistakes = {
            "That picks the favorite from the test labels, which is peeking.": (
                max(map(test.count, test)) / len(test)
            ),
            "That is the accuracy on the training labels.": train.count(train[-1]) / len(train),
        }
        given = call(answer, pd.Series(list(train)), pd.Series(list(test)))
        hint = "Find the most common training label, then its share among the test labels."
        expect(given, test.count(train[-1]) / len(test), hint, mistakes)


@exercise("How sure is that?")
def margin_of_error(answer: Any) -> None:
    for accuracy, n in [(0.8, 100), (0.55, 2000)]:
        spread = binom.std(n, accuracy) / n
        mistakes = {
            "The factor in front is missing.": spread,
            "The square root is missing.": 2 * spread**2,
            "`n` belongs under the square root too.": 2 * spread / n**0.5,
        }
        expect(call(answer, accuracy, n), 2 * spread, "Compare with the formula again.", mistakes)


@exercise("The class that suffers most")
def hardest_class(answer: Any) -> None:
    counts = np.array([[40, 10, 10], [9, 8, 3], [0, 1, 4]])
    for classes in np.array([["ash", "elm", "oak"], ["wren", "crow", "lark"]]):
        actual, predicted = (
            classes[axis.ravel()].repeat(counts.ravel()) for axis in np.indices((3, 3))
        )
        matrix = confusion_matrix(actual, predicted, labels=classes)
        right = matrix.diagonal()
        mistakes = {
            "That class has the most mistakes, but it is also large. Compare shares.": (
                classes[np.argmax(matrix.sum(axis=1) - right)]
            ),
            "That class is small, and has a low precision. Recall divides by its actual rows.": (
                classes[np.argmin(right / matrix.sum(axis=0))]
            ),
        }
        hint = (
            "For each actual class, find the share predicted right. Return the lowest one's label."
        )
        expect(
            call(answer, actual, predicted),
            classes[np.argmin(right / matrix.sum(axis=1))],
            hint,
            mistakes,
        )
