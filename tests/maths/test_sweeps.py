import time

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils import KNNClassifier, accuracy_by_k, cross_validate_k, load_dataset
from course_utils.maths import blocks
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.sweeps import training_and_left_out_accuracy
from course_utils.maths.votes import predict_codes


@settings(max_examples=25)
@given(
    st.integers(0, 999),
    st.sampled_from([3, 20, 10**6]),
    st.lists(st.integers(1, 150), min_size=1, max_size=6),
)
def test_accuracy_by_k_is_what_the_classifier_gives(seed, levels, ks):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(levels, size=(200, 2)), rng.choice(["a", "b", "c"], 200)
    y[-1] = "unseen"
    scores = accuracy_by_k(X[:150], y[:150], X[150:], y[150:], ks)
    assert scores.index.tolist() == ks
    assert scores.tolist() == [
        KNNClassifier(k).fit(X[:150], y[:150]).score(X[150:], y[150:]) for k in ks
    ]


def naive_winners(distances, codes, ks):
    reaches = np.sort(distances)[ks - 1] * (1 + 1e-9)
    return [np.bincount(codes[distances <= reach]).argmax() for reach in reaches]


@pytest.mark.parametrize("n_classes", [2, 5, 40, 500])
@pytest.mark.parametrize("levels", [4, 40, 10**9])
def test_every_k_agrees_with_a_naive_vote(n_classes, levels):
    rng = np.random.default_rng(levels)
    X, codes = rng.integers(levels, size=(700, 2)) / 10, rng.integers(n_classes, size=700)
    queries, ks = rng.integers(2 * levels, size=(40, 2)) / 20, np.arange(1, 401)
    expected = [naive_winners(np.hypot(*(X - query).T), codes, ks) for query in queries]
    np.testing.assert_array_equal(predict_codes(NeighborIndex(X, codes), queries, ks), expected)

    X, codes, ks = X[:60], codes[:60], ks[:59]
    left_out = [
        naive_winners(np.delete(np.hypot(*(X - X[row]).T), row), np.delete(codes, row), ks)
        for row in range(60)
    ]
    _, curve = training_and_left_out_accuracy(NeighborIndex(X, codes), X, codes, 59)
    np.testing.assert_allclose(curve, (left_out == codes[:, None]).mean(axis=0))


@pytest.mark.parametrize("cv", [4, KFold(3, shuffle=True, random_state=0)])
@pytest.mark.parametrize(
    "columns, preprocess",
    [
        (["bill_length_mm", "body_mass_g"], None),
        (["bill_length_mm", "body_mass_g", "bill_depth_mm"], SelectKBest(k=1)),
        (
            ["island", "body_mass_g"],
            make_column_transformer((OneHotEncoder(), ["island"]), remainder=StandardScaler()),
        ),
    ],
)
def test_cross_validate_k_is_cross_val_score(cv, columns, preprocess):
    table = load_dataset("penguins").dropna()
    X, y = table[columns], table["species"]
    scores = cross_validate_k(X, y, [1, 8, 31], cv, preprocess=preprocess)
    for k in scores.index:
        model = make_pipeline(preprocess, KNNClassifier(k))
        np.testing.assert_allclose(scores.loc[k], cross_val_score(model, X, y, cv=cv))


def test_a_k_too_large_for_a_fold_names_the_largest():
    with pytest.raises(ValueError, match="largest K you can use is 8"):
        cross_validate_k(np.arange(20).reshape(10, 2), [0, 1] * 5, [1, 3, 9])


def test_mismatched_test_sets_are_refused():
    X, y = pd.DataFrame({"a": [1, 2], "b": [3, 4]}), [0, 1]
    with pytest.raises(ValueError, match="same order"):
        accuracy_by_k(X, y, X[["b", "a"]], y, [1])
    with pytest.raises(ValueError, match="holds text"):
        accuracy_by_k(X, y, X, ["0", "1"], [1])


def test_a_sweep_searches_once_in_bounded_blocks(monkeypatch):
    sizes, nearest = [], NeighborIndex._nearest

    def counting(self, queries, width):
        sizes.append((len(queries), width))
        return nearest(self, queries, width)

    monkeypatch.setattr(NeighborIndex, "_nearest", counting)
    X = np.random.default_rng(0).random((9000, 2))
    accuracy_by_k(X, X[:, 0] > 0.5, X, X[:, 0] > 0.5, range(1, 101))
    assert sum(rows for rows, _ in sizes) == 9000
    assert max(rows * width for rows, width in sizes) <= blocks.NUMBERS_PER_BLOCK


@pytest.mark.parametrize("wait, shown", [(0, True), (3600, False)])
def test_only_long_work_shows_a_bar(monkeypatch, capsys, wait, shown):
    monkeypatch.setattr(blocks, "SECONDS_BEFORE_BAR", wait)
    monkeypatch.setattr(blocks, "NUMBERS_PER_BLOCK", 2)
    accuracy_by_k([[0], [1]], [0, 1], [[0], [1]], [0, 1], [1])
    printed = capsys.readouterr()
    assert ("Finding neighbors" in printed.out, printed.err) == (shown, "")


def test_an_interrupt_abandons_the_remaining_blocks():
    started = []

    class InterruptingBar:
        def update(self, _):
            raise KeyboardInterrupt

    def work(block):
        started.append(block)
        time.sleep(0.01)

    with pytest.raises(KeyboardInterrupt):
        blocks.map_blocks(work, 2000, blocks.NUMBERS_PER_BLOCK, InterruptingBar())
    assert len(started) < 2000


@pytest.mark.parametrize("n_features", [2, 30])
def test_the_number_of_threads_changes_nothing(monkeypatch, n_features):
    X = np.random.default_rng(0).integers(9, size=(3000, n_features))
    curves = []
    for threads in (1, 3):
        monkeypatch.setattr(blocks, "thread_count", lambda threads=threads: threads)
        curves.append(accuracy_by_k(X[:2000], X[:2000, 0], X[2000:], X[2000:, 0], [1, 9, 150]))
    assert curves[0].equals(curves[1])
