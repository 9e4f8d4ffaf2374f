"""A digit that the student draws, beside its nearest neighbors and their vote."""

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image, ImageDraw
from sklearn.datasets import load_digits

from course_utils.explorers.explorer import Track
from course_utils.explorers.live import LiveExplorer
from course_utils.explorers.panel import PEN_UP, Axis, Panel
from course_utils.maths.inputs import whole_number
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.ordering import TOLERANCE, exact_order
from course_utils.maths.votes import poll, predict_codes
from course_utils.plots.palette import BLUE

SIDE, DARKEST, MAX_K = 8, 16, 9
PEN_WIDTH = 0.17  # this and MAX_WIDTH are fractions of the pad, to match scikit-learn's digits
MAX_WIDTH = 0.5
SHADES = np.array([(*to_rgb(BLUE), level / DARKEST) for level in range(DARKEST + 1)])
INKS = np.round(255 * SHADES).astype(np.uint8)
A_THREE = [[0.3, 0.8], [0.5, 0.87], [0.66, 0.75], [0.6, 0.6], [0.45, 0.53], [0.65, 0.45]]
A_THREE += [[0.7, 0.28], [0.52, 0.14], [0.3, 0.2]]


def lined_up(strokes: list[np.ndarray]) -> list[np.ndarray]:
    """Centered, as tall as the frame, and no wider than the table's digits."""
    low, high = (edge(np.vstack(strokes), axis=0) for edge in (np.min, np.max))
    width, height = np.maximum(high - low, 0.01)
    up = (1 - PEN_WIDTH) / height
    return [
        0.5 + (stroke - (low + high) / 2) * (min(up, MAX_WIDTH / width), up) for stroke in strokes
    ]


def as_pixels(strokes: list[np.ndarray]) -> np.ndarray:
    """8 × 8 levels of ink from 0 to 16, with the top row first. A stroke's y points up."""
    fine = 16 * SIDE
    sheet = Image.new("L", (fine, fine))
    pen = ImageDraw.Draw(sheet)
    for stroke in strokes:
        path = [(x * fine, (1 - y) * fine) for x, y in stroke]
        pen.line(path, 255, round(PEN_WIDTH * fine))
        for corner in path:
            pen.circle(corner, PEN_WIDTH * fine / 2, 255)
    return np.round(np.asarray(sheet.reduce(fine // SIDE), float) / 255 * DARKEST)


def _square(title: str) -> Panel:
    return Panel(Axis("", 0, 1, labels=[]), Axis("", 0, 1, labels=[]), title, equal=True)


class DrawingPad(LiveExplorer):
    front_end_name = "drawing"

    def __init__(self, k: int) -> None:
        self._images, self._digits = load_digits(return_X_y=True)
        super().__init__(
            [_square(title) for title in ("Draw here", "What KNN sees", "The nearest digits")],
            [Track("K", k, 1, MAX_K)],
            {"strokes": [A_THREE], "is_lined_up": True},
            "A pad to draw a digit on, beside its pixels and its nearest neighbors.",
            "Press Clear, and draw a digit.",
        )

    @property
    def pixels(self) -> np.ndarray:
        """The drawing as KNN sees it: a row of 64 numbers."""
        strokes = [np.array(stroke) for stroke in self.work["strokes"]]
        return as_pixels(
            lined_up(strokes) if strokes and self.work["is_lined_up"] else strokes
        ).ravel()

    def _show_nearest(self, rows: np.ndarray) -> None:
        """Draw the neighbors in rows of three, each under its label."""
        cell = SIDE + 3
        sheet, places = np.zeros((3 * cell, 3 * cell), np.uint8), []
        for place, row in enumerate(rows):
            top, left = (cell * part for part in divmod(place, 3))
            sheet[top + 3 :, left + 1 :][:SIDE, :SIDE] = self._images[row].reshape(SIDE, SIDE)
            places.append([(left + 1 + SIDE / 2) / len(sheet), 1 - (top + 1.8) / len(sheet)])
        self.panels[2].add_maps([sheet[::-1]], INKS)
        self.panels[2].add_texts(places, [[f"votes {d}" for d in self._digits[rows]]], 15)

    def redraw(self) -> str:
        if not self.work["strokes"]:
            return "The pad is empty."
        query, k = self.pixels[None], self.slider.value
        self.panels[1].add_maps(query.astype(np.uint8).reshape(1, SIDE, SIDE)[:, ::-1], INKS)
        (distances,), (rows,) = exact_order(query, self._images, 2, len(self._images))
        self._show_nearest(rows[:k])
        # The table is searched once. The vote needs only the rows as near as the K-th.
        voters = rows[distances <= distances[k - 1] * (1 + TOLERANCE)]
        index = NeighborIndex(self._images[voters], self._digits[voters])
        ks = np.array([k])
        votes = poll(index, query, ks, lambda ballot: ballot.votes[:, 0, 0])
        winner = predict_codes(index, query, ks)[0, 0]
        tally = ", ".join(f"{votes[digit]:.0f} for “{digit}”" for digit in np.flatnonzero(votes))
        return f"With K = {k}, KNN reads your drawing as “{winner}”.\nVotes: {tally}."

    def still_overlay(self, panel: Panel) -> list[dict]:
        if panel is not self.panels[0]:
            return []
        xy = np.vstack([PEN_UP, *(np.vstack([stroke, PEN_UP]) for stroke in self.work["strokes"])])
        return [{"kind": "lines", "xy": xy, "starts": [0, len(xy)], "stroke": BLUE, "width": 18}]


def draw_digit(k: int = 5) -> DrawingPad:
    """Draw a digit, and see its nearest handwritten digits and their vote as you draw.

    Parameters
    ----------
    k : int
        Where the slider for K starts, from 1 to 9.

    Returns
    -------
    drawing pad
        Its `pixels` are your drawing as a row of 64 numbers, for a model of your own.

    Examples
    --------
    >>> draw_digit().pixels.shape
    (64,)
    """
    return DrawingPad(whole_number(k, "k", highest=MAX_K))
