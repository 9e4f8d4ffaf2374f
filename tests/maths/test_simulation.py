from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from course_utils import r_uniform, simulate


@pytest.mark.parametrize("n", [50, 1000])
def test_samples_equal_those_of_r(n):
    path = Path(__file__).parent / "reference" / f"simulation_n{n}_seed101.csv"
    expected = pd.read_csv(path, converters=dict.fromkeys(["x1", "x2", "prob"], float))
    expected = expected[["x1", "x2", "prob", "y"]]
    pd.testing.assert_frame_equal(simulate(n, 101), expected, check_exact=True)


@pytest.mark.parametrize(
    "seed, first",
    [(1, [0.2655087, 0.3721239]), (42, [0.9148060, 0.9370754]), (123, [0.2875775, 0.7883051])],
)
def test_other_seeds_follow_r(seed, first):
    np.testing.assert_allclose(r_uniform(2, seed), first, atol=1e-7)


def test_global_random_state_is_left_alone():
    np.random.seed(0)
    simulate()
    assert np.random.random() == np.random.RandomState(0).random()


@pytest.mark.parametrize("n, seed", [(0, 1), (2.5, 1), (10**9, 1), (5, 2**31), (5, "x")])
def test_bad_sizes_and_seeds_are_refused(n, seed):
    with pytest.raises(ValueError, match="whole number|at most"):
        simulate(n, seed)
