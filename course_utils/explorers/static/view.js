// An explorer on the page: its controls, readout and panels. It needs no kernel.

import {
  button,
  clamp,
  legendEntry,
  make,
  onKeys,
  paintLegends,
  playButton,
  Slider,
} from "./controls.js";
import { addHandle } from "./handles.js";
import { paintPanel } from "./paint.js";
import STYLE from "./explorer.css";
/** @import { Box, Pair, PaintState, Panel, Recording, WidgetModel } from "./types.js" */

const SHORT = 300; // pixels of height, below which the controls shrink, and move beside the picture
const NARROW = 480; // pixels of width, below which panels stand one above another

/**
 * Writing the same text again would make a screen reader repeat it.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// One panel's heading and canvas.
export class PanelView {
  /** @type {Box | undefined} The plotting area, once it has been painted. */
  box;
  /** @type {(() => Pair | null) | undefined} The point whose neighbors are shown. */
  spot;
  size = { width: 0, height: 0 };

  /**
   * @param {Panel} panel
   * @param {string} description
   */
  constructor(panel, description) {
    this.panel = panel;
    this.canvas = make("canvas", { role: "img", "aria-label": panel.title || description });
    const title = panel.title ? [make("b", {}, panel.title)] : [];
    const heading = make("div", { class: "legend" }, ...title, ...panel.legend.map(legendEntry));
    this.element = make(
      "div",
      { class: "panel" },
      heading,
      make("div", { class: "sheet" }, this.canvas),
    );
    this.element.style.setProperty("--grow", String(panel.width));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pair}
   */
  shareOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.box?.shareOf(clientX - left, clientY - top) ?? [0, 0];
  }

  /**
   * @param {string} instructions
   * @param {(key: string) => unknown} handle
   */
  listenForKeys(instructions, handle) {
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "application");
    this.canvas.setAttribute(
      "aria-label",
      `${this.canvas.getAttribute("aria-label")} ${instructions}`,
    );
    onKeys(this.canvas, handle);
  }

  /** @param {Omit<PaintState, "width" | "height" | "spot">} state */
  paint(state) {
    if (!this.size.width) return;
    this.box = paintPanel(this.canvas, this.panel, { ...state, ...this.size, spot: this.spot?.() });
    const area = [this.box.left, this.box.top, this.box.width, this.box.height].join();
    if (this.canvas.dataset.area !== area) this.canvas.dataset.area = area;
  }
}

/**
 * These listeners last as long as the page. A weak reference lets a removed explorer be freed.
 * @param {WeakRef<View>} weakView
 */
function fitWhenPageChanges(weakView) {
  const fit = () =>
    requestAnimationFrame(() => weakView.deref()?.host.isConnected && weakView.deref()?.fit());
  addEventListener("resize", fit);
  // A cell that is off the screen gets no transition, so JupyterLab's theme is also watched by name.
  new MutationObserver(fit).observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
}

export class View {
  /** @type {WidgetModel | null} The connection to Python, while there is one. */
  link = null;
  /** @type {[event: string, listener: () => void][]} */
  listeners = [];
  /** @type {(() => string) | undefined} Gives a text to show in place of the hint. */
  noteText;
  textStyle = { ink: "", fontSize: 0 };

