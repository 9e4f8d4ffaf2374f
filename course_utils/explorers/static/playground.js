// Editing the playground's points. The regions under them come from Python.

import { button, clamp, followPointer, keyName, legendEntry, make, pairOf } from "./controls.js";
import { ARROWS } from "./handles.js";
import { LiveView } from "./live.js";
import { contextOf, drawMarker } from "./paint.js";
/** @import { Pair, PlaygroundRecording, Points } from "./types.js" */
/** @import { PanelView } from "./view.js" */

const GRAB_RADIUS = 13; // pixels
const ERASER = -1;

/** @extends {LiveView<Points>} */
export class PlaygroundView extends LiveView {
  /** @type {Points[]} */
  history = [];
  /** The code of the class that a click adds, or ERASER. */
  tool = 0;
  /** @type {number | null} The row of the point that was picked with the keyboard. */
  chosen = null;
  /** @type {Pair | null} */
  cursor = null;

  /**
   * @param {HTMLElement} host
   * @param {PlaygroundRecording} recording
   */
  constructor(host, recording) {
    super(host, recording);
    this.recording = recording;
    const tools = recording.classes.map((entry, code) => ({
      name: `Add ${entry.label}`,
      content: legendEntry(entry),
      tool: code,
    }));
    const eraser = { name: "Remove points", content: "Remove", tool: ERASER };
    const choices = [...tools, eraser].map(({ name, content, tool }) => {
      const choice = button(name, content, () => {
        this.tool = tool;
        for (const other of choices) other.setAttribute("aria-pressed", String(other === choice));
      });
      choice.setAttribute("aria-pressed", String(tool === 0));
      return choice;
    });
    const shapes = make(
      "select",
      {
        "aria-label": "Start from a shape",
        change: () => {
          if (shapes.value) this.change(recording.shapes[shapes.value]);
          shapes.value = "";
        },
        // The browser moves through the list by arrows and letters, so the notebook must not see them.
        keydown: (event) => keyName(event).includes("+") || event.stopPropagation(),
      },
      make("option", { value: "" }, "Start from…"),
      ...Object.keys(recording.shapes).map((name) => make("option", {}, name)),
    );
    const undo = button("Undo", "Undo", () => this.undo());
    this.controls.after(make("div", { class: "controls tools" }, ...choices, undo, shapes));
    for (const panelView of this.panelViews) this.makeEditable(panelView);
  }

  get bounds() {
    return this.recording.bounds; // for each axis, its lowest and highest value
  }

  /** @param {Pair} point */
  toShare(point) {
    return pairOf((i) => (point[i] - this.bounds[i][0]) / (this.bounds[i][1] - this.bounds[i][0]));
  }

  /** @param {Pair} share */
  fromShare(share) {
    return pairOf((i) => {
      const [low, high] = this.bounds[i];
      const unit = 10 ** Math.floor(Math.log10((high - low) / 500));
      const value = low + clamp(share[i], 0.005, 0.995) * (high - low);
      return Number((Math.round(value / unit) * unit).toPrecision(14));
    });
  }

  /** @param {Points} work */
  change({ points, codes }) {
    this.history.push(this.work);
    this.edit({ points, codes });
  }

  undo() {
    this.chosen = null;
    const previous = this.history.pop();
    if (previous) this.edit(previous);
  }

  /** @param {Pair} share */
  add(share) {
    const { points, codes } = this.work;
    if (points.length >= this.recording.most_points || this.tool === ERASER) return;
    this.change({ points: [...points, this.fromShare(share)], codes: [...codes, this.tool] });
  }

  /** @param {number} row */
  remove(row) {
    /** @type {(item: unknown, i: number) => boolean} */
    const others = (_, i) => i !== row;
    this.chosen = null;
    this.change({ points: this.work.points.filter(others), codes: this.work.codes.filter(others) });
  }

  /** @param {number} row */
  relabel(row) {
    /** @type {(code: number, i: number) => number} */
    const next = (code, i) => (i === row ? (code + 1) % this.recording.classes.length : code);
    this.change({ ...this.work, codes: this.work.codes.map(next) });
  }

