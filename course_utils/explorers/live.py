"""An explorer that Python redraws after each of the reader's edits. It also saves the edits."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from course_utils.data.files import save_if_possible
from course_utils.explorers.explorer import Explorer, Track, running_cell
from course_utils.explorers.front_end import saved_state_html
from course_utils.explorers.packing import as_json
from course_utils.explorers.panel import Panel

FOLDER = ".knn_progress"
Work = dict[str, Any]


def _saved_path(cell: str, start: Work) -> Path | None:
    """The file for this cell's saved work. Different starting data gets a different file."""
    folder = getattr(get_ipython(), "starting_dir", None)
    key = hashlib.sha256(json.dumps([cell, start]).encode()).hexdigest()[:16]
    return Path(folder, FOLDER, f"work-{key}.json") if cell and folder else None


class LiveExplorer(Explorer):
    """A subclass defines `redraw` and `front_end_name`, a key of LIVE_VIEWS in start.js."""

    front_end_name: str
    work = traitlets.Dict().tag(sync=True, echo_update=False)
    picture = traitlets.Dict().tag(sync=True)
    saved_html = traitlets.Unicode().tag(sync=True)  # see keepInNotebook, in static/notebook.js

    def __init__(
        self, panels: list[Panel], tracks: list[Track], start: Work, description: str, hint: str
    ) -> None:
        self._cell = running_cell()[0]
        self._path, self._shown = _saved_path(self._cell, start), False
        super().__init__(panels, tracks, [""], description, hint, work=start)
        with suppress(OSError, ValueError, KeyError, TypeError, traitlets.TraitError):
            saved = json.loads(self._path.read_bytes()) if self._path else {}
            self.positions, self.work = saved["positions"], start | saved["work"]
        self._update_picture(None)
        self.observe(self._update_picture, ["work", "positions"])

    redraw: Callable[[], str]  # fills the panels again, and returns the readout

    def _matches_frame_count(self, tracks: list[Track], n_frames: int) -> bool:
        return n_frames == 1

    @property
    def frame(self) -> int:
        return 0

    def _update_picture(self, change: Any) -> None:
        for panel in self.panels:
            panel.layers = []
        self._readouts = [self.redraw()]
        number = self.picture.get("number", 0) + 1
        layers = [panel.layers for panel in self.panels]
        self.picture = json.loads(
            as_json({"layers": layers, "readout": self.readout, "number": number})
        )
        if change and self.work.get("settled", True):
            self._save()

    def _save_in_output(self, update: bool) -> None:
        state = as_json({"work": self.work, "positions": self.positions, "picture": self.picture})
        self.saved_html = saved_state_html(self.explorer_id, state)
        display(
            {"text/html": self.saved_html, "text/plain": ""},
            raw=True,
            metadata={"knn_saved": self.explorer_id},
            display_id=self.explorer_id,
            update=update,
        )

    def _save(self) -> None:
        if self._shown:
            self._save_in_output(update=True)
        if self._path:
            # The launcher reads "cell" to find the files of a notebook that starts afresh.
            saved = {
                "format": 1,
                "cell": self._cell,
                "work": self.work,
                "positions": self.positions,
            }
            save_if_possible(self._path, saved)  # if not, the notebook's output still has it

    def recording(self) -> dict[str, Any]:
        return super().recording() | {"live": self.front_end_name, "work": self.work}

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        display(data, raw=True, metadata=metadata | {"knn_live": True})
        self._save_in_output(update=False)
        self._shown = True
