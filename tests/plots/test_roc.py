import numpy as np
import pytest

from course_utils import plot_roc

ILL, SCORES = ["ill", "ill", "well", "well"], [0.9, 0.4, 0.6, 0.1]


def first_label(ax):
    return ax.get_legend().get_texts()[0].get_text()


@pytest.mark.parametrize(
    "y, positive",
    [(ILL, "ill"), ([1, 1, 0, 0], None), ([True, True, False, False], None), ([0, 0, 1, 1], 0)],
)
def test_auc_follows_the_positive_class(y, positive):
    assert first_label(plot_roc(y, {"_m": SCORES}, positive=positive)) == "_m (AUC 0.750)"


def test_equal_scores_give_the_diagonal():
    ax = plot_roc([1, 1, 0, 0], {"m": [0.6] * 4})
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [1, 1]] and "0.500" in first_label(ax)


@pytest.mark.parametrize(
    "y, scores, message",
    [
        (ILL, SCORES, "say which is the positive"),
        ([1, 1, 2, 2], SCORES, "say which is the positive"),
        ([1, 1, 1], SCORES[:3], "both classes"),
        ([1, 1, 0, 0], np.ones((4, 2)), "positive class's column"),
        ([1, 1, 0, 0], [1, np.nan, 0, 0], "row 1"),
    ],
)
def test_bad_input_is_named(y, scores, message):
    with pytest.raises(ValueError, match=message):
        plot_roc(y, {"m": scores})
