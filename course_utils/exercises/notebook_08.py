"""Checks for 08_bias_variance."""

from typing import Any

import numpy as np

from course_utils.exercises.judging import call, exercise, expect, expect_choice


@exercise("The floor for any population")
def lowest_error(answer: Any) -> None:
    for n in (5, 40):
        p = np.random.default_rng(n).random(n)
        floor = 0.5 - np.average(abs(p - 0.5))
        mistakes = {
            "That is the best accuracy. Return the error.": 1 - floor,
            "That predicts one class everywhere. Choose at each point, then average.": (
                0.5 - abs(np.average(p) - 0.5)
            ),
            "That adds up the errors. Average them.": floor * n,
            "That is the error at each point. Now average them.": 0.5 - abs(p - 0.5),
        }
        hint = "At each point you predict the likelier class. How often does the other come up?"
        expect(call(answer, p), floor, hint, mistakes)


@exercise("Predict K = 1 on a million points")
def million(answer: Any) -> None:
    hints = {
        "a": "That is the training error. Can any model's test error go below the floor?",
        "b": "The Bayes classifier picks the likelier class. Does one neighbor's label always?",
        "d": "That would be pure guessing. The neighbor's label does say something.",
    }
    expect_choice(answer, "abcd", hints)


@exercise("The stubborn model")
def constant_model_parts(answer: Any) -> None:
    for guess in (0.4, 0.9):
        truth = np.random.default_rng(9).random(12)
        offset = (truth.mean() - guess) ** 2
        squared_bias = offset + truth.var()
        mistakes = {
            "Square the bias at each spot first, and then average.": [offset, 0],
            "Variance is how the estimate changes between redraws, not how the truth varies.": (
                [squared_bias, truth.var()]
            ),
            "The two are swapped.": [0, squared_bias],
        }
        hint = (
            "What is this model's average estimate at a spot? How much does it change on a redraw?"
        )
        expect(call(answer, guess, truth), [squared_bias, 0], hint, mistakes)
