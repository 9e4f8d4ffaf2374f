import sys

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

import course_utils as course
from course_utils import KNNClassifier
from course_utils.exercises.boards import knn_as_shown
from course_utils.explorers.explorer import Explorer, Track
from course_utils.explorers.packing import map_cells
from course_utils.explorers.panel import Axis, Panel
from course_utils.explorers.regression import predictions_by_k
from course_utils.maths.grid import Grid
from course_utils.student.upload import save_upload


@pytest.mark.parametrize("n, n_classes, digits", [(60, 2, 8), (80, 5, 1), (260, 260, 8)])
def test_each_picture_is_what_the_classifier_predicts(n, n_classes, digits):
    X, y = np.random.default_rng(0).random((n, 2)).round(digits), np.arange(n) % n_classes
    k_max = min(n, 4) if n_classes > 100 else n
    maps = course.explore_k(X, y, k_max).panels[0].layers[0]
    for k in (1, 2, k_max // 2, k_max):
        expected = KNNClassifier(k).fit(X, y).predict(Grid.around(X).points)
        np.testing.assert_array_equal(map_cells(maps, k - 1).ravel(), expected)


def test_frames_must_match_the_slider_s_positions():
    panel = Panel(Axis("x", 0, 1), Axis("y", 0, 1))
    panel.add_markers([[(0, 0)]] * 3)
    for positions, readouts in [(400, 1), (400, 3), (400, 400)]:
        with pytest.raises(ValueError, match="do not match"):
            Explorer([panel], [Track("K", 1, 1, positions)], ["text"] * readouts, "")


def test_the_readout_has_both_accuracies():
    rng = np.random.default_rng(1)
    X, y = rng.integers(4, size=(25, 2)), np.r_[rng.integers(2, size=24), 2]
    explorer = course.explore_k(X, y)
    assert isinstance(explorer.slider, ipywidgets.IntSlider) and explorer.slider.max == 25
    for k in (1, 2, 7, 24):
        explorer.slider.value = k
        models = (KNNClassifier(k).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(25))
        left_out = np.mean([model.predict(X[[i]])[0] == y[i] for i, model in enumerate(models)])
        assert f"points: {KNNClassifier(k).fit(X, y).score(X, y):.1%}" in explorer.readout
        assert f"vote: {left_out:.1%}" in explorer.readout
    explorer.slider.value = 25
    assert "undefined" in explorer.readout


def test_limits_are_refused_with_a_cure():
    with pytest.raises(ValueError, match="Take a sample"):
        course.explore_k(np.zeros((20_001, 2)), np.zeros(20_001))
    with pytest.raises(ValueError, match="at most 400"):
        course.explore_k(np.eye(2), [0, 1], k_max=401)
    with pytest.raises(ValueError, match="at most 5,000"):
        course.explore_dimension(10**6)


def test_dimension_reports_the_known_mean_and_spread():
    explorer = course.explore_dimension(300)
    for d, mean, spread in [(1, 1 / 3, 18**-0.5), (300, 6**-0.5, (7 / 120 / 300) ** 0.5)]:
        explorer.slider.value = d
        words = explorer.readout.replace(".\n", " ").replace(". ", " ").split()
        assert float(words[4]) == pytest.approx(mean, abs=0.005)
        assert float(words[8]) == pytest.approx(spread, rel=0.05)


def test_voters_follow_all_three_sliders():
    X, y = np.random.RandomState(391).uniform(0, 10, (12, 2)), ["red"] * 6 + ["blue"] * 6
    explorer = course.explore_voters(X, y, (6, 4))
    for values in [(4, 6, 4), (6, 6, 4), (3, 1, 8.4), (1, 9, 1.6)]:
        for control, value in zip(explorer.sliders, values, strict=True):
            control.value = value
        model = KNNClassifier(values[0], tie_break="nearest").fit(X, y)
        assert explorer.readout.endswith(f" {model.predict([values[1:]])[0]}.")


def test_the_threshold_matrix_uses_strictly_above():
    table = course.make_example(80)
    X, y = table[["x1", "x2"]], table["y"].map({0: "ill", 1: "well"})
    model = KNNClassifier(5).fit(X, y)
    layers = course.explore_threshold(model, X, y, positive="ill").panels[1].layers
    for percent in (0, 20, 60, 100):
        expected = confusion_matrix(y == "ill", model.predict_proba(X)[:, 0] > percent / 100)
        assert list(map(int, layers[1]["frames"][percent])) == list(expected.ravel())


def test_an_explorer_has_a_still_and_leaves_nothing_open():
    before = set(ipywidgets.widgets.widget._instances)
    explorer = course.explore_k([[0, 0], [1, 1], [2, 0]], ["$a", "_b", "_b"])
    first = explorer._repr_mimebundle_()[0]["image/png"]
    explorer.slider.value = 3
    with plt.style.context("dark_background"):
        third = explorer._repr_mimebundle_()[0]["image/png"]
    assert first != third == explorer._repr_mimebundle_()[0]["image/png"]
    explorer.close()
    assert not plt.get_fignums() and set(ipywidgets.widgets.widget._instances) <= before


def test_small_errors_keep_their_digits():
    x = np.arange(20)
    assert "0.00" in (readout := course.explore_regression(x, 0.001 * np.sin(x)).readout)
    assert "0.00 " not in readout and ", 0 with distance" in readout


@pytest.mark.parametrize("k", [1, 4, 30])
def test_the_regression_curves_are_scikit_learn_s(k):
    x, y, queries = np.random.default_rng(0).random((3, 30, 1))
    queries[:5] = x[:5]
    for weights, curves in predictions_by_k(x, y[:, 0], queries, 30).items():
        model = KNeighborsRegressor(k, weights=weights, algorithm="kd_tree").fit(x, y[:, 0])
        np.testing.assert_allclose(curves[k - 1], model.predict(queries))


def test_the_playground_scores_and_paints_as_the_classifiers_do():
    table = course.make_example(30)
    X, y = table[["x1", "x2"]].to_numpy(), table["y"].map({0: "no", 1: "yes"}).to_numpy()
    board = course.playground(X, y, model=LogisticRegression(), query=(5, 5))
    board.set_points(X[1:], y[1:])
    board.slider.value, board.sliders[1].value = 4, 1
    assert np.array_equal(board.X, X[1:]) and np.array_equal(board.y, y[1:])
    for panel, model in zip(
        board.panels, [KNNClassifier(4, p=1), LogisticRegression()], strict=True
    ):
        score = cross_val_score(model, board.X, board.y, cv=LeaveOneOut()).mean()
        assert f"{panel.title} {score:.1%}" in board.readout
        expected = model.fit(board.X, board.y).predict(board._regions.cells) == "yes"
        np.testing.assert_array_equal(map_cells(panel.layers[0], 0).ravel(), expected)


def test_the_playground_copes_with_few_points_and_refuses_bad_ones():
    board = course.playground(model=LogisticRegression())
    for rows, words in [(5, "cannot be fitted"), (1, "all of them vote"), (0, "no points")]:
        board.work = {"points": [[row, row] for row in range(rows)], "codes": [1] * rows}
        assert words in board.readout
    with pytest.raises(ValueError, match="one of this playground's"):
        board.set_points([[1, 1]], ["Z"])
    with pytest.raises(ValueError, match="classifier"):
        course.playground(model=LogisticRegression)


def test_an_upload_never_overwrites_or_leaves_its_folder(tmp_path):
    assert save_upload("../a.csv", b"1", tmp_path) == save_upload("a.csv", b"1", tmp_path)
    assert "now a_earlier_1.csv" in save_upload("a.csv", b"2", tmp_path)
    saved = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert saved == {"a.csv": b"2", "a_earlier_1.csv": b"1"}


@pytest.mark.parametrize(("p", "nearest"), [(1, "straight"), (2, "diagonal")])
def test_a_check_can_measure_as_the_playground_does(p, nearest):
    board = course.playground([[3, 0], [2, 2]], ["straight", "diagonal"], k=1, query=(0, 0))
    board.sliders[1].value = p
    assert f"KNN predicts {nearest}." in board.readout
    assert knn_as_shown(board, 1).fit(board.X, board.y).predict([[0, 0]]) == [nearest]


def test_on_colab_an_explorer_is_a_widget_with_a_still_picture(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", None)
    data, _ = course.explore_k([[0, 0], [1, 1], [2, 0]], [0, 1, 1])._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
