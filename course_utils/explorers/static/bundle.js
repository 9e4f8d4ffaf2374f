// Generated from the modules in this folder by npm run build. Do not edit.
"use strict";
var explorers = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // course_utils/explorers/static/start.js
  var start_exports = {};
  __export(start_exports, {
    mountWaiting: () => mountWaiting,
    widget: () => widget
  });

  // course_utils/explorers/static/unpack.js
  var ARRAY_TYPES = {
    uint8: Uint8Array,
    uint16: Uint16Array,
    uint32: Uint32Array,
    float32: Float32Array,
    float64: Float64Array
  };
  async function unpack(value) {
    if (value === null || typeof value !== "object") return value;
    if (value.bytes !== void 0) {
      const text = atob(value.bytes);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      if (!value.zip) return new ARRAY_TYPES[value.type](bytes.buffer);
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
      return new ARRAY_TYPES[value.type](await new Response(stream).arrayBuffer());
    }
    const keys = Object.keys(value);
    const parts = await Promise.all(keys.map((key) => unpack(value[key])));
    return Array.isArray(value) ? parts : Object.fromEntries(keys.map((key, i) => [key, parts[i]]));
  }
  function frameSpan({ starts }, frame) {
    const index = starts.length === 2 ? 0 : frame;
    return [starts[index], starts[index + 1]];
  }
  function codeAt(layer, frame, cell) {
    let [run] = frameSpan(layer, frame);
    while ((cell -= layer.lengths[run]) >= 0) run++;
    return layer.codes[run];
  }

  // course_utils/explorers/static/paint.js
  var POINTS_PER_PIECE = 32;
  function contextOf(canvas, settings = {}) {
    return (
      /** @type {CanvasRenderingContext2D} */
      canvas.getContext("2d", settings)
    );
  }
  function tracePath(context, box, xy, [from, to]) {
    let startsLine = true;
    for (let i = from; i < to; i++) {
      if (Number.isNaN(xy[2 * i])) startsLine = true;
      else {
        context[startsLine ? "moveTo" : "lineTo"](...box.at(xy[2 * i], xy[2 * i + 1]));
        startsLine = false;
      }
    }
  }
  function fillAndStroke(context, { fill, stroke, width = 1.5, dashed, opacity = 1 }, ink) {
    const color = (name) => name === "ink" ? ink : name;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = color(fill);
      context.fill();
    }
    if (stroke) {
      context.setLineDash(dashed ? [6, 4] : []);
      const lineJoin = width > 1 ? "round" : "bevel";
      Object.assign(context, { strokeStyle: color(stroke), lineWidth: width, lineJoin });
      context.stroke();
    }
  }
  function traceMarker(context, [x, y], size, shape) {
    if (!shape) {
      context.moveTo(x + size / 2, y);
      return context.arc(x, y, size / 2, 0, 2 * Math.PI);
    }
    shape.forEach(([dx, dy], i) => context[i ? "lineTo" : "moveTo"](x + size * dx, y - size * dy));
    context.closePath();
  }
  function drawMarker(context, place, style, ink, scale = 1) {
    context.beginPath();
    traceMarker(context, place, style.size * scale, style.shape);
    fillAndStroke(context, style, ink);
  }
  var PAINTERS = {
    map(context, box, layer, { frame }) {
      const [across, up] = layer.size;
      layer.canvas ??= Object.assign(document.createElement("canvas"), { width: across, height: up });
      layer.image ??= new ImageData(across, up);
      const pixels = new Uint32Array(layer.image.data.buffer);
      const colors = new Uint32Array(layer.colors.buffer);
      const [from, to] = frameSpan(layer, frame);
      for (let run = from, cell = 0; run < to; run++) {
        pixels.fill(colors[layer.codes[run]], cell, cell += layer.lengths[run]);
      }
      contextOf(layer.canvas).putImageData(layer.image, 0, 0);
      context.imageSmoothingEnabled = false;
      context.drawImage(layer.canvas, box.left, box.top, box.width, box.height);
    },
    lines(context, box, layer, { frame, ink }) {
      const [from, to] = frameSpan(layer, frame);
      const isWhole = layer.fill || layer.dashed;
      const step = isWhole ? to - from : POINTS_PER_PIECE;
      context.lineCap = isWhole || layer.opacity ? "butt" : "round";
      for (let start = from; start < to; start += step) {
        context.beginPath();
        tracePath(context, box, layer.xy, [start, Math.min(start + step + 1, to)]);
        fillAndStroke(context, layer, ink);
      }
    },
    markers(context, box, layer, { frame, ink }) {
      const [from, to] = frameSpan(layer, frame);
      for (let i = from; i < to; i++) {
        drawMarker(context, box.at(layer.xy[2 * i], layer.xy[2 * i + 1]), layer, ink, box.scale);
      }
    },
    texts(context, box, layer, { frame, ink, fontSize }) {
      const fitting = Math.min(layer.size * box.scale, box.width * layer.size / 110);
      const size = Math.max(fitting, fontSize);
      Object.assign(context, { font: `${size}px sans-serif`, textAlign: "center", fillStyle: ink });
      layer.frames[layer.frames.length > 1 ? frame : 0].forEach((text, i) => {
        context.fillText(text, ...box.at(...layer.places[i]), box.width / 2 - 4);
      });
    },
    // Lines from a spot to every point as near as its K-th nearest. Python does the vote.
    spokes(context, box, layer, { spot, k, ink }) {
      if (!spot) return;
      const { xy, spans } = layer;
      const distances = Float64Array.from(
        layer.codes,
        (_, i) => Math.hypot((xy[2 * i] - spot[0]) * spans[0], (xy[2 * i + 1] - spot[1]) * spans[1])
      );
      const reach = distances.slice().sort()[k - 1] * (1 + layer.tolerance);
      const center = box.at(...spot);
      const radii = [reach / spans[0] * box.width, reach / spans[1] * box.height];
      context.ellipse(...center, ...radii, 0, 0, 2 * Math.PI);
      fillAndStroke(context, { fill: "ink", opacity: 0.07 }, ink);
      fillAndStroke(context, { stroke: "ink", width: 1, opacity: 0.6 }, ink);
      layer.drawn = distances.filter((distance) => distance <= reach).length;
      distances.forEach((distance, i) => {
        if (distance > reach) return;
        context.beginPath();
        context.moveTo(...center);
        context.lineTo(...box.at(xy[2 * i], xy[2 * i + 1]));
        fillAndStroke(context, { stroke: layer.colors[layer.codes[i]], width: k > 30 ? 1 : 2 }, ink);
      });
    },
    spot(context, box, layer, { spot, ink }) {
      if (spot) drawMarker(context, box.at(...spot), layer, ink, Math.max(box.scale, 0.8));
    }
  };
  function shortened(context, text, room) {
    let kept = text.length;
    while (kept > 1 && context.measureText(text.slice(0, kept)).width > room) kept--;
    return kept < text.length ? `${text.slice(0, kept - 1)}\u2026` : text;
  }
  function fitted(context, name, middle, room) {
    const text = shortened(context, name, room);
    const half = context.measureText(text).width / 2;
    return [text, Math.max(half, Math.min(room - half, middle))];
  }
  function plotBox(context, panel, width, height, fontSize) {
    const widest = Math.max(0, ...panel.y.ticks.map(([, text]) => context.measureText(text).width));
    const line = 1.25 * fontSize;
    const margin = widest + 8 + (panel.y.name ? line : 0);
    const below = (panel.x.ticks.length ? line + 3 : 2) + (panel.x.name ? line : 0);
    const top = Math.max(6, fontSize / 2);
    let [across, up] = [Math.max(9, width - margin - 8), Math.max(9, height - below - top)];
    if (panel.aspect)
      [across, up] = [Math.min(across, up * panel.aspect), Math.min(up, across / panel.aspect)];
    const left = margin + (width - margin - 8 - across) / 2;
    return {
      left,
      top,
      margin,
      width: across,
      height: up,
      scale: Math.max(0.55, Math.min(1.8, Math.sqrt(across * up) / 340)),
      at: (x, y) => [left + x * across, top + (1 - y) * up],
      shareOf: (x, y) => [(x - left) / across, 1 - (y - top) / up]
    };
  }
  function paintAxes(context, box, panel, { width, height, fontSize, ink }) {
    const bottom = box.top + box.height;
    Object.assign(context, { fillStyle: ink, textAlign: "center" });
    context.beginPath();
    context.rect(box.left, box.top, box.width, box.height);
    let lastLabel = -Infinity;
    for (const [share, text] of panel.x.ticks) {
      const [tick, half] = [box.at(share, 0)[0], context.measureText(text).width / 2];
      context.rect(tick, bottom, 0, 3);
      const x = Math.min(tick, width - half);
      if (x - half < lastLabel) continue;
      context.fillText(text, x, bottom + 4 + fontSize / 2);
      lastLabel = x + half + fontSize / 3;
    }
    const [xName, xMiddle] = fitted(context, panel.x.name, box.left + box.width / 2, width);
    context.fillText(xName, xMiddle, bottom + 3 + 1.8 * fontSize);
    context.textAlign = "right";
    lastLabel = Infinity;
    for (const [share, text] of panel.y.ticks) {
      const y = box.at(0, share)[1];
      context.rect(box.left - 3, y, 3, 0);
      if (Math.abs(y - lastLabel) < fontSize) continue;
      context.fillText(text, box.left - 5, y);
      lastLabel = y;
    }
    context.save();
    fillAndStroke(context, { stroke: "ink", width: 1, opacity: 0.6 }, ink);
    Object.assign(context, { globalAlpha: 1, textAlign: "center" });
    const [yName, yMiddle] = fitted(context, panel.y.name, box.top + box.height / 2, height);
    context.translate(box.left - box.margin + 0.75 * fontSize, yMiddle);
    context.rotate(-Math.PI / 2);
    context.fillText(yName, 0, 0);
    context.restore();
  }
  function paintLayers(context, box, panel, state, key) {
    const isFixed = (layer) => layer.kind === "markers" && layer.starts.length === 2;
    const paintOn = (target, layer) => {
      target.save();
      target.beginPath();
      target.rect(box.left, box.top, box.width, box.height);
      target.clip();
      target.beginPath();
      const paint = (
        /** @type {Painter<Layer["kind"]>} */
        PAINTERS[layer.kind]
      );
      paint(target, box, layer, state);
      target.restore();
    };
    const fixed = panel.layers.filter(isFixed);
    if (fixed.length && panel.copy?.key !== key) {
      const { width, height } = context.canvas;
      panel.copy = Object.assign(document.createElement("canvas"), { width, height, key });
      const target = contextOf(panel.copy);
      target.setTransform(context.getTransform());
      for (const layer of fixed) paintOn(target, layer);
    }
    for (const layer of panel.layers) {
      if (!isFixed(layer)) paintOn(context, layer);
      else if (layer === fixed[0] && panel.copy) {
        context.save();
        context.resetTransform();
        context.drawImage(panel.copy, 0, 0);
        context.restore();
      }
    }
  }
  function paintPanel(canvas, panel, state) {
    const { width, height, fontSize, ink } = state;
    const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1])
      [canvas.width, canvas.height] = pixels;
    const context = contextOf(canvas, { willReadFrequently: true });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    Object.assign(context, { font: `${fontSize}px sans-serif`, textBaseline: "middle" });
    const box = plotBox(context, panel, width, height, fontSize);
    paintLayers(context, box, panel, state, [pixels, fontSize, ink].join());
    paintAxes(context, box, panel, state);
    return box;
  }

  // course_utils/explorers/static/controls.js
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else element.setAttribute(name, String(value));
    }
    element.append(...children);
    return element;
  }
  var clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  var pairOf = (valueOn) => [valueOn(0), valueOn(1)];
  function button(name, content, click) {
    return make("button", { type: "button", "aria-label": name, title: name, click }, content);
  }
  var SIDEWAYS = 6;
  function followPointer(element, { press, move, release, grabs }) {
    let held = false;
    let landed = null;
    const begin = (event) => {
      [held, landed] = [true, null];
      element.focus({ preventScroll: true });
      (press ?? move)(event);
    };
    element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      element.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse" || grabs?.(event)) begin(event);
      else landed = event;
    });
    element.addEventListener("touchstart", (event) => held && event.preventDefault(), {
      passive: false
    });
    element.addEventListener("pointermove", (event) => {
      if (landed) {
        const [across, down] = [event.clientX - landed.clientX, event.clientY - landed.clientY];
        if (Math.abs(across) > Math.max(SIDEWAYS, Math.abs(down))) begin(landed);
      }
      if (held) move(event);
    });
    for (
      const end of
      /** @type {const} */
      ["pointerup", "pointercancel"]
    ) {
      element.addEventListener(end, (event) => {
        if (landed && end === "pointerup") begin(landed);
        if (held) release?.(event);
        [held, landed] = [false, null];
      });
    }
  }
  function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
    const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
    return [...held.filter(Boolean), key.length > 1 ? key : key.toLowerCase()].join("+");
  }
  function onKeys(element, handle) {
    element.addEventListener("keydown", (event) => {
      if (handle(keyName(event)) === false) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
  var Slider = class {
    /**
     * @param {SliderSpec} spec
     * @param {(position: number) => void} moveTo
     */
    constructor(spec, moveTo) {
      this.spec = spec;
      this.moveTo = moveTo;
      this.position = -1;
      this.track = make(
        "div",
        {
          class: "track",
          role: "slider",
          tabindex: 0,
          "aria-label": spec.name,
          "aria-valuemin": spec.min,
          "aria-valuemax": this.valueAt(spec.count - 1)
        },
        make("div", { class: "thumb" })
      );
      this.field = make("input", {
        type: "number",
        min: spec.min,
        max: this.valueAt(spec.count - 1),
        step: spec.step,
        "aria-label": `${spec.name}, typed`
      });
      const takeTyped = () => {
        if (this.field.value !== "") moveTo(this.positionOf(Number(this.field.value)));
        this.field.value = String(this.valueAt(this.position));
      };
      this.field.addEventListener("change", takeTyped);
      onKeys(this.field, (key) => key === "Enter" && takeTyped());
      followPointer(this.track, {
        move: ({ clientX }) => {
          const { left, width } = this.track.getBoundingClientRect();
          moveTo(this.positionAtShare(clamp((clientX - left) / width, 0, 1)));
        }
      });
      onKeys(this.track, (key) => {
        const steps = {
          ArrowRight: 1,
          ArrowUp: 1,
          ArrowLeft: -1,
          ArrowDown: -1,
          PageUp: 10,
          PageDown: -10,
          End: spec.count,
          Home: -spec.count
        }[key];
        return steps !== void 0 && moveTo(this.position + steps);
      });
      const kind = spec.minor ? "slider minor" : "slider";
      this.element = make(
        "div",
        { class: kind },
        make("span", {}, spec.name),
        this.track,
        this.field
      );
    }
    /** @param {number} position */
    valueAt(position) {
      const value = this.spec.min + position * this.spec.step;
      return Math.abs(value) < 1e-9 * this.spec.step ? 0 : Number(value.toPrecision(12));
    }
    /** @param {number} value */
    positionOf(value) {
      return Math.round((value - this.spec.min) / this.spec.step);
    }
    /** @param {number} position */
    shareAt(position) {
      const stretch = (at) => this.spec.log ? Math.log(this.valueAt(at) / this.spec.min) : at;
      return this.spec.count > 1 ? stretch(position) / stretch(this.spec.count - 1) : 0;
    }
    /** @param {number} share */
    positionAtShare(share) {
      if (!this.spec.log) return Math.round(share * (this.spec.count - 1));
      return this.positionOf(
        this.spec.min * (this.valueAt(this.spec.count - 1) / this.spec.min) ** share
      );
    }
    /** @param {number} position */
    show(position) {
      if (position === this.position) return;
      this.position = position;
      this.field.value = String(this.valueAt(position));
      this.track.setAttribute("aria-valuenow", this.field.value);
      this.track.style.setProperty("--share", String(this.shareAt(position)));
    }
  };
  function playButton(slider) {
    let timer = 0;
    const stop = () => {
      clearInterval(timer);
      timer = 0;
      element.textContent = "\u25B6\uFE0E";
      element.setAttribute("aria-pressed", "false");
    };
    const element = button("Play", "", () => {
      if (timer) return stop();
      if (slider.position === slider.spec.count - 1) slider.moveTo(0);
      const duration = Math.min(12e3, 1e3 * slider.spec.count);
      const start = performance.now() - slider.shareAt(slider.position) * duration;
      let last = slider.position;
      element.textContent = "\u275A\u275A";
      element.setAttribute("aria-pressed", "true");
      timer = setInterval(() => {
        if (slider.position !== last) return stop();
        slider.moveTo(slider.positionAtShare(Math.min(1, (performance.now() - start) / duration)));
        last = slider.position;
        if (last === slider.spec.count - 1) stop();
      }, 16);
    });
    stop();
    return element;
  }
  var keyPainters = /* @__PURE__ */ new WeakMap();
  function paintLegends(root, ink) {
    for (const key of root.querySelectorAll(".key")) keyPainters.get(key)?.(ink);
  }
  function legendEntry(entry) {
    const key = make("canvas", { class: "key", width: 48, height: 32, "aria-hidden": true });
    keyPainters.set(key, (ink) => {
      const context = contextOf(key);
      context.setTransform(2, 0, 0, 2, 0, 0);
      context.clearRect(0, 0, 24, 16);
      if (entry.size) return drawMarker(context, [14, 8], { ...entry, size: 11 }, ink);
      context.beginPath();
      if (entry.fill) context.rect(6, 2, 16, 12);
      else [1, 23].forEach((x) => context.lineTo(x, 8));
      fillAndStroke(context, entry, ink);
    });
    return make("span", { class: "entry", title: entry.label }, key, make("span", {}, entry.label));
  }

  // course_utils/explorers/static/handles.js
  var FINGER_RADIUS = 24;
  var ARROWS = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowDown: [0, -1],
    ArrowUp: [0, 1]
  };
  var HANDLES = {
    // Dragging along a curve picks the slider's position whose place is nearest.
    curve(view, panelView, { places, across_only }) {
      followPointer(panelView.canvas, {
        move(event) {
          const [x, y] = panelView.shareOf(event);
          const gap = (i) => Math.hypot(places[2 * i] - x, across_only ? 0 : places[2 * i + 1] - y);
          let best = view.positions[0];
          for (let i = 0; i < places.length / 2; i++) if (gap(i) < gap(best)) best = i;
          view.moveTo({ 0: best });
        }
      });
    },
    // The query moves on a grid. The second slider is its column, and the third is its row.
    query(view, panelView, { origin, step }) {
      const spot = () => [
        origin[0] + step[0] * view.positions[1],
        origin[1] + step[1] * view.positions[2]
      ];
      panelView.spot = spot;
      followPointer(panelView.canvas, {
        grabs({ offsetX, offsetY }) {
          const [x, y] = panelView.box?.at(...spot()) ?? [Infinity, Infinity];
          return Math.hypot(offsetX - x, offsetY - y) < FINGER_RADIUS;
        },
        move(event) {
          const [x, y] = panelView.shareOf(event).map((at, i) => Math.round((at - origin[i]) / step[i]));
          view.moveTo({ 1: x, 2: y });
        }
      });
      panelView.listenForKeys("The arrow keys move the query.", (key) => {
        const [, x, y] = view.positions;
        return key in ARROWS && view.moveTo({ 1: x + ARROWS[key][0], 2: y + ARROWS[key][1] });
      });
    },
    // Pointing at a cell of the map shows its neighbors, and the prediction that the map holds.
    probe(view, panelView, { labels }) {
      const map = (
        /** @type {MapLayer} */
        panelView.panel.layers[0]
      );
      const [across, up] = map.size;
      let cell = null;
      const pointAt = (column, row) => {
        cell = [clamp(column, 0, across - 1), clamp(row, 0, up - 1)];
        view.draw();
      };
      const point = (event) => {
        const [x, y] = panelView.shareOf(event);
        pointAt(Math.floor(x * across), Math.floor(y * up));
      };
      panelView.spot = () => cell && [(cell[0] + 0.5) / across, (cell[1] + 0.5) / up];
      view.noteText = () => {
        if (!cell) return "Point at the map to see a spot's neighbors.";
        const code = codeAt(map, view.frame, (up - 1 - cell[1]) * across + cell[0]);
        const voters = panelView.panel.layers.find((layer) => layer.kind === "spokes")?.drawn ?? 0;
        return `At the \u2715, ${voters} ${voters > 1 ? "neighbors predict" : "neighbor predicts"} ${labels[code]}.`;
      };
      followPointer(panelView.canvas, { move: point });
      panelView.canvas.addEventListener("pointermove", (event) => event.buttons || point(event));
      panelView.canvas.addEventListener("pointerleave", ({ pointerType }) => {
        if (pointerType === "mouse") cell = null;
        view.draw();
      });
      panelView.listenForKeys("The arrow keys pick a spot, to show its neighbors.", (key) => {
        const [column, row] = cell ?? [across >> 1, up >> 1];
        return key in ARROWS && pointAt(column + 5 * ARROWS[key][0], row + 5 * ARROWS[key][1]);
      });
    }
  };
  function addHandle(view, panelView, handle) {
    panelView.canvas.classList.add(handle.kind, "handled");
    const setUp = (
      /** @type {SetUp<Handle["kind"]>} */
      HANDLES[handle.kind]
    );
    setUp(view, panelView, handle);
  }

  // course_utils/explorers/static/explorer.css
  var explorer_default = ':host { display: block; width: 100%; scroll-margin: 10px; }\n* { box-sizing: border-box; }\n\n.explorer {\n  display: flex;\n  flex-direction: column;\n  gap: 0.2em;\n  overflow: hidden;\n  font-family: system-ui, sans-serif;\n  line-height: 1.3;\n  font-variant-numeric: tabular-nums;\n  contain: strict;\n  transition: color 1ms;\n}\n:host(:fullscreen) .explorer { padding: 0.6em; }\n\n.controls { display: flex; flex-wrap: wrap; align-items: center; gap: 0.2em 0.6em; padding: 2px; }\n.asleep .slider, .asleep .tools { opacity: 0.45; }\nbutton, select, input {\n  font: inherit;\n  color: inherit;\n  background: none;\n  border: 1px solid #8888;\n  border-radius: 5px;\n  height: 2em;\n}\noption { color: CanvasText; background: Canvas; }\nbutton { min-width: 2.2em; padding: 0 0.5em; cursor: pointer; }\nbutton[aria-pressed="true"] { border-color: #2b8fd6; background: #2b8fd633; }\n.corners {\n  display: inline-block;\n  width: 1em;\n  height: 1em;\n  vertical-align: -0.15em;\n  border: 2px solid;\n  mask: linear-gradient(#000 35%, #0000 0 65%, #000 0), linear-gradient(90deg, #000 35%, #0000 0 65%, #000 0);\n  mask-composite: intersect;\n}\ninput { width: 4.6em; padding-left: 0.3em; }\n:focus-visible { outline: 2px solid #2b8fd6; outline-offset: -1px; }\n\n.slider { display: flex; flex: 1 1 9em; min-width: 0; align-items: center; gap: 0.3em; white-space: nowrap; }\n.slider.minor { flex: none; }\n.minor .track { display: none; }\n.track {\n  flex: 1;\n  position: relative;\n  height: 2em;\n  margin: 0 0.7em;\n  background: linear-gradient(90deg, #2b8fd6 calc(var(--share) * 100%), #8888 0) center / 100% 4px no-repeat;\n  cursor: pointer;\n  touch-action: pan-y pinch-zoom;\n}\n.thumb {\n  position: absolute;\n  top: 50%;\n  left: calc(var(--share) * 100%);\n  width: 1.25em;\n  height: 1.25em;\n  transform: translate(-50%, -50%);\n  border-radius: 50%;\n  background: #2b8fd6;\n}\n\n/* Fixed heights, so that a longer text never moves the picture. */\n.words { display: flex; gap: 1em; height: 2.7em; padding: 0 2px; }\n.readout { flex: 3; overflow-y: auto; white-space: pre-line; }\n.note { flex: 2; overflow-y: auto; text-wrap: balance; text-align: right; opacity: 0.8; font-size: 0.93em; }\n.note:empty { display: none; }\n\n.panels { flex: 1; display: flex; gap: 0.3em; min-height: 0; min-width: 0; }\n.panel { flex: var(--grow) 1 0; display: flex; flex-direction: column; min-width: 0; min-height: 0; }\n.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 0.5em; font-size: 0.9em; }\n.legend { min-height: 1.4em; max-height: 4.2em; overflow-y: auto; flex: none; }\n.entry { display: inline-flex; align-items: center; gap: 0.25em; max-width: 100%; }\n.entry span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }\nbutton .entry { max-width: 11em; vertical-align: middle; }\n.key { width: 1.8em; height: 1.2em; flex: none; }\n.sheet { flex: 1; position: relative; min-height: 0; }\n.sheet canvas { position: absolute; width: 100%; height: 100%; }\n.sheet canvas:focus-visible { outline: 1px dotted #888; }\n.handled { cursor: crosshair; touch-action: pan-y pinch-zoom; }\n.handled.curve { cursor: ew-resize; }\n\n.narrow .words { flex-direction: column; gap: 0; height: 6.6em; }\n.narrow .readout { flex: 1; }\n.narrow .note { flex: none; text-align: left; }\n.narrow .panels { flex-wrap: wrap; }\n.narrow .panel { flex-basis: 40%; }\n.narrow .panel:first-child, .narrow .panel:nth-child(2):last-child { flex-basis: 100%; }\n.narrow .panel:only-child { height: 100%; }\n\n.short .track { margin: 0 0.4em; }\n.short input { width: 3.8em; }\n.short button, .short select, .short input, .short .track { height: 1.6em; }\n.short .legend { max-height: 1.4em; flex-wrap: nowrap; justify-content: safe center; overflow: hidden; }\n.short .entry { min-width: 0; }\n.short .note { display: none; }\n.short .words { height: auto; min-height: 2.6em; }\n\n.stacked .panels { flex-direction: column; }\n.stacked .legend:empty { display: none; }\n.stacked .words { height: 3.9em; }\n\n.beside { flex-direction: row; }\n.beside .desk { flex: 0 0 30%; min-width: 0; overflow-y: auto; }\n.beside .slider:not(.minor) { order: -1; flex-basis: 100%; }\n.beside .words { display: block; }\n.beside .note { display: block; text-align: left; }\n\n.on-slide { height: 100%; line-height: 1.15; }\n.on-slide :is(button, input, .track) { height: 1.4em; }\n.on-slide input { width: 3.8em; }\n.on-slide .slider:not(.minor) { flex-basis: auto; }\n.on-slide .track { min-width: 3em; }\n.on-slide .thumb { width: 1em; height: 1em; }\n.on-slide .words { height: 3.5em; }\n.on-slide .note { display: none; }\n.on-slide .legend { max-height: none; overflow: visible; font-size: 1em; }\n.on-slide .key { width: 1.2em; height: 0.8em; }\n\n/* Advice on getting Python back lies over the controls, and is as tall as its words need. */\n.desk { position: relative; }\n.explorer.advising .note {\n  display: block;\n  position: absolute;\n  inset: 0 2.8em auto 0;\n  padding: 0.4em 0.6em;\n  border: 1px solid #e68200;\n  border-radius: 5px;\n  background: Canvas;\n  opacity: 1;\n  text-align: left;\n  text-wrap: wrap;\n  pointer-events: none;\n}\n';

  // course_utils/explorers/static/view.js
  var SHORT = 300;
  var NARROW = 480;
  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }
  var PanelView = class {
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
        make("div", { class: "sheet" }, this.canvas)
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
        `${this.canvas.getAttribute("aria-label")} ${instructions}`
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
  };
  function fitWhenPageChanges(weakView) {
    const fit = () => requestAnimationFrame(() => weakView.deref()?.host.isConnected && weakView.deref()?.fit());
    addEventListener("resize", fit);
    new MutationObserver(fit).observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  }
  var View = class {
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
        (spec, i) => new Slider(spec, (at) => this.moveTo({ [i]: at }))
      );
      this.positions = recording.sliders.map((spec) => spec.position);
      this.panelViews = recording.panels.map((panel) => new PanelView(panel, recording.description));
      this.readout = make("div", { class: "readout", role: "status" });
      this.note = make("div", { class: "note" });
      const [first, ...others] = this.sliders.map((slider) => slider.element);
      const enlarge = button(
        "Full screen",
        make("span", { class: "corners" }),
        () => document.fullscreenElement ? document.exitFullscreen() : host.requestFullscreen()
      );
      enlarge.hidden = !document.fullscreenEnabled || !!host.closest(".knn-on-slide");
      const play = this.sliders.length && !recording.live ? [playButton(this.sliders[0])] : [];
      this.controls = make("div", { class: "controls" }, ...play, first ?? "", ...others, enlarge);
      this.desk = make(
        "div",
        { class: "desk" },
        this.controls,
        make("div", { class: "words" }, this.readout, this.note)
      );
      this.root = make(
        "div",
        { class: "explorer", role: "group", "aria-label": recording.description },
        this.desk,
        make("div", { class: "panels" }, ...this.panelViews.map((panelView) => panelView.element))
      );
      for (const panelView of this.panelViews) {
        if (panelView.panel.handle) addHandle(this, panelView, panelView.panel.handle);
      }
      this.root.addEventListener("focusin", ({ relatedTarget }) => {
        if (relatedTarget instanceof Node && this.root.contains(relatedTarget))
          host.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
      });
      host.attachShadow({ mode: "open" }).append(make("style", {}, explorer_default), this.root);
    }
    get frame() {
      return this.sliders.reduce(
        (index, { spec: { count } }, i) => index * count + this.positions[i],
        0
      );
    }
    /**
     * `moves` maps a slider's number to its new position.
     * @param {Record<number, number>} moves
     */
    moveTo(moves) {
      const wanted = this.sliders.map(
        ({ spec: { count } }, i) => clamp(moves[i] ?? this.positions[i], 0, count - 1)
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
        }
      };
    }
    /** @param {WidgetModel} link */
    connect(link) {
      if (this.link) return;
      this.link = link;
      this.listeners = Object.entries(this.changeHandlers).map(([name, follow]) => [
        `change:${name}`,
        () => follow(link.get(name))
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
      const inFrame = window !== window.top;
      const visible = scroller?.clientHeight || (inFrame ? 520 : innerHeight - 70);
      const isNarrow = this.host.clientWidth < NARROW;
      const room = Math.min(visible - 24, isNarrow ? 640 : 500);
      const height = isFull ? innerHeight : Math.max(150, room);
      this.root.style.fontSize = `${clamp(Math.min(height / 36, this.host.clientWidth / 30), 11, 24)}px`;
      this.root.classList.toggle("short", height < SHORT);
      this.root.classList.toggle("beside", height < SHORT && !isNarrow);
      this.root.classList.toggle("narrow", isNarrow && height >= SHORT);
      const isStacked = isNarrow && height < SHORT && !isFull && !!this.root.querySelector(".tools, .query");
      this.root.classList.toggle("stacked", isStacked);
      const stackHeight = this.desk.offsetHeight + this.panelViews.length * (height + 20);
      this.root.style.height = `${isStacked ? stackHeight : height}px`;
    }
    fit() {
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
          height: panelView.canvas.clientHeight
        };
      }
      this.draw();
    }
    // Draws the explorer now, and again whenever its size or the theme changes.
    start() {
      const fit = () => this.host.isConnected && this.fit();
      const observer = new ResizeObserver(() => requestAnimationFrame(fit));
      for (const element of [this.host, ...this.panelViews.map((panelView) => panelView.canvas)])
        observer.observe(element);
      fitWhenPageChanges(new WeakRef(this));
      this.root.addEventListener("transitionend", fit);
      this.fit();
    }
    // After Shift+Enter, JupyterLab shows the next cell, which leaves most of the picture hidden.
    comeIntoView() {
      const cell = this.host.closest(".jp-Cell");
      const wasJustRun = () => [cell, cell?.nextElementSibling].some((c) => c?.matches(".jp-mod-active"));
      for (const wait of [0, 300]) {
        setTimeout(() => wasJustRun() && this.host.scrollIntoView({ block: "nearest" }), wait);
      }
    }
  };

  // course_utils/explorers/static/live.js
  var REPLY_TIMEOUT = 2e3;
  var HOW_TO_RESUME = "choose Run > Run All Above Selected Cell, and then run this cell.";
  var LiveView = class extends View {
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
      if (packed !== this.newestPicture) return;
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
          if (work === this.work) return;
          this.work = work;
          this.draw();
        },
        picture: (picture) => this.show(picture)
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
      cancelAnimationFrame(this.drawRequest);
      this.drawRequest = requestAnimationFrame(() => this.draw(this.workViews));
    }
  };

  // course_utils/explorers/static/drawing.js
  var PEN_STEP = 0.02;
  var MOST_PEN_POINTS = 1e3;
  var DrawingView = class extends LiveView {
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
      this.lineUp = button(
        "Line it up",
        "Line it up",
        () => this.edit({ ...this.work, is_lined_up: !this.work.is_lined_up })
      );
      const clear = button("Clear", "Clear", () => this.setStrokes([]));
      const undo = button("Undo", "Undo", () => this.setStrokes(this.work.strokes.slice(0, -1)));
      this.controls.after(make("div", { class: "controls tools" }, clear, undo, this.lineUp));
      pad.canvas.classList.add("handled");
      followPointer(pad.canvas, {
        grabs: () => true,
        press: (event) => this.begin(pad.shareOf(event)),
        move: (event) => this.extend(pad.shareOf(event), false),
        release: () => this.setStrokes(this.work.strokes)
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
        }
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
      return pairOf((i) => Math.round(1e3 * clamp(share[i], 0, 1)) / 1e3);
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
          this.textStyle.ink
        );
      context.restore();
    }
  };

  // course_utils/explorers/static/notebook.js
  function watchKernel(model, report) {
    const kernel = model.widget_manager?.kernel;
    const onConnection = (_, status) => report(status === "connected");
    const end = () => {
      kernel?.connectionStatusChanged?.disconnect(onConnection);
      kernel?.disposed?.disconnect(end);
      report(false);
    };
    kernel?.connectionStatusChanged?.connect(onConnection);
    kernel?.disposed?.connect(end);
    model.on("comm_live_update", end);
    report(true);
    return end;
  }
  function keepInNotebook(model) {
    const html = model.get("saved_html");
    if (!html) return;
    for (const { outputs } of model.widget_manager?.context?.model?.cells ?? []) {
      for (let i = 0; i < (outputs?.length ?? 0); i++) {
        const output = outputs.get(i);
        if (output.metadata.knn_saved !== model.get("explorer_id") || output.data["text/html"] === html)
          continue;
        outputs.set(i, { ...output.toJSON(), data: { ...output.data, "text/html": html } });
      }
    }
  }

  // course_utils/explorers/static/playground.js
  var GRAB_RADIUS = 13;
  var ERASER = -1;
  var PlaygroundView = class extends LiveView {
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
        tool: code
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
          keydown: (event) => keyName(event).includes("+") || event.stopPropagation()
        },
        make("option", { value: "" }, "Start from\u2026"),
        ...Object.keys(recording.shapes).map((name) => make("option", {}, name))
      );
      const undo = button("Undo", "Undo", () => this.undo());
      this.controls.after(make("div", { class: "controls tools" }, ...choices, undo, shapes));
      for (const panelView of this.panelViews) this.makeEditable(panelView);
    }
    get bounds() {
      return this.recording.bounds;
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
        const value = low + clamp(share[i], 5e-3, 0.995) * (high - low);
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
      const others = (_, i) => i !== row;
      this.chosen = null;
      this.change({ points: this.work.points.filter(others), codes: this.work.codes.filter(others) });
    }
    /** @param {number} row */
    relabel(row) {
      const next = (code, i) => i === row ? (code + 1) % this.recording.classes.length : code;
      this.change({ ...this.work, codes: this.work.codes.map(next) });
    }
    /**
     * @param {number} row
     * @param {Pair} share
     */
    moved(row, share) {
      return {
        ...this.work,
        points: this.work.points.map((p, i) => i === row ? this.fromShare(share) : p)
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
      return nearest <= (event.pointerType === "touch" ? 1.5 : 1) * GRAB_RADIUS ? gaps.indexOf(nearest) : null;
    }
    /** @param {PanelView} panelView */
    makeEditable(panelView) {
      panelView.canvas.classList.add("handled");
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
          const hasMoved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 3;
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
        }
      });
      panelView.listenForKeys(
        "The arrow keys move a cursor, and Enter adds a point. N picks the next point: then the arrows move it, Enter relabels it, Delete removes it and Escape lets go. Z undoes.",
        (key) => this.press(key)
      );
    }
    /** @param {string} key */
    press(key) {
      const { points } = this.work;
      const row = this.chosen !== null && this.chosen < points.length ? this.chosen : null;
      const place = row === null ? this.cursor ?? [0.5, 0.5] : this.toShare(points[row]);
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
            box.scale
          );
        });
        const ringed = (this.chosen === null ? null : shares[this.chosen]) ?? this.cursor;
        if (ringed)
          drawMarker(context, box.at(...ringed), { size: 24, stroke: "ink", width: 2 }, ink);
      }
    }
  };

  // course_utils/explorers/static/start.js
  var LIVE_VIEWS = { playground: PlaygroundView, drawing: DrawingView };
  var registry = globalThis.knnExplorers ??= {
    links: /* @__PURE__ */ new Map(),
    saved: /* @__PURE__ */ new Map(),
    views: /* @__PURE__ */ new Map()
  };
  async function mount(host, packed, link) {
    const recording = await unpack(packed);
    const Kind = recording.live ? LIVE_VIEWS[recording.live] : View;
    const view = new Kind(host, recording);
    view.start();
    registry.views.set(recording.id, new WeakRef(view));
    Object.assign(host, { view });
    updateLink(recording.id, link);
    view.comeIntoView();
  }
  function updateLink(id, link = registry.links.get(id)) {
    const view = registry.views.get(id)?.deref();
    if (link) return view?.connect(link);
    view?.disconnect();
    const saved = registry.saved.get(id);
    if (saved && view instanceof LiveView) view.showSaved(saved);
  }
  function mountWaiting() {
    for (const host of document.querySelectorAll(".knn-explorer:not([data-started])")) {
      const script = host.querySelector("script[type='application/json']");
      if (!script || !(host instanceof HTMLElement)) continue;
      host.dataset.started = "true";
      mount(host, JSON.parse(script.textContent));
    }
  }
  var widget = {
    /** @param {{ model: WidgetModel }} widget */
    initialize({ model }) {
      const id = model.get("explorer_id");
      const stopWatching = watchKernel(model, (isReachable) => {
        if (isReachable) registry.links.set(id, model);
        else registry.links.delete(id);
        updateLink(id);
      });
      model.on("change:saved_html", () => keepInNotebook(model));
      keepInNotebook(model);
      return stopWatching;
    },
    /**
     * Colab and VS Code make a model only for a widget that is shown, so there the widget
     * itself shows the explorer.
     * @param {{ model: WidgetModel, el: HTMLElement }} widget
     */
    render({ model, el }) {
      const host = el.appendChild(make("div", { class: "knn-explorer", "data-started": true }));
      const receive = (recording) => {
        model.off("msg:custom", receive);
        mount(host, JSON.parse(recording), model);
      };
      model.on("msg:custom", receive);
      model.send("recording");
    }
  };
  return __toCommonJS(start_exports);
})();
