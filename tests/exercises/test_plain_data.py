from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays

from course_utils.exercises.judging import Wrong
from course_utils.exercises.plain_data import Packed, pack, unpack

NUMBERS = arrays.boolean_dtypes() | arrays.integer_dtypes() | arrays.floating_dtypes()


@given(arrays.arrays(NUMBERS, arrays.array_shapes(min_dims=0, min_side=0)))
def test_an_array_comes_back_exactly(array):
    np.testing.assert_array_equal(unpack(pack(array.T)), array.T, strict=True)


@pytest.mark.parametrize(
    ("answer", "plain"),
    [
        ({np.int64(1): [np.float32(0.5), None], (2, "a"): {3}}, {1: [0.5, None], (2, "a"): {3}}),
        ({"array": [1], "__kind__": "dict"}, {"array": [1], "__kind__": "dict"}),
        ({"a": Decimal("0.25"), "b": np.True_}.values(), [0.25, True]),
        (np.array([["cat", "é"]]), [["cat", "é"]]),
        (pd.Categorical(["b", "a"]), ["b", "a"]),
        ([[0.1, np.float64(1e300)], []], [[0.1, 1e300], []]),
        (range(2), [0, 1]),
    ],
)
def test_other_values_keep_their_meaning(answer, plain):
    assert unpack(pack(answer)) == plain


def test_a_table_keeps_its_labels():
    table = pd.DataFrame({"kg": [8.1, np.nan], "breed": ["pug", "boxer"]}, ["a", "b"])
    pd.testing.assert_frame_equal(unpack(pack(table)), table)
    assert unpack(pack(table["breed"])).to_dict() == {"a": "pug", "b": "boxer"}


def test_what_is_not_plain_is_a_wrong_answer_that_says_why():
    endless = []
    endless.append(endless)
    for answer, words in [
        ([object()], "`object`"),
        ([[1].copy], "never called"),
        (endless, "itself"),
    ]:
        with pytest.raises(Wrong, match=words):
            pack(answer)


def test_no_python_object_is_made_from_bytes():
    with pytest.raises(ValueError, match="(?i)object"):
        unpack(Packed('{"array": ["AAAAAAAAAAA=", "O", [1]]}'))
