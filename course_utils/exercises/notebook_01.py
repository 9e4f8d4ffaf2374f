"""Checks for 01_knn_intro."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from course_utils.exercises.judging import call, exercise, expect, expect_parts, require
from course_utils.maths.classifier import KNNClassifier


@exercise("Guess by eye")
def guesses(answer: Any) -> None:
    X = np.random.RandomState(391).uniform(0, 10, (12, 2))
    y = np.repeat(["red", "blue"], 6)
    for k, guess in enumerate(expect_parts(answer, *(f"K = {k}" for k in range(1, 7))), 1):
        word = str(guess).strip().lower()
        require(word in ("red", "blue", "tie"), 'Each guess must be "red", "blue" or "tie".')
        model = KNNClassifier(k, tie_break="nearest").fit(X, y)
        is_tied = model.predict_proba([[6, 4]]).max() == 0.5
        if word != model.predict([[6, 4]])[0] and not (word == "tie" and is_tied):
            hint = (
                "Count the votes, and if they are even, read step 5."
                if k % 2 == 0
                else "Work outward ring by ring, and count every point so far, not only the last."
            )
            require(False, f"Look again at K = {k}. {hint}")


@exercise("Put the steps together")
def knn_predict(answer: Any) -> None:
    rng = np.random.default_rng(1)
    for n_features, k in [(2, 1), (2, 5), (4, 7)]:
        X, y = rng.normal(size=(40, n_features)), rng.choice(["ash", "elm", "oak"], 40)
        queries = rng.normal(size=(40, n_features))
        model = KNNClassifier(k).fit(X, y)
        shares = np.sort(model.predict_proba(queries))
        queries = queries[shares[:, -1] > shares[:, -2]]  # the exercise leaves ties open
        given = [call(answer, X, y, query, k) for query in queries]
        require(
            all(np.size(label) == 1 and np.isin(label, y).all() for label in given),
            "Return one label: the winner's name, not its position, its count or all the voters.",
        )
        order = cdist(queries, X).argsort()
        mistakes = {
            "That is always the single nearest label. Let `k` neighbors vote.": y[order[:, 0]],
            "That is only the K-th neighbor's label. Let all `k` vote.": y[order[:, k - 1]],
            "The farthest points are voting. `argsort` puts the smallest first.": [
                min(voters, key=lambda v: (-list(voters).count(v), v))
                for voters in y[order[:, -k:]]
            ],
        }
        hint = (
            "Some predictions are off. Square the gaps, add them with `axis=1`, and keep `k` rows."
        )
        expect(np.ravel(given), model.predict(queries), hint, mistakes)


@exercise("Manhattan distances")
def manhattan(answer: Any) -> None:
    rng = np.random.default_rng(2)
    for n_features in (2, 4):
        X, query = rng.normal(size=(7, n_features)), rng.normal(size=n_features)
        signed = np.sum(X, 1) - query.sum()
        mistakes = {
            "Negative gaps are canceling positive ones. Drop their signs.": signed,
            "Drop the sign of each gap before you add them, not after.": abs(signed),
            "That is the Euclidean distance. No squares this time.": cdist([query], X)[0],
        }
        hint = "Add up the sizes of the gaps within each row, for any number of features."
        expect(call(answer, X, query), cdist([query], X, "cityblock")[0], hint, mistakes)
