"""Decide how the models of a study are scored, from its training rows alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_utils.studies.lock import is_left_over
from course_utils.tables.splitting import Study

ACCURACY, BALANCED, RMSE = "accuracy", "balanced accuracy", "RMSE"
RARE = 3  # a class is rare if the largest is more than this many times its size
# These three limits keep a table of 50,000 rows quick, and within a laptop's memory.
MOST_HELD_ROWS = 1000
MOST_ROWS_FOR_EVERY_K = 10_000
MOST_ONE_HOT_CELLS = 3_000_000


@dataclass(repr=False)
class Plan:
    study: Study
    measure: str
    folds: list[tuple[np.ndarray, np.ndarray]]
    ks: list[int]
    max_categories: int

    def predict(self, model: Any, X: pd.DataFrame) -> np.ndarray:
        """With a rare class, the class whose probability is the most times its usual share.

        For two classes, that is a threshold at the rare class's share of the training rows.
        """
        if self.measure != BALANCED:
            return model.predict(X)
        shares = self.study.y_train.value_counts(normalize=True)[model.classes_].to_numpy()
        return model.classes_[np.argmax(model.predict_proba(X) / shares, axis=1)]

    def scoring(self, model: Any, X: pd.DataFrame, y: pd.Series) -> float:
        """For scikit-learn's `scoring=`. Higher must be better, so the RMSE gets a minus sign."""
        predicted = self.predict(model, X)
        if self.measure == RMSE:
            return -float(np.sqrt(np.mean((predicted - y) ** 2)))
        is_right = y == predicted
        if self.measure == BALANCED:
            return float(is_right.groupby(y.to_numpy()).mean().mean())
        return float(is_right.mean())

    def may_test(self, is_ready: bool) -> bool:
        """`is_ready`, unless it is a True that was set for another table or split."""
        if is_left_over(is_ready, self.study.y_test):
            print(
                "READY_TO_TEST is still True from another table or split, so this test set stays "
                "closed.\nSet it to False, and run this cell. When you have made every choice, set "
                "it to True again."
            )
            return False
        return is_ready

    def __repr__(self) -> str:
        if self.measure == RMSE:
            task = "Regression. The score is minus the RMSE, so that higher is better."
        elif self.measure == ACCURACY:
            task = "Classification. The score is the accuracy."
        else:
            shares = self.study.y_train.value_counts(normalize=True)
            task = (
                f"Classification. The class {shares.idxmin()!r} is rare ({shares.min():.1%} of the "
                "training rows), so its threshold is lower.\nThe score is the balanced accuracy."
            )
        return (
            f"{task}\nNumeric columns: {self.study.numeric}\nText columns: {self.study.text}\n"
            f"{len(self.folds)} folds. Values of K to try: {self.ks}"
        )


def plan_study(study: Study) -> Plan:
    """Choose the score, and the values of K to try, without looking at the test rows.

    Parameters
    ----------
    study
        From `split_table`.

    Returns
    -------
    plan
        It has `scoring` and `folds` (for scikit-learn's `scoring=` and `cv=`), `ks`,
        `max_categories` (for `OneHotEncoder`), and `measure`, which names the score.
        `may_test(READY_TO_TEST)` says whether the test set may be used.

    Examples
    --------
    >>> plan_study(study).measure  # doctest: +SKIP
    'accuracy'
    """
    X, sizes = study.X_train, study.y_train.value_counts()
    measure = BALANCED if sizes.max() > RARE * sizes.min() else ACCURACY
    ks = [1, 3, 7, 15, 31, 63, 127] if len(X) <= MOST_ROWS_FOR_EVERY_K else [1, 7, 31, 127]
    fewest_rows = min(len(fit) for fit, _ in study.folds)
    varied_columns = max(1, int((X[study.text].nunique() > 10).sum()))
    return Plan(
        study=study,
        measure=RMSE if study.is_regression else measure,
        folds=[(fit, held[:: len(held) // MOST_HELD_ROWS + 1]) for fit, held in study.folds],
        ks=[k for k in ks if k <= fewest_rows],
        max_categories=max(10, MOST_ONE_HOT_CELLS // (len(X) * varied_columns)),
    )
