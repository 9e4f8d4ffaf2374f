from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import KNNClassifier, accuracy_by_k
from course_utils.maths import neighbors
from course_utils.maths.neighbors import NeighborIndex


def naive(X, y, query, k, p=2, tie_break="first"):
    distances = np.linalg.norm(X - query, p, axis=1)
    votes = distances <= np.sort(distances)[k - 1] * (1 + 1e-9)
    classes = sorted(set(y))
    counts = np.array([np.sum(votes & (y == c)) for c in classes])
    leaders = [c for c, count in zip(classes, counts, strict=True) if count == counts.max()]
    if tie_break == "nearest":
        lengths = {c: np.linalg.norm(distances[votes & (y == c)]) for c in leaders}
        leaders = [c for c in leaders if lengths[c] <= min(lengths.values()) * (1 + 1e-9)]
    return counts / counts.sum(), leaders[0]


@parametrize_with_checks([KNNClassifier()])
def test_scikit_learn_estimator_checks(estimator, check):
    check(estimator)


@given(
    seed=st.integers(0, 10**6),
    n=st.sampled_from([1, 2, 9, 40, 700]),
    d=st.sampled_from([1, 2, 3, 12]),
    levels=st.sampled_from([2, 5, 30, 10**6]),
    k=st.integers(1, 40),
    p=st.sampled_from([1, 2, 3, np.inf]),
    tie_break=st.sampled_from(["first", "nearest"]),
    n_classes=st.sampled_from([1, 2, 3, 20, 500]),
)
def test_agrees_with_a_naive_version(seed, n, d, levels, k, p, tie_break, n_classes):
    rng = np.random.default_rng(seed)
    X, queries = rng.integers(levels, size=(n, d)) / 10, rng.integers(levels, size=(15, d)) / 10
    y, k = rng.integers(n_classes, size=n), min(k, n)
    model = KNNClassifier(k, p=p, tie_break=tie_break).fit(X, y)
    shares, labels = zip(*(naive(X, y, q, k, p, tie_break) for q in queries), strict=True)
    np.testing.assert_allclose(model.predict_proba(queries), shares)
    assert list(model.predict(queries)) == list(labels)


@given(
    seed=st.integers(0, 10**6),
    n=st.sampled_from([300, 1100, 2500]),
    d=st.sampled_from([5, 12, 40, 200]),
    levels=st.sampled_from([2, 3, 10**6]),
    share_filled=st.sampled_from([0.02, 1]),
    offset=st.sampled_from([0, 1e3, 1.7e9]),
    unit=st.sampled_from([1, 2.0**-70, 2.0**-500, 2.0**10]),
    far=st.sampled_from([0, 1, 150]),
    k=st.sampled_from([1, 2, 7, 30]),
    tie_break=st.sampled_from(["first", "nearest"]),
)
def test_wide_data_with_ties_and_offsets_agree_too(
    seed, n, d, levels, share_filled, offset, unit, far, k, tie_break
):
    rng = np.random.default_rng(seed)
    rows = rng.integers(levels, size=(n + 12, d)) * (rng.random((n + 12, d)) < share_filled) / 10
    rows[rng.permutation(n + 12)[:far]] += 1e7  # one center cannot serve both groups
    rows += offset
    X, queries, y = rows[12:], rows[:15], rng.integers(4, size=n)
    model = KNNClassifier(k, tie_break=tie_break).fit(X * unit, y)
    shares, labels = zip(*(naive(X, y, q, k, 2, tie_break) for q in queries), strict=True)
    np.testing.assert_allclose(model.predict_proba(queries * unit), shares)
    assert list(model.predict(queries * unit)) == list(labels)


