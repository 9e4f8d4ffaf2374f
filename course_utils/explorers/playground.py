"""Points that the student edits, over regions that are redrawn after each edit."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.pipeline import Pipeline

from course_utils.explorers.explorer import Track
from course_utils.explorers.live import LiveExplorer, Work
from course_utils.explorers.panel import Panel, marker_style
from course_utils.explorers.regions import CELLS, Regions
from course_utils.explorers.scene import QUERY, Scene, refuse_large
from course_utils.maths.grid import Grid, two_features
from course_utils.maths.inputs import as_labels, whole_number
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.votes import elect, predict_codes
from course_utils.plots.palette import region_colors

MAX_POINTS, MAX_CLASSES, MAX_K = 500, 8, 50
# Leave-one-out refits the other model once for each point. That is too slow with more points than
# this, or for forests and neural networks. Those get 5-fold cross-validation.
MAX_REFITS, SLOW_MODEL_PARAMETERS = 120, ("n_estimators", "learning_rate")
HINT = "Click to add a point, or on one to relabel it. Drag to move it."


def _shapes() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Sixty points each, within the unit square."""
    scattered = np.random.default_rng(0).random((60, 2))
    made = {
        "two moons": make_moons(60, noise=0.15, random_state=0),
        "two clusters": make_blobs(60, centers=[(0, 0), (2.5, 2.5)], random_state=0),
        "rings": make_circles(60, noise=0.08, factor=0.45, random_state=0),
        "checkers": (scattered, (scattered > 0.5).sum(axis=1) % 2),
    }
    return {n: (0.1 + 0.8 * (X - X.min(0)) / np.ptp(X, axis=0), y) for n, (X, y) in made.items()}


def _as_work(points: np.ndarray, codes: np.ndarray) -> Work:
    return {"points": points.tolist(), "codes": codes.tolist()}


class Playground(LiveExplorer):
    front_end_name = "playground"

    def __init__(
        self, scene: Scene, start: Work, extent: Any, other_model: Any, k: int, query: Any
    ) -> None:
        self._scene, self._start, self._other_model, self._query = scene, start, other_model, query
        self._bounds = np.reshape(extent, (2, 2))
        low, high = self._bounds.T
        self._regions = Regions(self._bounds)
        self._other_result: tuple[Work, np.ndarray | None, str] = {}, None, ""
        last_step = other_model[-1] if isinstance(other_model, Pipeline) else other_model
        titles = [""] if other_model is None else ["KNN", type(last_step).__name__]
        equal = bool(1 / 3 < (high - low)[0] / (high - low)[1] < 3)
        panels = [scene.panel(extent, title=title, equal=equal) for title in titles]
        tracks = [Track("K", k, 1, MAX_K, log=True), Track("p", 2, 1, 8, 0.5)]
        super().__init__(panels, tracks, start, "Points to edit, over KNN's regions.", HINT)

    @property
    def X(self) -> np.ndarray:
        """The points as they now stand, a row for each."""
        return np.array(self.work["points"], dtype=float).reshape(-1, 2)

    @property
    def y(self) -> np.ndarray:
        """Their labels."""
        return self._scene.classes[self._codes]

    @property
    def _codes(self) -> np.ndarray:
        return np.array(self.work["codes"], dtype=int).clip(max=len(self._scene.classes) - 1)

    def set_points(self, X: Any, y: Any) -> None:
        """Replace the points from code, as in `board.set_points(board.X[1:], board.y[1:])`."""
        points, classes = two_features(X), self._scene.classes
        refuse_large(len(points), MAX_POINTS)
        codes = pd.Index(classes).get_indexer(as_labels(y, len(points)))
        if (codes < 0).any():
            raise ValueError(f"Each label must be one of this playground's: {classes.tolist()}.")
        self.work = _as_work(points, codes)

    def _knn_regions_and_readout(self, k: int) -> tuple[np.ndarray, str]:
        X, codes, n = self.X, self._codes, len(self._codes)
        index, used = NeighborIndex(X, codes, self.sliders[1].value), min(k, n)
        regions = self._regions.update(index, X, codes, used)
        readout = f"K = {k}, p = {self.sliders[1].value:g}, {n} point{'s' * (n > 1)}."
        if self._query is not None:
            (code,) = predict_codes(index, self._query, np.array([used]))[0]
            readout += f" At the ✕, KNN predicts {self._scene.classes[code]}."
        if k >= n:
            return regions, f"{readout}\nWith no more points than K, all of them vote."
        # A point's K nearest among the others are its K + 1 nearest, less itself.
        winners = elect(index, X, np.array([k + 1]), lambda _, block: block[0], own_codes=codes)
        left_out = np.mean(np.concatenate(winners) == codes)
        return regions, f"{readout}\nRight when left out: KNN {left_out:.1%}"

    def _other_regions_and_score(self) -> tuple[np.ndarray | None, str]:
        X, codes = self.X, self._codes
        settings = self._other_model.get_params()
        is_slow = len(X) > MAX_REFITS or any(
            name.endswith(SLOW_MODEL_PARAMETERS) for name in settings
        )
        try:
            model = clone(self._other_model).fit(X, codes)
            regions = model.predict(self._regions.cells)
            if not self.work.get("settled", True):
                return regions, ""
            folds = np.arange(len(X)) % (5 if is_slow else len(X))
            predictions = codes.copy()
            for held_out in (folds == fold for fold in np.unique(folds)):
                others = codes[~held_out]
                predictions[held_out] = (
                    clone(model).fit(X[~held_out], others).predict(X[held_out])
                    if np.ptp(others)
                    else others[0]
                )
        except ValueError:
            return None, f"; {self.panels[1].title} cannot be fitted on these points"
        how = " (a fifth at a time)" * is_slow
        return regions, f", {self.panels[1].title} {np.mean(predictions == codes):.1%}{how}"

    def redraw(self) -> str:
        if not self.work["points"]:
            return "There are no points yet."
        regions, readout = self._knn_regions_and_readout(self.slider.value)
        maps: list[np.ndarray | None] = [regions]
        if self._other_model is not None:
            if self._other_result[0] != self.work:  # K and p make no difference to it
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")  # they would repeat after every edit
                    self._other_result = self.work, *self._other_regions_and_score()
            _, other_regions, words = self._other_result
            maps.append(other_regions)
            readout += "" if readout.endswith(".") else words
        for panel, codes in zip(self.panels, maps, strict=True):
            if codes is not None:
                panel.add_maps(codes.reshape(1, CELLS, CELLS), region_colors(self._scene.styles))
            if self._query is not None:
                panel.add_markers([self._query], **QUERY)
        return readout.removesuffix(".") + "."

    def _class_styles(self) -> list[dict[str, Any]]:
        return [
            marker_style(**self._scene.point_style(code)) | {"size": 12, "label": str(label)}
            for code, label in enumerate(self._scene.classes)
        ]

    def still_overlay(self, panel: Panel) -> list[dict[str, Any]]:
        xy = panel.shares(self.X)
        return [
            style | {"kind": "markers", "xy": xy[self._codes == code], "starts": [0, len(xy)]}
            for code, style in enumerate(self._class_styles())
        ]

    def recording(self) -> dict[str, Any]:
        low, high = self._bounds.T
        shapes = {n: _as_work(low + X * (high - low), y) for n, (X, y) in _shapes().items()}
        return super().recording() | {
            "bounds": self._bounds.tolist(),
            "classes": self._class_styles(),
            "shapes": {"the start": self._start, **shapes, "nothing": {"points": [], "codes": []}},
            "most_points": MAX_POINTS,
        }


