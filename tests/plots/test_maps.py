import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import plot_probabilities, plot_regions

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def stripes(labels):
    """Each label twice, in an upright stripe of its own."""
    X = np.array([[i, j] for i in range(len(labels)) for j in (0, 1)])
    return X, pd.Series(labels).repeat(2)


def region_color(ax, x):
    image = ax.images[0]
    left, right = image.get_extent()[:2]
    pixels = image.get_array()
    return to_hex(pixels[0, int((x - left) / (right - left) * pixels.shape[1]), :3] / 255)


def legend_colors(ax):
    legend = ax.get_legend()
    pairs = zip(legend.get_texts(), legend.legend_handles, strict=True)
    return {text.get_text(): to_hex(handle.get_facecolor()[0]) for text, handle in pairs}


@pytest.mark.parametrize(
    "labels",
    [
        [50, 1, 2],
        ["b", "c", "a"],
        [True, False],
        pd.Categorical(["low", "high"], categories=["low", "unused", "high"]),
        list(range(12)),
        ["red", "other", "blue", "Red"],
        ["_hidden", "$5 to $\\10"],
    ],
)
def test_each_class_has_one_color_everywhere(labels):
    X, y = stripes(labels)
    ax = plot_regions(KNeighborsClassifier(1).fit(X, y), X, y)
    ax.figure.savefig(io.BytesIO())
    legend = legend_colors(ax)
    points = {c.get_offsets()[0, 0]: to_hex(c.get_facecolor()[0]) for c in ax.collections}
    assert len(set(legend.values())) == len(labels)
    for x, label in enumerate(labels):
        assert region_color(ax, x) == points[x] == legend[str(label)]


def test_red_and_blue_are_red_and_blue():
    X, y = stripes(["red", "blue"])
    ax = plot_regions(KNeighborsClassifier(1).fit(X, y), X, y)
    assert legend_colors(ax) == {"red": "#ff0000", "blue": "#0000ff"}


def test_a_model_that_predicts_only_the_second_class():
    X, y = [[0, 0], [1, 1], [2, 0]], ["a", "b", "b"]
    ax = plot_regions(KNeighborsClassifier(3).fit(X, y), X, y)
    assert region_color(ax, 0) == legend_colors(ax)["b"]


@pytest.mark.parametrize("names", [["h", "w"], ["_h", "$w$ in $\\"]])
def test_a_pipeline_that_picks_columns_by_name(names):
    points, y = stripes(["a", "b"])
    X = pd.DataFrame(points, columns=names)
    picker = make_column_transformer((StandardScaler(), names))
    model = make_pipeline(picker, KNeighborsClassifier(1)).fit(X[names[::-1]], y)
    ax = plot_regions(model, X, y)
    ax.figure.savefig(io.BytesIO())
    assert [ax.get_xlabel(), ax.get_ylabel()] == names
    assert region_color(ax, 1) == legend_colors(ax)["b"]


@pytest.mark.parametrize("X", [[[0, 0.001], [900000, 0.004]], [[0, 7], [1, 7]], [[0, 0], [1, 0]]])
def test_ticks_are_fixed_and_margins_relative(X):
    ax = plot_regions(KNeighborsClassifier(1).fit(X, [0, 1]), X, [0, 1], num_ticks=50)
    assert ax.images[0].get_array().shape[:2] == (50, 50)
    for values, (low, high) in zip(np.transpose(X), [ax.get_xlim(), ax.get_ylim()], strict=True):
        assert low < values.min() and values.max() < high
        assert high - low < 1.2 * (np.ptp(values) or max(1, values.max()))


def test_errors_say_how_to_mend():
    X, y = np.eye(3), [0, 1, 0]
    with pytest.raises(ValueError, match="3 columns. Pick two"):
        plot_regions(KNeighborsClassifier(1).fit(X, y), X, y)
    with pytest.raises(ValueError, match=r"not fitted. Call model.fit"):
        plot_regions(make_pipeline(StandardScaler(), KNeighborsClassifier()), X[:, :2], y)


def test_probabilities_keep_a_fixed_scale_and_follow_positive():
    X, y = stripes(["ill", "well"])
    model = LogisticRegression().fit(X, y)
    with pytest.raises(ValueError, match="positive='ill'"):
        plot_probabilities(model, X)
    image = plot_probabilities(model, X, y, positive="ill", contours=3).images[0]
    assert image.get_clim() == (0, 1)
    assert image.get_array()[0, 0] > 0.5 > image.get_array()[0, -1]