@pytest.mark.parametrize("apart", [1e2, 1e4, 1e8])
@pytest.mark.parametrize("size", [20, 600])  # the larger groups each need a center of their own
def test_tight_groups_far_apart_lose_no_neighbor_to_rounding(apart, size):
    rng = np.random.default_rng(0)
    X = rng.normal(0, apart, (3000 // size, 30)).repeat(size, axis=0) + rng.normal(size=(3000, 30))
    queries, y = X[::100] + rng.normal(size=(30, 30)), np.arange(3000) % 50
    shares = [naive(X, y, query, 3)[0] for query in queries]
    np.testing.assert_allclose(KNNClassifier(3).fit(X, y).predict_proba(queries), shares)


def times(rows, rng):
    rows[:, 7] = 1.7e18 + rng.uniform(0, 3e16, len(rows))


def dates(rows, rng):
    rows[:, 7] = 1.7e18 + 864e11 * rng.integers(12, size=len(rows))


def mixed_units(rows, rng):
    rows *= 10 ** rng.uniform(-20, 40, rows.shape[1])


def many_huge_columns(rows, rng):
    rows[:, :15] *= 1e25


def far_cells(rows, rng):
    rows[[0, 300, 301, 302], [3, 3, 4, 5]] = 1e20, 1e20, 2e15, -1e39


def missing_value_marks(rows, rng):
    rows[rng.random(len(rows)) < 0.3, 2] = 1e20


def mostly_zeros(rows, rng):
    rows[:] = rows > 1.5


@pytest.mark.parametrize("p", [1, 2])
@pytest.mark.parametrize(
    "change",
    [times, dates, mixed_units, many_huge_columns, far_cells, missing_value_marks, mostly_zeros],
)
def test_columns_and_cells_of_any_size_agree_too(change, p):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(1400, 24))
    change(rows, rng)
    X, queries, y = rows[200:], rows[:200], rng.integers(4, size=1200)
    shares = [naive(X, y, query, 4, p)[0] for query in queries[:30]]
    model = KNNClassifier(4, p=p).fit(X, y)
    for n_queries in (1, 30, 200):  # scanned, screened, and perhaps through a tree
        found = model.predict_proba(queries[:n_queries])[:30]
        np.testing.assert_allclose(found, shares[:n_queries])


@pytest.mark.parametrize("p", [1, 2, 3])
@pytest.mark.parametrize("d", [2, 10, 48])
@pytest.mark.parametrize("outlier", [1e20, 1e200])
def test_an_outlier_slows_only_its_own_query(monkeypatch, p, d, outlier):
    rng = np.random.default_rng(0)
    X, queries, y = rng.normal(size=(1200, d)), rng.normal(size=(20, d)), np.arange(1200) % 3
    shares = [naive(X[1:], y[1:], query, 5, p)[0] for query in queries[1:]]
    X[0, 1], queries[0, 0] = outlier, -outlier
    slow = Mock(wraps=neighbors.order_at_any_scale)
    monkeypatch.setattr(neighbors, "order_at_any_scale", slow)
    found = KNNClassifier(5, p=p).fit(X, y).predict_proba(queries)
    np.testing.assert_allclose(found, [np.bincount(y[1:]) / 1199, *shares])
    assert all(len(call.args[0]) == 1 for call in slow.call_args_list)


@pytest.mark.parametrize("change", [times, dates, far_cells, missing_value_marks])
def test_huge_values_do_not_force_a_scan_of_every_row(monkeypatch, change):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(3200, 24))
    change(rows, rng)
    scan = Mock(wraps=neighbors.exact_order)
    monkeypatch.setattr(neighbors, "exact_order", scan)
    KNNClassifier().fit(rows[200:], np.arange(3000) % 2).predict(rows[:200])
    assert sum(len(call.args[0]) for call in scan.call_args_list) < 20


def test_a_table_measured_in_tiles_agrees_too():
    rng = np.random.default_rng(0)
    X, queries, y = rng.normal(size=(900, 300)), rng.normal(size=(16, 300)), np.arange(900) % 50
    shares = [naive(X, y, query, 3, 1)[0] for query in queries]
    np.testing.assert_allclose(KNNClassifier(3, p=1).fit(X, y).predict_proba(queries), shares)


def test_differences_too_fine_for_32_bits_decide_the_vote():
    rng = np.random.default_rng(0)
    directions = rng.normal(size=(4000, 100))
    X = directions / np.linalg.norm(directions, axis=1, keepdims=True) * 2
    X[:300] *= (0.5 + 1e-8 * rng.permutation(300))[:, None]
    nearest = np.linalg.norm(X, axis=1).argmin()
    model = KNNClassifier(1).fit(X + 3, np.arange(4000))
    assert model.predict(np.full((5, 100), 3)).tolist() == [nearest] * 5


def test_agrees_with_scikit_learn_when_nothing_ties():
    rng = np.random.default_rng(0)
    X, y, queries = rng.random((500, 3)), rng.choice(list("abc"), 500), rng.random((3000, 3))
    for k in (1, 4, 200):
        ours, theirs = KNNClassifier(k).fit(X, y), KNeighborsClassifier(k).fit(X, y)
        assert list(ours.predict(queries)) == list(theirs.predict(queries))


@pytest.mark.parametrize("labels", ["abb", "bab", "bba"])
def test_identical_rows_all_vote(labels):
    model = KNNClassifier(1).fit([[2, 2]] * 3, list(labels))
    assert model.predict_proba([[0, 0]])[0, 1] == pytest.approx(2 / 3)


@pytest.mark.parametrize("near, far", [("red", "blue"), ("blue", "red"), (1, 0)])
def test_nearest_tie_break_ignores_names(near, far):
    model = KNNClassifier(2, tie_break="nearest").fit([[1, 0], [4, 0]], [near, far])
    assert model.predict([[0, 0]])[0] == near


def test_large_offsets():
    model = KNNClassifier(1).fit([[1.7e9, 0], [1.7e9 + 3, 0]], ["a", "b"])
    assert model.predict([[1.7e9 + 2, 0]])[0] == "b"