  /**
   * @param {HTMLElement} host
   * @param {Recording} recording
   */
  constructor(host, recording) {
    this.host = host;
    this.recording = recording;
    this.sliders = recording.sliders.map(
      (spec, i) => new Slider(spec, (at) => this.moveTo({ [i]: at })),
    );
    this.positions = recording.sliders.map((spec) => spec.position);
    this.panelViews = recording.panels.map((panel) => new PanelView(panel, recording.description));
    this.readout = make("div", { class: "readout", role: "status" });
    this.note = make("div", { class: "note" });
    const [first, ...others] = this.sliders.map((slider) => slider.element);
    const enlarge = button("Full screen", make("span", { class: "corners" }), () =>
      document.fullscreenElement ? document.exitFullscreen() : host.requestFullscreen(),
    );
    // On a slide, it would stay in front of the next slides.
    enlarge.hidden = !document.fullscreenEnabled || !!host.closest(".knn-on-slide");
    const play = this.sliders.length && !recording.live ? [playButton(this.sliders[0])] : [];
    this.controls = make("div", { class: "controls" }, ...play, first ?? "", ...others, enlarge);
    this.desk = make(
      "div",
      { class: "desk" },
      this.controls,
      make("div", { class: "words" }, this.readout, this.note),
    );
    this.root = make(
      "div",
      { class: "explorer", role: "group", "aria-label": recording.description },
      this.desk,
      make("div", { class: "panels" }, ...this.panelViews.map((panelView) => panelView.element)),
    );
    for (const panelView of this.panelViews) {
      if (panelView.panel.handle) addHandle(this, panelView, panelView.panel.handle);
    }
    // JupyterLab turns its one-letter shortcuts off while a text field has the focus. It cannot see
    // the focus move inside a shadow tree, so we send it the event.
    this.root.addEventListener("focusin", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && this.root.contains(relatedTarget))
        host.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
    });
    host.attachShadow({ mode: "open" }).append(make("style", {}, STYLE), this.root);
  }

  get frame() {
    return this.sliders.reduce(
      (index, { spec: { count } }, i) => index * count + this.positions[i],
      0,
    );
  }

  /**
   * `moves` maps a slider's number to its new position.
   * @param {Record<number, number>} moves
   */
  moveTo(moves) {
    const wanted = this.sliders.map(({ spec: { count } }, i) =>
      clamp(moves[i] ?? this.positions[i], 0, count - 1),
    );
    if (wanted.join() === this.positions.join()) return;
    this.positions = wanted;
    this.draw();
    this.sendToPython({ positions: wanted });
  }

  /**
   * While the kernel is busy, the widget library keeps only the newest value, so no queue forms.
   * @param {Record<string, unknown>} changes
   */
  sendToPython(changes) {
    for (const [name, value] of Object.entries(changes)) this.link?.set(name, value);
    this.link?.save_changes();
  }

  /**
   * What to do when Python changes each of these values. Each also runs once on connecting.
   * @returns {Record<string, (value: any) => void>}
   */
  get changeHandlers() {
    return {
      positions: (positions) => {
        if (positions.join() === this.positions.join()) return;
        this.positions = [...positions];
        this.draw();
      },
    };
  }

  /** @param {WidgetModel} link */
  connect(link) {
    if (this.link) return;
    this.link = link;
    this.listeners = Object.entries(this.changeHandlers).map(([name, follow]) => [
      `change:${name}`,
      () => follow(link.get(name)),
    ]);
    for (const [event, listener] of this.listeners) {
      link.on(event, listener);
      listener();
    }
  }

  disconnect() {
    for (const [event, listener] of this.listeners) this.link?.off(event, listener);
    this.link = null;
    this.draw();
  }

  /** @param {PanelView[]} panelViews Those that have changed. */
  draw(panelViews = this.panelViews) {
    const { recording, frame } = this;
    this.sliders.forEach((slider, i) => slider.show(this.positions[i]));
    const k = this.sliders[0]?.valueAt(this.positions[0]);
    for (const panelView of panelViews) panelView.paint({ ...this.textStyle, frame, k });
    setText(this.readout, recording.readouts[recording.readout_of[frame] ?? 0]);
    setText(this.note, this.noteText?.() ?? recording.hint);
    this.host.dataset.frame = String(frame);
  }

  // The whole explorer should fit in what the reader can see at once.
  fitToPage() {
    const scroller = this.host.closest(".jp-WindowedPanel-outer");
    const isFull = document.fullscreenElement === this.host;
    // A frame that grows with its content, as in Colab, has no height of its own to go by.
    const inFrame = window !== window.top;
    const visible = scroller?.clientHeight || (inFrame ? 520 : innerHeight - 70);
    const isNarrow = this.host.clientWidth < NARROW;
    const room = Math.min(visible - 24, isNarrow ? 640 : 500);
    const height = isFull ? innerHeight : Math.max(150, room);
    this.root.style.fontSize = `${clamp(Math.min(height / 36, this.host.clientWidth / 30), 11, 24)}px`;
    this.root.classList.toggle("short", height < SHORT);
    this.root.classList.toggle("beside", height < SHORT && !isNarrow);
    this.root.classList.toggle("narrow", isNarrow && height >= SHORT);
    // Under its controls, a map would be too small to place a point on. So each gets a whole screen.
    const isStacked =
      isNarrow && height < SHORT && !isFull && !!this.root.querySelector(".tools, .query");
    this.root.classList.toggle("stacked", isStacked);
    const stackHeight = this.desk.offsetHeight + this.panelViews.length * (height + 20);
    this.root.style.height = `${isStacked ? stackHeight : height}px`;
  }

  fit() {
    // A slide sets the height and the size of the text itself, and no text may be smaller.
    const isOnSlide = !!this.host.closest(".knn-on-slide");
    this.root.classList.toggle("on-slide", isOnSlide);
    if (!isOnSlide) this.fitToPage();
    const style = getComputedStyle(this.root);
    const fontSize = (isOnSlide ? 1 : 0.9) * parseFloat(style.fontSize);
    this.textStyle = { ink: style.color, fontSize };
    const isLightInk = Number(style.color.match(/[\d.]+/g)?.[1]) > 128;
    this.root.style.colorScheme = isLightInk ? "dark" : "light";
    this.root.style.background = document.fullscreenElement === this.host ? "Canvas" : "";
    paintLegends(this.root, style.color);
    for (const panelView of this.panelViews) {
      panelView.size = {
        width: panelView.canvas.clientWidth,
        height: panelView.canvas.clientHeight,
      };
    }
    this.draw();
  }

  // Draws the explorer now, and again whenever its size or the theme changes.
  start() {
    const fit = () => this.host.isConnected && this.fit();
    // Only the browser holds the observer, so a replaced explorer can be freed.
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    for (const element of [this.host, ...this.panelViews.map((panelView) => panelView.canvas)])
      observer.observe(element);
    fitWhenPageChanges(new WeakRef(this));
    this.root.addEventListener("transitionend", fit); // the style sheet makes a change of color fire this
    this.fit();
  }

  // After Shift+Enter, JupyterLab shows the next cell, which leaves most of the picture hidden.
  comeIntoView() {
    const cell = this.host.closest(".jp-Cell");
    const wasJustRun = () =>
      [cell, cell?.nextElementSibling].some((c) => c?.matches(".jp-mod-active"));
    for (const wait of [0, 300]) {
      setTimeout(() => wasJustRun() && this.host.scrollIntoView({ block: "nearest" }), wait);
    }
  }
}