def playground(
    X: Any = None, y: Any = None, *, model: Any = None, k: int = 3, query: Any = None
) -> Playground:
    """Add, drag, relabel and remove points, and watch KNN's regions and accuracy follow.

    Your points are kept beside the notebook, so they come back when the cell is run again.

    Parameters
    ----------
    X, y : optional
        Up to 500 points with two features, and their labels. The default is two moons.
    model : scikit-learn classifier, optional
        Another model, refitted on your points and drawn beside KNN.
    k : int
        Where the slider for K starts.
    query : pair of numbers, optional
        A place to mark, and to give the prediction for.

    Returns
    -------
    playground
        Its `X` and `y` are the points as they now stand, and `set_points(X, y)` replaces them.

    Examples
    --------
    >>> board = playground()
    >>> board.X.shape
    (60, 2)
    """
    if (X is None) != (y is None):
        raise ValueError("Give both X and y, or neither.")
    if model is not None and (
        isinstance(model, type)
        or not hasattr(model, "__sklearn_tags__")
        or not is_classifier(model)
    ):
        raise ValueError("model must be a scikit-learn classifier, such as LogisticRegression().")
    query = None if query is None else two_features([query])
    if X is None:
        moons, codes = _shapes()["two moons"]
        scene, extent = Scene(np.eye(3)[:, :2], list("ABC"), MAX_POINTS), (0.0, 10.0, 0.0, 10.0)
        start = _as_work((10 * moons).round(2), codes)
    else:
        scene = Scene(X, y, MAX_POINTS)
        if not 2 <= len(scene.classes) <= MAX_CLASSES:
            raise ValueError(
                f"A playground takes 2 to {MAX_CLASSES} classes, and y has {len(scene.classes)}."
            )
        shown = scene.features if query is None else np.vstack([scene.features, query])
        extent, start = Grid.around(shown, 12).extent, _as_work(scene.features, scene.codes)
    return Playground(scene, start, extent, model, whole_number(k, "k", highest=MAX_K), query)
