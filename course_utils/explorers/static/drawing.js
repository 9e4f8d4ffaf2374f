// The pad that a digit is drawn on. Python turns the strokes into pixels, and finds the neighbors.

import { button, clamp, followPointer, make, pairOf } from "./controls.js";
import { ARROWS } from "./handles.js";
import { LiveView } from "./live.js";
import { contextOf, drawMarker, fillAndStroke } from "./paint.js";
/** @import { Drawing, LiveRecording, Pair } from "./types.js" */

const PEN_STEP = 0.02; // as a share of the pad; closer points add nothing to 8 × 8 pixels
const MOST_PEN_POINTS = 1000;

/** @extends {LiveView<Drawing>} */
export class DrawingView extends LiveView {
  /** @type {Pair | null} Where the keyboard has moved the pen. */
  cursor = null;
  isDown = false;

  /**
   * @param {HTMLElement} host
   * @param {LiveRecording<Drawing>} recording
   */
  constructor(host, recording) {
    super(host, recording);
    const [pad, ...others] = this.panelViews;
    [this.workViews, this.answerViews] = [[pad], others];
    this.lineUp = button("Line it up", "Line it up", () =>
      this.edit({ ...this.work, is_lined_up: !this.work.is_lined_up }),
    );
    const clear = button("Clear", "Clear", () => this.setStrokes([]));
    const undo = button("Undo", "Undo", () => this.setStrokes(this.work.strokes.slice(0, -1)));
    this.controls.after(make("div", { class: "controls tools" }, clear, undo, this.lineUp));
    pad.canvas.classList.add("handled");
    followPointer(pad.canvas, {
      grabs: () => true,
      press: (event) => this.begin(pad.shareOf(event)),
      move: (event) => this.extend(pad.shareOf(event), false),
      release: () => this.setStrokes(this.work.strokes),
    });
    pad.listenForKeys(
      "The arrow keys move the pen, Enter lowers or lifts it, and Delete clears.",
      (key) => {
        if (!(key in ARROWS || ["Enter", "Delete", "Backspace"].includes(key))) return false;
        const place = this.cursor ?? [0.5, 0.5];
        this.cursor = pairOf((i) => clamp(place[i] + 0.06 * (ARROWS[key]?.[i] ?? 0), 0, 1));
        if (key === "Enter") this.isDown = !this.isDown;
        if (key === "Enter" && this.isDown) this.begin(this.cursor, true);
        else if (key in ARROWS && this.isDown) this.extend(this.cursor, true);
        else if (key === "Delete" || key === "Backspace") this.setStrokes([]);
        this.draw();
      },
    );
  }

  /**
   * @param {Pair[][]} strokes
   * @param {boolean} settled
   */
  setStrokes(strokes, settled = true) {
    if (strokes.flat().length <= MOST_PEN_POINTS) this.edit({ ...this.work, strokes }, settled);
  }

  /** @param {Pair} share */
  onPad(share) {
    return pairOf((i) => Math.round(1000 * clamp(share[i], 0, 1)) / 1000);
  }

  /**
   * @param {Pair} share
   * @param {boolean} settled
   */
  begin(share, settled = false) {
    this.setStrokes([...this.work.strokes, [this.onPad(share)]], settled);
  }

  /**
   * @param {Pair} share
   * @param {boolean} settled
   */
  extend(share, settled) {
    const [stroke, [x, y]] = [this.work.strokes.at(-1) ?? [], this.onPad(share)];
    const last = stroke.at(-1);
    if (last && Math.hypot(x - last[0], y - last[1]) < PEN_STEP) return;
    this.setStrokes([...this.work.strokes.slice(0, -1), [...stroke, [x, y]]], settled);
  }

  // The strokes are painted here, so that they follow the pointer with no delay.
  draw(panelViews = this.panelViews) {
    super.draw(panelViews);
    const [pad] = this.workViews;
    const { canvas, box } = pad;
    if (!box || !panelViews.includes(pad)) return;
    this.lineUp.setAttribute("aria-pressed", String(this.work.is_lined_up));
    const context = contextOf(canvas);
    context.save();
    context.beginPath();
    for (const stroke of this.work.strokes) {
      context.moveTo(...box.at(...stroke[0]));
      for (const point of stroke) context.lineTo(...box.at(...point));
    }
    context.lineCap = "round";
    fillAndStroke(context, { stroke: "ink", width: box.width / 14 }, this.textStyle.ink);
    if (this.cursor)
      drawMarker(
        context,
        box.at(...this.cursor),
        { size: 24, stroke: "#e68200", width: 2 },
        this.textStyle.ink,
      );
    context.restore();
  }
}
