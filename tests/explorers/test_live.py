import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.dummy import DummyClassifier

from course_utils import KNNClassifier, draw_digit, playground
from course_utils.explorers import regions
from course_utils.explorers.packing import map_cells


@pytest.mark.parametrize(
    ("n", "k", "p", "units"),
    [(3, 3, 2, 1), (12, 1, 2, 1), (60, 4, 1, 1), (30, 2, 3, 1e-20), (200, 9, 2, (1, 50))],
)
def test_after_any_edit_the_map_is_that_of_a_fresh_classifier(n, k, p, units):
    rng = np.random.default_rng(n + k)
    X, y = rng.integers(20, size=(n, 2)) * np.asarray(units), np.arange(n) % 3  # with many ties
    board = playground(X, y, k=k)
    board.sliders[1].value = p
    for edit in ["move", "add", "repeat", "relabel", "remove", "remove", "move", "add"]:
        X, y, row = board.X, board.y, rng.integers(len(board.y))
        place = rng.integers(20, size=2) * np.asarray(units)
        if edit == "move":
            X[row] = place
        elif edit == "relabel":
            y[row] = (y[row] + 1) % 3
        elif edit == "remove":
            X, y = np.delete(X, row, axis=0), np.delete(y, row)
        else:
            X, y = np.vstack([X, place if edit == "add" else X[row]]), np.append(y, y[row])
        board.set_points(X, y)
        expected = KNNClassifier(k, p=p).fit(X, y).predict(board._regions.cells)
        np.testing.assert_array_equal(map_cells(board.panels[0].layers[0], 0).ravel(), expected)


def test_a_small_move_asks_only_the_cells_near_it(monkeypatch):
    board, asked, predict = playground(), [], regions.predict_codes

    def counted(index, cells, ks):
        asked.append(len(cells))
        return predict(index, cells, ks)

    monkeypatch.setattr(regions, "predict_codes", counted)
    X = board.X
    X[0] += 0.2
    board.set_points(X, board.y)
    assert 0 < sum(asked) < regions.CELLS**2 / 3


def test_the_other_model_is_refitted_for_new_points_and_not_for_a_new_k():
    fits = []

    class Counted(DummyClassifier):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    board = playground([[0, 0], [1, 0], [0, 1], [1, 1]], list("aabb"), model=Counted())
    fits.clear()
    board.slider.value, board.sliders[1].value = 2, 1
    assert not fits and "Counted 0.0%" in board.readout
    board.set_points(board.X, list("aaab"))
    assert fits and "Counted 75.0%" in board.readout


def test_the_pad_votes_as_the_classifier_does_even_where_distances_tie():
    pad, digits, rng = draw_digit(), load_digits(return_X_y=True), np.random.default_rng(0)
    models, n_ties = {k: KNNClassifier(k).fit(*digits) for k in range(1, 10)}, 0
    for stroke in rng.random((20, 4, 2)).tolist():
        pad.work = pad.work | {"strokes": [stroke]}
        for k, model in models.items():
            pad.slider.value = k
            assert f"drawing as “{model.predict([pad.pixels])[0]}”" in pad.readout
            gaps = ((digits[0] - pad.pixels) ** 2).sum(axis=1)
            voters = digits[1][gaps <= np.sort(gaps)[k - 1]]
            n_ties += len(voters) > k
            for digit, count in zip(*np.unique(voters, return_counts=True), strict=True):
                assert f" {count} for “{digit}”" in pad.readout
    assert n_ties
