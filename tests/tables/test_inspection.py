import numpy as np
import pandas as pd
import pytest

from course_utils import as_times, inspect_columns, number_cases, score_alone
from course_utils.tables.give_aways import _is_too_mixed

RNG = np.random.default_rng(0)
LABELS = RNG.choice(["a", "b"], 400)
SCATTERED = RNG.choice(10**7, 400, replace=False)


def advice_on(name, values):
    table = pd.DataFrame({name: values, "x": RNG.normal(size=400), "kind": LABELS})
    return inspect_columns(table, "kind")


@pytest.mark.parametrize("values", [RNG.permutation(900)[:400], np.arange(400) * 10])
def test_an_id_is_known_by_its_values(values):
    assert advice_on("ticket", values).set_aside == ["ticket"]


@pytest.mark.parametrize(
    "name, values",
    [
        ("area", SCATTERED),
        ("amount paid", SCATTERED),
        ("uric_acid", RNG.integers(90, size=400)),
        ("NO", RNG.random(400)),
        ("number of rooms", RNG.integers(12, size=400)),
        ("age band", RNG.choice(["10-19", "20-29", "May"], 400)),
    ],
)
def test_a_measurement_or_category_is_kept(name, values):
    assert advice_on(name, values).set_aside == []


@pytest.mark.parametrize(
    "spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%m.%Y"]
)
def test_dates_are_known_however_spelled(spelling):
    dates = pd.date_range("2001-01-01", periods=200, freq="MS").repeat(2)
    typed = pd.Series(dates.strftime(spelling))
    assert advice_on("seen", typed).set_aside == ["seen"]
    assert as_times(typed).rank().tolist() == pd.Series(dates).rank().tolist()


def test_a_target_of_too_many_classes_is_refused():
    table = pd.DataFrame({"x": range(1001), "price": [f"{n} kg" for n in range(1001)]})
    with pytest.raises(ValueError, match="'price' holds 1,001 classes, such as '0 kg'"):
        inspect_columns(table, "price")


def test_the_quick_screen_never_hides_a_give_away():
    rng, found, screened = np.random.default_rng(0), 0, 0
    for _ in range(60):
        n, n_classes = rng.choice([30, 600]), rng.integers(2, 6)
        labels = pd.factorize(rng.geometric(0.5, n) % n_classes)[0]
        pieces = labels + n_classes * rng.integers(rng.integers(1, 4), size=n)
        values = np.where(rng.random(n) < rng.choice([0, 0.004, 0.5]), 0, pieces)
        forms = [values * 1.0, values + rng.random(n), values.astype(str).astype(object)]
        column = pd.Series(forms[rng.integers(3)]).mask(rng.random(n) < 0.02)
        halves = [(np.arange(0, n, 2), np.arange(1, n, 2))]
        in_full = score_alone(column.to_frame(), pd.Series(labels), halves)["gives it away"].item()
        is_screened = _is_too_mixed(column, labels)
        assert not (in_full and is_screened)
        found, screened = found + in_full, screened + is_screened
    assert found > 10 and screened > 5


def test_identical_rows_join_their_groups_and_no_group_is_no_link():
    X = pd.DataFrame({"x": [1, 2, 2, 3, *range(4, 20)]})
    groups = pd.Series(["p", "p", "q", "q", None, None, *range(14)])
    assert number_cases(X, X["x"] % 2, groups).tolist() == [0, 0, 0, 0, *range(1, 17)]


def test_a_strong_category_stays_and_a_missing_cell_can_give_the_class_away():
    odor = np.where((LABELS == "a") ^ (np.arange(400) % 60 == 0), "foul", "none")
    X = pd.DataFrame({"odor": odor, "left on": np.where(LABELS == "a", np.nan, RNG.random(400))})
    scores = score_alone(X, pd.Series(LABELS), [(range(200), range(200, 400))])
    assert scores["gives it away"].to_dict() == {"left on": True, "odor": False}