  /**
   * @param {number} row
   * @param {Pair} share
   */
  moved(row, share) {
    return {
      ...this.work,
      points: this.work.points.map((p, i) => (i === row ? this.fromShare(share) : p)),
    };
  }

  /**
   * @param {PanelView} panelView
   * @param {PointerEvent} event
   */
  rowAt(panelView, event) {
    const [x, y] = panelView.shareOf(event);
    const { box } = panelView;
    if (!box) return null;
    const gaps = this.work.points.map((point) => {
      const [across, up] = this.toShare(point);
      return Math.hypot((across - x) * box.width, (up - y) * box.height);
    });
    const nearest = Math.min(...gaps);
    return nearest <= (event.pointerType === "touch" ? 1.5 : 1) * GRAB_RADIUS
      ? gaps.indexOf(nearest)
      : null;
  }

  /** @param {PanelView} panelView */
  makeEditable(panelView) {
    panelView.canvas.classList.add("handled");
    /** @type {number | null} */
    let row = null;
    let start = { clientX: 0, clientY: 0 };
    let isDragging = false;
    followPointer(panelView.canvas, {
      grabs: (event) => this.rowAt(panelView, event) !== null,
      press: (event) => {
        [row, start, isDragging] = [this.rowAt(panelView, event), event, false];
        this.chosen = this.cursor = null;
      },
      move: (event) => {
        const hasMoved =
          Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 3;
        if (row === null || !(isDragging || hasMoved)) return;
        if (!isDragging) this.history.push(this.work);
        isDragging = true;
        this.edit(this.moved(row, panelView.shareOf(event)), false);
      },
      release: (event) => {
        const share = panelView.shareOf(event);
        if (isDragging) this.edit(this.work);
        else if (event.type === "pointercancel") return;
        else if (row !== null && this.tool === ERASER) this.remove(row);
        else if (row !== null) this.relabel(row);
        else if (share.every((part) => part >= 0 && part <= 1)) this.add(share);
      },
    });
    panelView.listenForKeys(
      "The arrow keys move a cursor, and Enter adds a point. N picks the next point: then the " +
        "arrows move it, Enter relabels it, Delete removes it and Escape lets go. Z undoes.",
      (key) => this.press(key),
    );
  }

  /** @param {string} key */
  press(key) {
    const { points } = this.work;
    const row = this.chosen !== null && this.chosen < points.length ? this.chosen : null;
    /** @type {Pair} */
    const place = row === null ? (this.cursor ?? [0.5, 0.5]) : this.toShare(points[row]);
    if (key in ARROWS) {
      const next = pairOf((i) => clamp(place[i] + 0.02 * ARROWS[key][i], 0, 1));
      if (row === null) this.cursor = next;
      else this.change(this.moved(row, next));
    } else if (key === "n") {
      this.chosen = points.length ? ((row ?? -1) + 1) % points.length : null;
      this.cursor = null;
    } else if (key === "Escape" && row !== null) this.chosen = null;
    else if (key === "Enter" && row !== null) this.relabel(row);
    else if (key === "Enter") this.add(place);
    else if (key === "Delete" || key === "Backspace") {
      if (row !== null) this.remove(row);
    } else if (key === "z" || key === "Ctrl+z") this.undo();
    else return false;
    this.draw();
  }

  // The points are painted here, so that they follow the pointer with no delay.
  draw(panelViews = this.panelViews) {
    super.draw(panelViews);
    for (const { canvas, box } of panelViews) {
      if (!box) continue;
      const [context, { ink }] = [contextOf(canvas), this.textStyle];
      const shares = this.work.points.map((point) => this.toShare(point));
      shares.forEach((share, row) => {
        drawMarker(
          context,
          box.at(...share),
          this.recording.classes[this.work.codes[row]],
          ink,
          box.scale,
        );
      });
      const ringed = (this.chosen === null ? null : shares[this.chosen]) ?? this.cursor;
      if (ringed)
        drawMarker(context, box.at(...ringed), { size: 24, stroke: "ink", width: 2 }, ink);
    }
  }
}
