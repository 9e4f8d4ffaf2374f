import re

import numpy as np
import pytest
from playwright.sync_api import expect

from course_utils import playground
from tests.browser.examples import (
    PLAYGROUND,
    RECORDED,
    SET_UP,
    agree_at_both_ends_and_between,
    in_python,
    python_side,
)
from tests.browser.explorer import Shown

X, y = python_side["X"], python_side["y"]


def explorer_in(lab, code):
    return Shown(lab.cell(code).locator(".knn-explorer"))


def test_every_explorer_fits_after_shift_enter_and_still_moves_tomorrow(lab):
    lab.open_cells("all", SET_UP, *RECORDED.values(), "pass")
    lab.run_cell(0)
    for index, (name, code) in enumerate(RECORDED.items(), 1):
        lab.shift_enter(index)
        shown = explorer_in(lab, code)
        shown.expect_whole_in_view()
        lab.page.wait_for_timeout(400)
        shown.expect_whole_in_view()
        agree_at_both_ends_and_between(shown, in_python(name))
    lab.reopen("all")
    for name in ("k", "kd_tree"):
        lab.cell(RECORDED[name]).scroll_into_view_if_needed()
        agree_at_both_ends_and_between(explorer_in(lab, RECORDED[name]), in_python(name))
    assert not lab.page.get_by_text("Error displaying widget").count()


@pytest.mark.parametrize("host", ["", "\n__vsc_ipynb_file__ = ''"], ids=["Lab", "as VS Code"])
def test_python_s_slider_keeps_in_step_even_past_a_busy_kernel(lab, host):
    name = f"step{len(host)}"
    wait = f"import os, time\nwhile not os.path.exists('{name}'): time.sleep(0.1)"
    lab.open_cells(name, SET_UP + host, "shown = explore_k(X, y)\nshown", wait)
    for index in range(3):
        lab.run_cell(index, wait=index < 2)
    shown = explorer_in(lab, "shown =")
    expect(lab.cell("time.sleep")).to_contain_text("[*]")
    shown.type(25)
    shown.slider().press("ArrowRight")
    expect(shown.readout).to_contain_text("K = 26.")
    (lab.folder / name).touch()
    lab.expect_in_kernel("shown.readout.startswith('K = 26.') and shown.slider.value == 26")
    lab.evaluate("setattr(shown.slider, 'value', 7)")
    expect(shown.readout).to_contain_text("K = 7.")


def test_a_rerun_cell_frees_its_earlier_explorer(lab):
    census = "len(__import__('ipywidgets').widgets.widget._instances)"
    lab.open_cells("rerun", SET_UP, RECORDED["kd_tree"])
    lab.run_all()
    once = lab.evaluate(census)
    lab.run_cell(1)
    assert lab.evaluate(census) == once
    expect(lab.page.locator(".knn-explorer")).to_have_count(1)


def test_the_playground_follows_every_edit_and_keeps_its_points(lab):
    lab.open_cells("play", SET_UP, PLAYGROUND, "pass")
    lab.run_cell(0)
    lab.shift_enter(1)
    shown = explorer_in(lab, "playground(")
    expect(shown.note).to_contain_text("Click to add")
    shown.expect_whole_in_view()
    twin = playground(X[:20], y[:20], model=python_side["LogisticRegression"]())

    def at(point):
        return shown.place(0, *twin.panels[0].shares(point)[0])

    def expect_points(points, labels):
        lab.expect_in_kernel(f"board.y.tolist() == {list(map(int, labels))}")
        lab.expect_in_kernel(f"np.allclose(board.X, {np.asarray(points).tolist()}, atol=0.15)")
        twin.set_points(eval(lab.evaluate("board.X.tolist()")), labels)
        expect(shown.readout).to_have_text(twin.readout)

    points, labels = X[:20].copy(), y[:20].copy()
    shown.drag(at(points[0]), at((5, 5)))
    points[0] = 5, 5
    expect_points(points, labels)
    lab.page.mouse.click(*at((5, 5)))
    labels[0] = 1 - labels[0]
    expect_points(points, labels)
    shown.host.get_by_role("button", name="Add 1").click()
    lab.page.mouse.click(*at((3, 6.5)))
    expect_points([*points, (3, 6.5)], [*labels, 1])
    shown.host.get_by_role("button", name="Undo").click()
    shown.canvas(0).press("n")
    shown.canvas(0).press("Delete")
    shown.type(5)
    shown.type(1, number=1)
    twin.slider.value, twin.sliders[1].value = 5, 1
    expect_points(points[1:], labels[1:])

    last = shown.picture()
    lab.reopen("play")
    shown = explorer_in(lab, "playground(")
    expect(shown.readout).to_have_text(twin.readout)
    expect(shown.note).to_contain_text("Run All Above")
    assert shown.picture() == last
    lab.run_all()
    expect_points(points[1:], labels[1:])
    shown = explorer_in(lab, "playground(")
    shown.host.get_by_role("combobox").select_option("rings")
    expect(shown.readout).to_contain_text(re.compile("60 points"))


