import pandas as pd
import pytest

from course_utils import load_dataset, make_example


def test_the_example_file_is_what_its_generator_makes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.testing.assert_frame_equal(load_dataset("knn_example"), make_example().drop(columns="prob"))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="penguins_raw"):
        load_dataset("pengwins")
