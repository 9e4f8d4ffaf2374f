"""Record an explorer's frames: one fixed matplotlib figure, and layers that change over it."""

import base64
import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from PIL import Image

from course_utils.maths.blocks import THREADS
from course_utils.plots.palette import INK

DENSITY = 2  # picture pixels per CSS pixel, for high-density screens
RING = np.column_stack([f(np.linspace(0, 2 * np.pi, 73)) for f in (np.cos, np.sin)])


def new_figure(width: float = 9, height: float = 4.2) -> Figure:
    """A figure that pyplot does not track, so that none is left open."""
    return Figure((width, height), dpi=96 * DENSITY, layout="constrained", facecolor="none")


def png_text(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "png", compress_level=1)
    return base64.b64encode(file.getvalue()).decode()


def _colored(codes: np.ndarray, colors: np.ndarray) -> Image.Image:
    if len(colors) > 256:
        return Image.fromarray(colors[codes])
    image = Image.fromarray(np.ascontiguousarray(codes, dtype=np.uint8))
    image.putpalette(colors.tobytes(), "RGBA")
    return image


class Reel:
    """Finish the figure first. Each add_ method then takes one item for every frame."""

    def __init__(self, figure: Figure) -> None:
        for ax in figure.axes:
            ax.set_facecolor("none")
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        self.figure = Image.fromarray(np.array(canvas.buffer_rgba()))
        self.layers: list[dict[str, Any]] = []

    def add_images(self, ax: Axes, frames: Iterable[np.ndarray], colors: np.ndarray) -> None:
        """Fill the axes with grids of positions in `colors`, whose first row is the bottom."""
        with ThreadPoolExecutor(THREADS) as pool:
            pictures = list(pool.map(lambda codes: png_text(_colored(codes[::-1], colors)), frames))
        self._add(ax, "image", pictures, behind=True)

    def add_lines(self, ax: Axes, frames: Iterable[Any], **style: Any) -> None:
        """Each frame is a list of lines, and each line is a list of points."""
        place = self._placer(ax)
        self._add(ax, "path", [[place(line).tolist() for line in f] for f in frames], **style)

    def add_markers(
        self, ax: Axes, frames: Iterable[Any], marker: str = "o", size: int = 11, **style: Any
    ) -> None:
        """Each frame is a list of points. The size is in CSS pixels."""
        outline = MarkerStyle(marker)
        corners = np.array(outline.get_path().transformed(outline.get_transform()).vertices)
        shape = (RING / 2 if marker == "o" else np.vstack([corners[:-1], corners[0]])) * (1, -1)
        place = self._placer(ax)
        stamps = [[[*point, size * DENSITY] for point in place(f).tolist()] for f in frames]
        self._add(ax, "path", stamps, shape=shape.tolist(), **style)

    def add_rings(self, ax: Axes, frames: Iterable[Any], **style: Any) -> None:
        """Each frame is a list of (center, radius), on axes whose two scales are equal."""
        place = self._placer(ax)
        scale = ax.bbox.width / np.ptp(ax.get_xlim())
        stamps = [
            [[*place(center)[0].tolist(), round(radius * scale, 1)] for center, radius in rings]
            for rings in frames
        ]
        self._add(ax, "path", stamps, shape=RING.tolist(), **style)

    def add_texts(self, ax: Axes, points: Any, frames: Iterable[Any], size: int = 22) -> None:
        """Each frame has a text for each of the points."""
        spots = self._placer(ax)(points).tolist()
        texts = [[[*spot, str(text)] for spot, text in zip(spots, f, strict=True)] for f in frames]
        self._add(ax, "text", texts, size=size * DENSITY, fill=INK)

    def add_cursor(self, ax: Axes, positions: Iterable[float]) -> None:
        """An upright line that marks the slider's place on a curve."""
        bottom, top = ax.get_ylim()
        self.add_lines(ax, [[[(x, bottom), (x, top)]] for x in positions], stroke=INK, width=1)

    def _placer(self, ax: Axes) -> Any:
        """A function from data coordinates to pixels, counted from the axes' top left."""
        (x0, y0), (x1, y1) = ax.viewLim.get_points()
        is_log = ax.get_xscale() == "log"
        x0, x1 = np.log([x0, x1]) if is_log else (x0, x1)
        scale = np.array([ax.bbox.width / (x1 - x0), ax.bbox.height / (y0 - y1)])

        def place(points: Any) -> np.ndarray:
            # ax.transData gives the same, but costs far more for each of thousands of frames.
            values = np.array(points, dtype=float).reshape(-1, 2)
            if is_log:
                values[:, 0] = np.log(values[:, 0])
            return np.rint((values - (x0, y1)) * scale).astype(int)

        return place

    def _add(
        self, ax: Axes, kind: str, frames: list[Any], width: float = 1.5, **style: Any
    ) -> None:
        edges = ax.bbox.x0, self.figure.height - ax.bbox.y1, ax.bbox.width, ax.bbox.height
        box = [round(edge) for edge in edges]
        layer = {"kind": kind, "box": box, "frames": frames, "width": round(width * DENSITY)}
        self.layers.append(layer | style)