def test_a_digit_is_read_as_it_is_drawn_by_mouse_and_by_keys(lab):
    lab.open_cells("draw", SET_UP, "pad = draw_digit()\npad", "pass")
    lab.run_cell(0)
    lab.shift_enter(1)
    shown = explorer_in(lab, "draw_digit(")
    expect(shown.note).to_contain_text("Press Clear")
    shown.expect_whole_in_view()
    shown.host.get_by_role("button", name="Clear").click()
    expect(shown.readout).to_have_text("The pad is empty.")
    lab.page.mouse.move(*shown.place(0, 0.1, 0.95))
    lab.page.mouse.down()
    for corner in [(0.35, 0.95), (0.2, 0.55)]:
        lab.page.mouse.move(*shown.place(0, *corner), steps=4)
    expect(shown.readout).to_contain_text("as “7”")  # with the button still held
    lab.page.mouse.up()
    lab.expect_in_kernel("pad.pixels.reshape(8, 8)[-1].any()")
    shown.host.get_by_role("button", name="Line it up").click()
    lab.expect_in_kernel("not pad.pixels.reshape(8, 8)[-3:].any()")
    for key in ["Delete", "Enter", *["ArrowDown"] * 4, "Enter"]:
        shown.canvas(0).press(key)
    shown.host.get_by_role("button", name="Line it up").click()
    expect(shown.readout).to_contain_text("as “1”")


def open_board(lab, name, code=PLAYGROUND):
    lab.open_cells(name, SET_UP, code, "pass")
    lab.run_cell(0)
    lab.shift_enter(1)
    return awake_board(lab)


def awake_board(lab):
    shown = explorer_in(lab, "playground(")
    expect(shown.note).to_contain_text("Click to add")
    return shown


def add_point(shown, across, total):
    """Click near the bottom edge, where the example has no point."""
    shown.page.mouse.click(*shown.place(0, across, 0.02))
    expect(shown.readout).to_contain_text(f"{total} points")


def test_jupyter_gets_every_key_that_an_explorer_has_no_use_for(lab):
    shown = open_board(lab, "keys")
    add_point(shown, 0.5, total=21)
    field, undo = shown.host.get_by_role("spinbutton").first, shown.host.get_by_text("Undo")
    shapes = shown.host.get_by_role("combobox")
    for part in (shown.canvas(0), shown.slider(), field, undo, shapes):
        part.focus()
        lab.press_save()

    # The explorer's own keys stay with it. To Jupyter, most of these mean another cell.
    for part, keys in [
        (shown.slider(), ["ArrowUp"]),
        (field, ["ArrowUp", "ControlOrMeta+a", "7", "Enter"]),
        (shown.canvas(0), ["ArrowDown", "Enter", "Enter", "z", "ControlOrMeta+z"]),
        (shapes, ["a"]),
    ]:
        part.focus()
        for key in keys:
            lab.page.keyboard.press(key)
        expect(part).to_be_focused()
    expect(shown.readout).to_contain_text("K = 7, p = 2, 21 points")
    add_point(shown, 0.7, total=22)
    undo.press("Enter")
    expect(shown.readout).to_contain_text("21 points")
    expect(lab.page.locator(".jp-CodeCell")).to_have_count(3)

    for key, run in [("Shift+Enter", 3), ("ControlOrMeta+Enter", 4)]:
        shown.slider().focus()
        field.focus()
        shown.canvas(0).press(key)
        expect(lab.cell("playground(").locator(".jp-InputPrompt")).to_have_text(f"[{run}]:")
        shown = awake_board(lab)
        expect(shown.readout).to_contain_text("21 points")
    shown.canvas(0).press("b")
    expect(lab.page.locator(".jp-CodeCell")).to_have_count(4)