@pytest.mark.parametrize("unit", [0.1, 1e-200, 1e200])
def test_a_change_of_unit_changes_nothing(unit):
    rng = np.random.default_rng(1)
    X, y = rng.normal(40, 1, (300, 2)).round(1), rng.integers(2, size=300)
    np.testing.assert_array_equal(
        KNNClassifier(5).fit(X, y).predict_proba(X),
        KNNClassifier(5).fit(X * unit, y).predict_proba(X * unit),
    )


@pytest.mark.parametrize("p", [1, 2, 3, 20, np.inf])
@pytest.mark.parametrize("n", [2, 200])
@pytest.mark.parametrize("unit, outlier", [(1, 1e300), (1e-300, 1e300), (1e-200, 1), (1e-18, 1)])
def test_a_far_row_does_not_blur_the_near_ones(p, n, unit, outlier):
    near = np.arange(n)[:, None] * [unit, unit]
    model = KNNClassifier(1, p=p).fit([*near, [outlier, 0]], range(n + 1))
    for queries in (near, near - 0.3 * unit):
        assert model.predict(queries).tolist() == list(range(n))


def test_nearest_tie_break_at_any_scale():
    model = KNNClassifier(3, tie_break="nearest").fit([[2e-200], [1e-200], [1e300]], list("abc"))
    assert model.predict([[0]])[0] == "b"


def test_a_distance_too_large_for_a_float_is_refused():
    with pytest.raises(ValueError, match="too far to measure"):
        KNNClassifier(1).fit([[-1.7e308], [-1.6e308]], [0, 1]).predict([[1.7e308]])


@pytest.mark.parametrize("gap", [1e-10, 3e-9, 1e-8, 1e-7, 1e-6])
@pytest.mark.parametrize("run", [2, 3])
def test_nearly_equal_distances_are_settled_exactly(gap, run):
    rng = np.random.default_rng(0)
    X = (rng.uniform(1, 2, (20, 1)) * (1 + gap * np.arange(run))).reshape(-1, 1)
    y = np.arange(len(X))
    for k in y + 1:
        shares = KNNClassifier(k).fit(X, y).predict_proba([[0]])[0]
        np.testing.assert_allclose(shares, naive(X, y, 0, k)[0])


def test_equality_of_distances_does_not_chain():
    X, y = 1 + 0.6e-9 * np.arange(6.0)[:, None], np.arange(6)
    for k in range(1, 7):
        shares = KNNClassifier(k).fit(X, y).predict_proba([[0]])[0]
        np.testing.assert_allclose(shares, naive(X, y, 0, k)[0])


def test_identical_rows_are_searched_as_one():
    index = NeighborIndex(np.ones((100_000, 2)), np.arange(100_000) % 2)
    *_, found = index.search(np.ones((50, 2)), 5)
    assert found.codes.shape == (2, 50) and found.copies.sum() == 50 * 100_000


def test_unsigned_pixels_do_not_wrap():
    model = KNNClassifier(1).fit(np.array([[20], [250]], np.uint8), ["dark", "light"])
    assert model.predict(np.array([[0], [255]], np.uint8)).tolist() == ["dark", "light"]


def test_fit_keeps_its_own_copy():
    X = np.array([[0.0], [1.0]])
    model = KNNClassifier(1).fit(X, [0, 1])
    X[:] = X[::-1]
    assert model.predict([[0]])[0] == 0


GOOD = [[0, 0], [1, 1], [2, 2]]


@pytest.mark.parametrize(
    "X, y, k, message",
    [
        ([[0, 0], [1, np.nan], [2, 2]], [0, 1, 0], 1, r"NaN\) at row 1, column 1"),
        ([[0, 0], [1, None], [2, 2]], [0, 1, 0], 1, r"NaN\) at row 1, column 1"),
        ([[0, 0], [1, 1], [np.inf, 2]], [0, 1, 0], 1, "infinity at row 2, column 0"),
        ([[0, 0], [1, "tall"], [2, 2]], [0, 1, 0], 1, "'tall' at row 1, column 1"),
        (pd.DataFrame({"h": pd.array([1, None, 2], "Int64")}), [0, 1, 0], 1, "row 1, column 'h'"),
        ([[0, 0], [1], [2, 2]], [0, 1, 0], 1, "differ in length"),
        (GOOD, ["a", np.nan, "b"], 1, "missing label .* row 1"),
        (GOOD, ["a", 1, "b"], 1, "mixes text"),
        (GOOD, [0.5, 1, 2], 1, "continuous"),
        (GOOD, [0, 1], 1, "3 rows but .* 2 labels"),
        (GOOD, [0, 1, 0], 0, "whole number.* 0"),
        (GOOD, [0, 1, 0], 2.5, "whole number.* 2.5"),
        (GOOD, [0, 1, 0], 4, "largest K you can use is 3"),
    ],
)
def test_bad_input_is_named(X, y, k, message):
    with pytest.raises(ValueError, match=message):
        KNNClassifier(k).fit(X, y)
    with pytest.raises(ValueError, match=message):
        accuracy_by_k(X, y, X, y, [k])
