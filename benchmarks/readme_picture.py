"""Make the README's pictures from the lessons, in Chromium.

python start.py run python -m benchmarks.readme_picture
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Browser, Page, expect

from teaching.editions import read_source, student_edition
from teaching.runner import run_notebook
from teaching.slides.decks import write_slides
from tests.browser.explorer import Shown
from tests.browser.lab import PATIENCE, Lab, running_browser, running_lab
from tests.course import COURSE, LESSONS, ROOT

DOCS = ROOT / "docs"
POINTER = np.array([(0, 0), (0, 19), (5, 15), (13, 14)])
WRONG_ATTEMPT = """def manhattan(X, query):
    squares = (X - query) ** 2
    return np.sqrt(squares.sum(axis=1))"""


def screenshot(page: Page, corner: Any = None) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(clip=corner))).convert("RGB")


def open_lesson(lab: Lab, name: str) -> list[nbformat.NotebookNode]:
    """Open the student's copy of a lesson, with the whole window for it. Returns its cells."""
    lab.open(name)
    lab.command("application:toggle-left-area")
    return nbformat.read(lab.folder / f"{name}.ipynb", 4).cells


def k_slider(lab: Lab) -> None:
    cells = open_lesson(lab, "02_k_slider")
    row = [cell.source for cell in cells].index("explore_k(X, y)")
    lab.run_all()
    lab.shift_enter(row)
    lab.wait_until_idle()
    shown = Shown(lab.page.locator(".knn-explorer").first)
    lab.page.wait_for_timeout(1000)  # the notebook scrolls to it
    shown.expect_whole_in_view()
    places, frames = shown.along_track(*np.linspace(0, 1, 22)), []
    corner = shown.host.bounding_box()
    lab.page.mouse.move(*places[0])
    lab.page.mouse.down()
    for x, y in places:
        lab.page.mouse.move(x, y)
        frames.append(screenshot(lab.page, corner))
        outline = POINTER + (x - corner["x"], y - corner["y"])
        ImageDraw.Draw(frames[-1]).polygon(outline.ravel().tolist(), "black", "white")
    lab.page.mouse.up()
    # With one palette, a frame needs to store only the pixels that changed.
    palette = frames[len(frames) // 2].quantize(128, Image.Quantize.FASTOCTREE)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pauses = [1000, *[200] * (len(frames) - 2), 1000]
    first.save(DOCS / "k_slider.gif", save_all=True, append_images=others, duration=pauses, loop=0)


def verdict(lab: Lab) -> None:
    cells = open_lesson(lab, "01_knn_intro")
    row = [cell.id for cell in cells].index("manhattan")
    lab.run_cell([cell.cell_type for cell in cells].index("code"))  # the imports
    lab.page.evaluate(
        """([row, code]) => jupyterapp.shell.currentWidget.model.cells.get(row)
            .sharedModel.setSource(code)""",
        [row, WRONG_ATTEMPT],
    )
    lab.run_cell(row)
    lab.shift_enter(row + 1)
    check = lab.cell('check("01_manhattan"')
    expect(check).to_contain_text("Wrong", timeout=PATIENCE)
    lab.page.wait_for_timeout(1000)
    check.evaluate("cell => cell.scrollIntoView({block: 'center'})")
    top = lab.cell("def manhattan").bounding_box()["y"]
    reply = check.locator(".jp-OutputArea-output").bounding_box()
    height = reply["y"] + reply["height"] + 4 - top
    corner = {"x": reply["x"] - 6, "y": top, "width": reply["width"] + 12, "height": height}
    screenshot(lab.page, corner).save(DOCS / "verdict.png")


def slide(browser: Browser) -> None:
    lesson = LESSONS["06_roc_comparison"]
    source = read_source(COURSE, lesson)
    executed = run_notebook(student_edition(source.notebook), lesson.name)
    with TemporaryDirectory() as folder:
        write_slides([lesson], {lesson.name: source}, {lesson.name: executed}, Path(folder))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(Path(folder, f"{lesson.name}.html").as_uri())
        page.wait_for_selector(".reveal.ready")
        page.evaluate("Reveal.slide(Reveal.getSlides().findIndex(s => s.matches('.explorer')))")
        Shown(page.locator("section.present .knn-explorer"))
        page.wait_for_timeout(1000)
        ImageOps.expand(screenshot(page), 3, "silver").save(DOCS / "slide.png")


def main() -> None:
    with running_browser() as browser:
        with running_lab(browser, viewport={"width": 1100, "height": 620}) as lab:
            k_slider(lab)
        narrow = {"viewport": {"width": 560, "height": 900}, "device_scale_factor": 2}
        with running_lab(browser, **narrow) as lab:
            verdict(lab)
        slide(browser)


if __name__ == "__main__":
    main()
