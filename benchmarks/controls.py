"""How soon each control answers in Chromium, against a slider that refits."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import course_utils as course
from benchmarks.timing import Row, example, faster, seconds, times_as_long
from tests.browser.explorer import Shown
from tests.browser.lab import Lab, running_browser, running_lab

MOVES = 15
SLIDERS = """import matplotlib.pyplot as plt, numpy as np
from ipywidgets import IntSlider, interact
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from course_utils import *
table = load_dataset("knn_example")
X, y = table[["x1", "x2"]].to_numpy(), table["y"].to_numpy()
many = make_example(2000)
X2, y2 = many[["x1", "x2"]].to_numpy(), many["y"].to_numpy()
def refit(k):
    model = KNeighborsClassifier(k, n_jobs=-1).fit(X, y)
    shown = DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=300, response_method="predict")
    shown.ax_.scatter(X[:, 0], X[:, 1], c=y)
    plt.show()"""
# From the event's own timestamp until the page has rendered a frame that holds the new picture.
AWAIT_PICTURE = """(cell, [kind, mark]) => {
    const shown = () =>
        cell.querySelector(".knn-explorer")?.dataset[mark] ?? cell.querySelector("img")?.src;
    const before = shown();
    let began;
    const first = {once: true, capture: true};
    window.addEventListener(kind, (event) => (began = event.timeStamp), first);
    window.latency = new Promise((resolve) => {
        const watcher = new MutationObserver(async () => {
            if (!shown() || shown() === before) return;
            watcher.disconnect();
            if (!cell.querySelector(".knn-explorer")) await cell.querySelector("img").decode();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
        });
        watcher.observe(cell, {subtree: true, childList: true, attributes: true});
    });
}"""
RECORDED = {
    "K, near 25": ("explore_k(X, y)", 25),
    "K, at 400": ("explore_k(X, y, 400)", 400),
    "the dimension": ("explore_dimension(1000)", 1000),
    "the threshold": ("explore_threshold(KNNClassifier(25).fit(X, y), X, y)", 50),
    "the learning": ("explore_learning(np.c_[X, np.sin(99 * X)], y)", 2),
    "K over three samples": ("explore_samples()", 25),
}
# These get a notebook of their own, because every output on a page slows each frame a little.
MORE_RECORDED = {
    "the intrinsic dimension": ("explore_intrinsic_dimension()", 10),
    "the coverage": (
        "explore_coverage(KNNClassifier(25).fit(X, y), X2[::2], y2[::2], X2[1::2], y2[1::2])",
        90,
    ),
    "the cut-off": ("explore_cut_off(X[:, 0], X2[:, 0] + 4)", 7),
    "the split, at the 10th": ("explore_splits(X, y)", 10),
    "the split, at the 50th with 400 Ks": ("explore_splits(X, y, 400, 50)", 50),
    "the stretch, with 7 rows": ("explore_stretch(X[:7], y[:7])", 20),
    "the stretch, with 1,000 rows": ("explore_stretch(X2[:1000], y2[:1000])", 2),
    "the regression, with 2,000 rows": ("explore_regression(X2[:, 0], X2[:, 1])", 2),
    "the k-d tree": ("explore_kd_tree()", 10),
}
QUERY = "explore_voters(X[:12], y[:12], [6, 4])"
REFIT = "interact(refit, k=IntSlider(25, 1, 400));"
PAD = "draw_digit()"
MORE_BOARDS = {  # the cell, and the value of p
    "one of 60 points, beside logistic regression": ("playground(model=LogisticRegression())", 2),
    "one of 500 points, at K = 25 and p = 1": ("playground(X[:500], y[:500], k=25)", 1),
}
# The least that any answer from Python can take: a bare widget that shows the number it gets back.
ECHO = """import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = '''export default {render({model, el}) {
        el.innerHTML = "<div class='knn-explorer' style='height: 99px; contain: strict'></div>";
        const box = el.firstChild;
        box.onpointerdown = (event) => event.preventDefault(); // a drag would select text
        box.onpointermove = () => {
            model.set("asked", model.get("asked") + 1);
            model.save_changes();
        };
        model.on("change:answer", () => box.innerText = box.dataset.picture = model.get("answer"));
    }}'''
    asked = traitlets.Int().tag(sync=True, echo_update=False)
    answer = traitlets.Int().tag(sync=True)
