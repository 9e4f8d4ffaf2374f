"""The widget that every explorer returns: sliders tied, in the browser, to a recorded reel."""

import json
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from IPython.core.getipython import get_ipython

from course_utils.explorers.reel import DENSITY, Reel, png_text
from course_utils.explorers.still import still_picture

HERE = Path(__file__).parent
SLIDER_TRAITS = ("first", "second", "third")
PLAY_MILLISECONDS = 12_000

# For each notebook cell: its latest run, and the explorers which that run made.
_made_by_cell: dict[str, tuple[str, list["Explorer"]]] = {}


class Player(anywidget.AnyWidget):
    _esm = (HERE / "player.js").read_text(encoding="utf-8")
    _css = (HERE / "player.css").read_text(encoding="utf-8")
    reel = traitlets.Unicode().tag(sync=True)
    first = traitlets.Float().tag(sync=True)
    second = traitlets.Float().tag(sync=True)
    third = traitlets.Float().tag(sync=True)


def slider(name: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider of whole numbers, unless the step is a float."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(
        value=value,
        min=low,
        max=high,
        step=step,
        description=name,
        continuous_update=True,
        layout={"flex": "1 1 220px", "max_width": "720px"},
        style={"description_width": "initial"},
    )


def _count(control: Any) -> int:
    return round((control.max - control.min) / control.step) + 1


class Explorer(widgets.VBox):
    """Frames run through every mix of slider values, the last slider changing fastest."""

    def __init__(
        self, reel: Reel, sliders: list[Any], readouts: list[str], description: str
    ) -> None:
        self.sliders, self.slider = sliders, sliders[0]
        self._reel, self._readouts, self._description = reel, readouts, description
        tied = dict(zip(SLIDER_TRAITS, sliders, strict=False))
        recording = {
            "figure": png_text(reel.figure),
            "size": reel.figure.size,
            "density": DENSITY,
            "layers": reel.layers,
            "readouts": readouts,
            "description": description,
            "sliders": [
                {"trait": trait, "min": s.min, "step": s.step, "count": _count(s)}
                for trait, s in tied.items()
            ],
        }
        player = Player(
            reel=json.dumps(recording, separators=(",", ":"), allow_nan=False),
            **{trait: s.value for trait, s in tied.items()},
        )
        play = widgets.Play(
            **{name: getattr(self.slider, name) for name in ("value", "min", "max", "step")},
            interval=int(np.clip(PLAY_MILLISECONDS / _count(self.slider), 16, 1000)),
            show_repeat=False,
        )
        links = [widgets.jslink((self.slider, "value"), (play, "value"))]
        links += [widgets.jsdlink((s, "value"), (player, trait)) for trait, s in tied.items()]
        controls = widgets.HBox([play, *sliders], layout={"flex_flow": "row wrap"})
        super().__init__([controls, player])
        self._parts = [*links, player, play, controls, *sliders]
        self._retire_earlier_runs()

    @property
    def readout(self) -> str:
        """The text above the picture, at the sliders' present values."""
        return self._readouts[self._frame()]

    def _frame(self) -> int:
        positions = [round((s.value - s.min) / s.step) for s in self.sliders]
        return int(np.ravel_multi_index(positions, [_count(s) for s in self.sliders], "clip"))

    def _retire_earlier_runs(self) -> None:
        """ipywidgets keeps a widget until it is closed, so each rerun would add megabytes."""
        kernel = getattr(get_ipython(), "kernel", None)
        request = kernel.get_parent() if kernel else {}
        cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
        if not cell:
            return
        run = request["header"]["msg_id"]
        last_run, explorers = _made_by_cell.get(cell, (run, []))
        while last_run != run and explorers:
            explorers.pop().close()
        _made_by_cell[cell] = run, [*explorers, self]

    def close(self) -> None:
        parts, self._parts = getattr(self, "_parts", []), []
        for part in parts:
            for owned in (part, getattr(part, "layout", None), getattr(part, "style", None)):
                if owned is not None:
                    owned.close()
        super().close()
        if parts:
            self.layout.close()
            # IPython's Out history keeps this object, so it must let go of the frames.
            self.children = ()
            del self._reel, self._readouts

    def __repr__(self) -> str:
        return f"Explorer: {self._description} Run this cell to use its sliders."

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if not self._parts:
            return {"text/plain": "This explorer was closed when its cell ran again."}
        picture = still_picture(self._reel, self._frame(), self.readout)
        data = super()._repr_mimebundle_(**kwargs) | {"image/png": png_text(picture)}
        return data, {"image/png": {"width": picture.width // DENSITY}}
