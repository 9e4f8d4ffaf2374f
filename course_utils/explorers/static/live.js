// An explorer whose pictures Python makes as the reader works. Without Python, it shows the
// last picture.

import { unpack } from "./unpack.js";
import { View } from "./view.js";
/** @import { LiveRecording, Picture, SavedState } from "./types.js" */

const REPLY_TIMEOUT = 2000; // milliseconds
const HOW_TO_RESUME = "choose Run > Run All Above Selected Cell, and then run this cell.";

/** @template Work What the reader has made: points, or a drawing. Subclasses paint and edit it. */
export class LiveView extends View {
  timer = 0;
  isLate = false;
  /** @type {Picture | undefined} */
  newestPicture;
  /** The panels that show the reader's work, and those that show Python's answer. */
  workViews = this.panelViews;
  answerViews = this.panelViews;
  drawRequest = 0;

  /**
   * @param {HTMLElement} host
   * @param {LiveRecording<Work>} recording
   */
  constructor(host, recording) {
    super(host, recording);
    this.work = recording.work;
    this.noteText = () => {
      if (this.link && !this.isLate) return recording.hint;
      if (this.link) return `Waiting for Python. If the kernel is not just busy, ${HOW_TO_RESUME}`;
      if (host.closest(".jp-Notebook"))
        return `This is the last picture. To carry on, ${HOW_TO_RESUME}`;
      return "This one needs Python. Open the notebook to use it.";
    };
  }

  /** @param {Picture} packed */
  async show(packed) {
    this.newestPicture = packed;
    const { layers, readout } = await unpack(packed);
    if (packed !== this.newestPicture) return; // a newer one came while this was unpacked
    this.panelViews.forEach((panelView, i) => {
      panelView.panel.layers = layers[i];
      panelView.panel.copy = null;
    });
    this.recording.readouts = [readout];
    clearTimeout(this.timer);
    this.timer = 0;
    this.isLate = false;
    this.draw(this.answerViews);
    this.host.dataset.picture = String(packed.number);
  }

  /** @param {SavedState<Work>} state */
  showSaved({ work, positions, picture }) {
    if (this.link) return;
    this.work = work;
    this.positions = positions;
    this.draw();
    this.show(picture);
  }

  /** @returns {View["changeHandlers"]} */
  get changeHandlers() {
    return {
      ...super.changeHandlers,
      work: (work) => {
        if (work === this.work) return; // the reader's own edit
        this.work = work;
        this.draw();
      },
      picture: (picture) => this.show(picture),
    };
  }

  // Without Python an edit would be lost, so the controls are disabled.
  draw(panelViews = this.panelViews) {
    const isDisconnected = !this.link;
    this.root.classList.toggle("asleep", isDisconnected);
    this.root.classList.toggle("advising", isDisconnected || this.isLate);
    for (const part of this.root.querySelectorAll(".slider, .tools, .handled")) {
      part.toggleAttribute("inert", isDisconnected);
    }
    super.draw(panelViews);
  }

  /** @param {Record<number, number>} moves */
  moveTo(moves) {
    if (this.link) super.moveTo(moves);
  }

  /** @param {Record<string, unknown>} changes */
  sendToPython(changes) {
    this.timer ||= setTimeout(() => {
      this.isLate = true;
      this.draw();
    }, REPLY_TIMEOUT);
    super.sendToPython(changes);
  }

  /**
   * An edit is `settled` once the pointer is released. Python saves only those.
   * @param {Work} work
   * @param {boolean} settled
   */
  edit(work, settled = true) {
    if (!this.link) return;
    this.work = { ...work, settled, edit: Math.random() };
    this.sendToPython({ work: this.work });
    // Painting waits for the end of this frame, so that Python can start first.
    cancelAnimationFrame(this.drawRequest);
    this.drawRequest = requestAnimationFrame(() => this.draw(this.workViews));
  }
}