def test_the_axes_follow_the_theme_even_from_off_the_screen(lab):
    lab.open_cells("theme", SET_UP, RECORDED["k"], *["pass\n" * 30] * 6)
    lab.run_all()
    shown = explorer_in(lab, RECORDED["k"])
    shown.host.scroll_into_view_if_needed()
    has_labels_in = """([canvas, isLight]) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, 25, canvas.height);
        const reds = data.filter((_, i) => i % 4 == 0 && data[i + 3] > 100);
        return reds.length > 20 && reds.every((red) => red > 128 == isLight);
    }"""
    for theme in ("Dark", "Light"):
        lab.page.locator(".jp-CodeCell").last.scroll_into_view_if_needed()
        expect(shown.host).not_to_be_in_viewport()
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-name", re.compile(theme))
        expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
        shown.host.scroll_into_view_if_needed()
        canvas = shown.canvas(0).element_handle()
        lab.page.wait_for_function(has_labels_in, arg=[canvas, theme == "Dark"])


def test_the_latest_points_outlast_a_reload(lab):
    shown = open_board(lab, "reload")
    add_point(shown, 0.3, total=21)
    lab.press_save()
    add_point(shown, 0.5, total=22)  # the kernel has this one, and the saved notebook does not
    lab.reload()
    shown = awake_board(lab)
    expect(shown.readout).to_contain_text("22 points")
    add_point(shown, 0.7, total=23)
    lab.expect_in_kernel("len(board.X) == 23")
    lab.press_save()
    lab.open("reload")
    shown = explorer_in(lab, "playground(")
    expect(shown.note).to_contain_text("This is the last picture")
    expect(shown.readout).to_contain_text("23 points")


def test_edits_that_come_faster_than_python_answers_are_all_kept(lab):
    slow = "import time\nboard.observe(lambda _: time.sleep(0.2), 'work')\nboard"
    shown = open_board(lab, "fast", f"board = playground(X[:20], y[:20])\n{slow}")
    places = [shown.place(0, across, 0.02) for across in (0.1, 0.3, 0.5, 0.7, 0.9)]
    for place in places[:4]:
        lab.page.mouse.click(*place)
    shown.drag(places[0], places[4], steps=10)
    lab.page.mouse.click(*places[1])
    lab.expect_in_kernel("board.y[20:].tolist() == [0, 1, 0, 0]")
    shares = "board.panels[0].shares(board.X[20:])[:, 0]"
    lab.expect_in_kernel(f"np.allclose({shares}, [0.9, 0.3, 0.5, 0.7], atol=0.02)")
    expect(shown.readout).to_have_text(eval(lab.evaluate("board.readout")))


def test_no_edit_is_taken_while_python_cannot_keep_it(lab):
    def expect_no_edit_after(ending):
        last = shown.picture()
        ending()
        expect(shown.note).to_contain_text("This is the last picture")
        lab.page.mouse.click(*shown.place(0, 0.9, 0.02))
        shown.drag(*shown.along_track(0.1, 0.9))
        assert shown.picture() == last
        assert shown.value() == 3

    shown = open_board(lab, "gone")
    note_while_offline = shown.note.evaluate(
        """async (note) => {
            const back = jupyterapp.shell.currentWidget.sessionContext.session.kernel.reconnect();
            const words = note.textContent;
            await back;
            return words;
        }"""
    )
    assert "This is the last picture" in note_while_offline
    add_point(awake_board(lab), 0.3, total=21)
    expect_no_edit_after(lab.restart_kernel)
    lab.run_all()
    shown = awake_board(lab)
    add_point(shown, 0.5, total=22)
    expect_no_edit_after(lab.stop_kernels)


def test_at_double_zoom_the_map_can_be_used_and_the_advice_read(lab):
    window = lab.page.viewport_size
    shown = open_board(lab, "zoom")
    expect(lab.page.locator("#filebrowser")).to_be_visible()
    try:
        lab.page.set_viewport_size({side: length // 2 for side, length in window.items()})
        expect(shown.host.locator(".explorer")).to_have_class(re.compile("stacked"))
        lab.page.wait_for_function(
            "canvas => canvas.height == canvas.clientHeight", arg=shown.canvas(0).element_handle()
        )
        assert min(shown.area(0)[2:]) > 130
        add_point(shown, 0.7, total=21)
        expect(shown.canvas(0)).to_be_in_viewport(ratio=0.97)
        lab.stop_kernels()
        expect(shown.note).to_contain_text("then run this cell.")
        shown.note.scroll_into_view_if_needed()
        expect(shown.note).to_be_in_viewport(ratio=0.97)
        assert shown.note.evaluate("note => note.scrollHeight <= note.clientHeight")
    finally:
        lab.page.set_viewport_size(window)