echo = Echo()
traitlets.dlink((echo, "asked"), (echo, "answer"))
echo"""


def latency(cell: Any, move: Callable[[int], None], kind: str, mark: str = "frame") -> float:
    times = []
    for number in range(MOVES):
        cell.page.wait_for_timeout(150)
        cell.evaluate(AWAIT_PICTURE, [kind, mark])
        move(number)
        times.append(cell.page.evaluate("latency") / 1000)
    return median(times)


def key_latency(cell: Any, control: Any) -> float:
    control.evaluate("e => e.scrollIntoView({block: 'start'})")
    control.focus()
    keys = ["ArrowLeft", "ArrowRight"]
    return latency(cell, lambda n: cell.page.keyboard.press(keys[n % 2]), "keydown")


def drag_latency(cell: Any, start: tuple[float, float], mark: str) -> float:
    mouse, (x, y) = cell.page.mouse, start
    mouse.move(x, y)
    mouse.down()
    took = latency(cell, lambda n: mouse.move(x + 20 + n % 2 * 20, y), "pointermove", mark)
    mouse.up()
    return took


def shown_in(lab: Lab, code: str) -> Shown:
    lab.cell(code).scroll_into_view_if_needed()
    return Shown(lab.cell(code).locator(".knn-explorer"))


def step_rows(lab: Lab, explorers: dict[str, tuple[str, int]], refit: float) -> Iterator[Row]:
    for name, (code, value) in explorers.items():
        (shown := shown_in(lab, code)).type(value)
        yield faster(f"A step of {name}", key_latency(lab.cell(code), shown.slider()), refit)


def board_latency(lab: Lab, code: str, p: float = 2) -> float:
    (shown := shown_in(lab, code)).type(p, number=1)
    first = shown.host.evaluate("({view}) => view.toShare(view.work.points[0])")
    return drag_latency(lab.cell(code), shown.place(0, *first), "picture")


def echo_latency(cell: Any) -> float:
    (box := cell.locator(".knn-explorer")).hover()
    corner = box.bounding_box()
    return drag_latency(cell, (corner["x"] + 9, corner["y"] + 50), "picture")


def opening_rows() -> Iterator[Row]:
    """Python's time until an explorer's output is ready to send."""

    def opened(explore: Callable[..., Any], *arguments: Any) -> None:
        explorer = explore(*arguments)
        explorer._repr_mimebundle_()
        explorer.close()

    (X, y), (X2, y2) = example(), example(20_000)
    model = course.KNNClassifier(25).fit(X, y)
    halves = X2[::2], y2[::2], X2[1::2], y2[1::2]
    calls: dict[str, tuple[Any, ...]] = {
        "`explore_intrinsic_dimension`": (course.explore_intrinsic_dimension,),
        "`explore_coverage` on 20,000 rows": (course.explore_coverage, model, *halves),
        "`explore_cut_off` on 40,000 distances": (course.explore_cut_off, X2[:, 0], X2[:, 1] + 4),
        "`explore_splits` on 695 rows": (course.explore_splits, X, y),
        "`explore_splits` on 20,000 rows": (course.explore_splits, X2, y2),
        "`explore_stretch` on 7 rows": (course.explore_stretch, X[:7], y[:7]),
        "`explore_stretch` on 1,000 rows": (course.explore_stretch, X2[:1000], y2[:1000]),
    }
    jobs = [partial(opened, *call) for call in calls.values()]
    baseline, *times = seconds(partial(opened, course.explore_k, X, y), *jobs, repeats=3)
    for name, took in zip(calls, times, strict=True):
        yield times_as_long(f"Opening {name}, against `explore_k`", took, baseline)


def control_rows() -> Iterator[Row]:
    with running_browser() as browser, running_lab(browser) as lab:
        codes = [code for code, _ in RECORDED.values()]
        lab.open_cells("sliders", SLIDERS, REFIT, *codes, QUERY, "playground()", PAD, ECHO)
        lab.run_all()
        refit = key_latency(lab.cell(REFIT), lab.cell(REFIT).locator(".noUi-handle"))
        yield from step_rows(lab, RECORDED, refit)
        took = drag_latency(lab.cell(QUERY), shown_in(lab, QUERY).place(0, 0.5, 0.5), "frame")
        yield faster("Dragging the query", took, refit)
        took = board_latency(lab, "playground()")
        yield faster("Dragging one of 60 playground points, to new regions", took, refit)
        took = drag_latency(lab.cell(PAD), shown_in(lab, PAD).place(0, 0.3, 0.5), "picture")
        yield faster("Drawing a digit, to new neighbors", took, refit)
        yield faster("An empty round trip to the kernel", echo_latency(lab.cell("Echo()")), refit)

        codes = [code for code, _ in (MORE_RECORDED | MORE_BOARDS).values()]
        lab.open_cells("more", SLIDERS, *codes)
        lab.run_all()
        yield from step_rows(lab, MORE_RECORDED, refit)
        for name, (code, p) in MORE_BOARDS.items():
            yield faster(f"Dragging {name}, to new regions", board_latency(lab, code, p), refit)
        with TemporaryDirectory() as folder:
            html = course.explore_k(*example())._repr_mimebundle_()[0]["text/html"]
            (path := Path(folder, "k.html")).write_text(f"<!doctype html>{html}", "utf-8-sig")
            lab.stop_kernels()
            lab.page.goto(path.as_uri())
            (shown := Shown(lab.page.locator(".knn-explorer"))).type(25)
            took = key_latency(lab.page.locator("body"), shown.slider())
            yield faster("A step of K, on a web page", took, refit)
    yield from opening_rows()
