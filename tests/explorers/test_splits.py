import numpy as np
import pytest
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from course_utils import explore_splits, make_example
from course_utils.explorers.packing import frame_span

TABLE = make_example(120, seed=3)
X, Y = TABLE[["x1", "x2"]], TABLE["y"]


def test_each_split_marks_the_best_k_that_scikit_learn_finds():
    explorer = explore_splits(X, Y, k_max=12, n_splits=4)
    chart, winners = explorer.panels[0], []
    for seed in range(1, 5):
        X_fit, X_val, y_fit, y_val = train_test_split(X, Y, test_size=0.2, random_state=seed)
        models = [KNeighborsClassifier(k).fit(X_fit, y_fit) for k in range(1, 13)]
        scores = [model.score(X_val, y_val) for model in models]
        winners.append(np.argmax(scores) + 1)
        explorer.slider.value = seed
        assert f"best K is {winners[-1]}, with accuracy {max(scores):.3f}" in explorer.readout
        assert f"from {min(winners)} to {max(winners)}." in explorer.readout
        dot = chart.layers[-1]["xy"][frame_span(chart.layers[-1], seed - 1)]
        np.testing.assert_allclose(dot, chart.shares([winners[-1], max(scores)]), atol=0.001)


def test_too_many_rows_are_refused_with_the_cure():
    with pytest.raises(ValueError, match="20,001. Take a sample"):
        explore_splits(np.zeros((20_001, 1)), np.zeros(20_001, int))


def test_k_stops_at_the_number_of_training_rows():
    assert explore_splits(X[:20], Y[:20], n_splits=1).panels[0].x.high == 16 + 1


@pytest.mark.parametrize(
    "setting", [{"k_max": 0}, {"k_max": 401}, {"n_splits": 51}, {"n_splits": 2.5}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        explore_splits(X, Y, **setting)
