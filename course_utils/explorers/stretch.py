"""What a change of unit does to the regions."""

from typing import Any

import numpy as np

from course_utils.explorers.explorer import Explorer, Track
from course_utils.explorers.panel import Axis, Panel
from course_utils.explorers.scene import Scene
from course_utils.maths.blocks import progress_bar
from course_utils.maths.inputs import as_ks, whole_number
from course_utils.maths.neighbors import NeighborIndex
from course_utils.maths.votes import predict_codes
from course_utils.plots.palette import region_colors

MAX_ROWS = 1000
MAX_STRETCH = 60
RING_SIZE = 24


def explore_stretch(X: Any, y: Any, k: int = 3) -> Explorer:
    """A slider that multiplies the second feature by 1 to 60 before KNN measures distances.

    A training point that KNN gets wrong is ringed in the color of the class that it is given.

    Parameters
    ----------
    X : table of numbers
        A row for each point, and two columns.
    y : labels
        The class of each row.
    k : int
        How many neighbors vote.

    Returns
    -------
    Explorer
        It appears when it is the last line of a cell.

    Examples
    --------
    >>> X, y = [[0, 0], [1, 0], [0, 1], [4, 4], [5, 4], [4, 5]], list("aaabbb")
    >>> explorer = explore_stretch(X, y, k=1)
    """
    k = whole_number(k, "k")
    # Each cell takes longer with more voters. Their map is smoother too, so it needs fewer cells.
    scene = Scene(X, y, MAX_ROWS, num_ticks=200 if k <= 15 else 100)
    ks, cells = as_ks([k], len(scene.codes), "X"), scene.grid.points
    factors = range(1, MAX_STRETCH + 1)
    regions, predictions, readouts = [], [], []
    with progress_bar(len(factors)) as bar:
        for factor in factors:
            stretched = scene.features * (1, factor)
            index = NeighborIndex(stretched, scene.codes)
            regions.append(predict_codes(index, cells * (1, factor), ks).reshape(scene.grid.shape))
            predictions.append(predict_codes(index, stretched, ks)[:, 0])
            right = np.sum(predictions[-1] == scene.codes)
            readouts.append(
                f"The second feature is multiplied by {factor}.\n"
                f"With K = {k}, {right} of the {len(stretched)} training points are right."
                + (" A ring shows a wrong vote." if right < len(stretched) else "")
            )
            bar.update()

    plane = scene.panel()
    plane.add_maps(regions, region_colors(scene.styles))
    scene.draw_points(plane)
    half_width = (plane.x.high - plane.x.low) / 2
    stretched_axis = Axis(f"stretched {plane.y.name}, from its middle", -half_width, half_width)
    seen = Panel(plane.x, stretched_axis, "The points as KNN sees them", equal=True)
    centered = scene.features - (0, (plane.y.low + plane.y.high) / 2)
    for code, style in enumerate(scene.styles):
        places = (centered[scene.codes == code] * (1, factor) for factor in factors)
        seen.add_markers(places, **scene.point_style(code))
        # The map cannot show a region thinner than a pixel, as where distances tie at a point.
        wrong = (scene.features[(p == code) & (p != scene.codes)] for p in predictions)
        plane.add_markers(wrong, size=RING_SIZE, stroke=style.color, width=2.5)
    return Explorer(
        [seen, plane],
        [Track("Stretch", 1, 1, MAX_STRETCH)],
        readouts,
        "The stretched points, beside KNN's regions in the original units, with a ring "
        "around each point that it gets wrong.",
    )
