// Paints one panel. Python gives each point as two shares: fractions, from 0 to 1, of the
// panel's width and height.

import { frameSpan } from "./unpack.js";
/** @import { Box, Layer, MarkerStyle, Pair, PaintState, Panel, Style } from "./types.js" */

const POINTS_PER_PIECE = 32; // a long jagged line is painted several times as fast in pieces

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} settings
 */
export function contextOf(canvas, settings = {}) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * Adds the points to the path. A NaN ends one line, and the next point starts another.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {Float32Array} xy
 * @param {Pair} span
 */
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

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Style} style
 * @param {string} ink
 */
export function fillAndStroke(context, { fill, stroke, width = 1.5, dashed, opacity = 1 }, ink) {
  /** @param {string} name */
  const color = (name) => (name === "ink" ? ink : name);
  context.globalAlpha = opacity;
  if (fill) {
    context.fillStyle = color(fill);
    context.fill();
  }
  if (stroke) {
    context.setLineDash(dashed ? [6, 4] : []);
    const lineJoin = width > 1 ? "round" : "bevel"; // quicker, and a thin line looks the same
    Object.assign(context, { strokeStyle: color(stroke), lineWidth: width, lineJoin });
    context.stroke();
  }
}

/**
 * A shape is a list of corners around the origin. With none, the marker is a disk.
 * @param {CanvasRenderingContext2D} context
 * @param {Pair} center
 * @param {number} size
 * @param {Pair[] | undefined} shape
 */
function traceMarker(context, [x, y], size, shape) {
  if (!shape) {
    context.moveTo(x + size / 2, y);
    return context.arc(x, y, size / 2, 0, 2 * Math.PI);
  }
  shape.forEach(([dx, dy], i) => context[i ? "lineTo" : "moveTo"](x + size * dx, y - size * dy));
  context.closePath();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pair} place
 * @param {MarkerStyle} style
 * @param {string} ink
 * @param {number} scale
 */
export function drawMarker(context, place, style, ink, scale = 1) {
  context.beginPath();
  traceMarker(context, place, style.size * scale, style.shape);
  fillAndStroke(context, style, ink);
}

/**
 * @template {Layer["kind"]} Kind
 * @typedef {(context: CanvasRenderingContext2D, box: Box, layer: Layer & { kind: Kind },
 *   state: PaintState) => void} Painter
 */

/** @type {{ [Kind in Layer["kind"]]: Painter<Kind> }} */
const PAINTERS = {
  map(context, box, layer, { frame }) {
    const [across, up] = layer.size;
    layer.canvas ??= Object.assign(document.createElement("canvas"), { width: across, height: up });
    layer.image ??= new ImageData(across, up);
    const pixels = new Uint32Array(layer.image.data.buffer);
    const colors = new Uint32Array(layer.colors.buffer);
    const [from, to] = frameSpan(layer, frame);
    for (let run = from, cell = 0; run < to; run++) {
      pixels.fill(colors[layer.codes[run]], cell, (cell += layer.lengths[run]));
    }
    contextOf(layer.canvas).putImageData(layer.image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(layer.canvas, box.left, box.top, box.width, box.height);
  },

  lines(context, box, layer, { frame, ink }) {
    const [from, to] = frameSpan(layer, frame);
    const isWhole = layer.fill || layer.dashed;
    const step = isWhole ? to - from : POINTS_PER_PIECE;
    context.lineCap = isWhole || layer.opacity ? "butt" : "round"; // round ends hide the joints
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
    const fitting = Math.min(layer.size * box.scale, (box.width * layer.size) / 110);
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
    const distances = Float64Array.from(layer.codes, (_, i) =>
      Math.hypot((xy[2 * i] - spot[0]) * spans[0], (xy[2 * i + 1] - spot[1]) * spans[1]),
    );
    const reach = distances.slice().sort()[k - 1] * (1 + layer.tolerance);
    const center = box.at(...spot);
    /** @type {Pair} */
    const radii = [(reach / spans[0]) * box.width, (reach / spans[1]) * box.height];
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
  },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 */
function shortened(context, text, room) {
  let kept = text.length;
  while (kept > 1 && context.measureText(text.slice(0, kept)).width > room) kept--;
  return kept < text.length ? `${text.slice(0, kept - 1)}…` : text;
}

/**
 * An axis's name, and the place nearest to `middle` at which it stays within the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {string} name
 * @param {number} middle
 * @param {number} room
 * @returns {[string, number]}
 */
function fitted(context, name, middle, room) {
  const text = shortened(context, name, room);
  const half = context.measureText(text).width / 2;
  return [text, Math.max(half, Math.min(room - half, middle))];
}

/**
 * The plotting area: the canvas without the room for axis labels and ticks.
 * @param {CanvasRenderingContext2D} context
 * @param {Panel} panel
 * @param {number} width
 * @param {number} height
 * @param {number} fontSize
 * @returns {Box}
 */
function plotBox(context, panel, width, height, fontSize) {
  const widest = Math.max(0, ...panel.y.ticks.map(([, text]) => context.measureText(text).width));
  const line = 1.25 * fontSize;
  const margin = widest + 8 + (panel.y.name ? line : 0);
  const below = (panel.x.ticks.length ? line + 3 : 2) + (panel.x.name ? line : 0);
  const top = Math.max(6, fontSize / 2); // room for the highest number on the axis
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
    shareOf: (x, y) => [(x - left) / across, 1 - (y - top) / up],
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {Panel} panel
 * @param {PaintState} state
 */
function paintAxes(context, box, panel, { width, height, fontSize, ink }) {
  const bottom = box.top + box.height;
  Object.assign(context, { fillStyle: ink, textAlign: "center" });
  context.beginPath();
  context.rect(box.left, box.top, box.width, box.height);
  let lastLabel = -Infinity; // a number that would touch the last one is left out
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
    if (Math.abs(y - lastLabel) < fontSize) continue; // an axis may run up or down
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

/**
 * Thousands of points that never move are drawn once, and then copied.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {Panel} panel
 * @param {PaintState} state
 * @param {string} key
 */
function paintLayers(context, box, panel, state, key) {
  /** @param {Layer} layer */
  const isFixed = (layer) => layer.kind === "markers" && layer.starts.length === 2;
  /** @type {(target: CanvasRenderingContext2D, layer: Layer) => void} */
  const paintOn = (target, layer) => {
    target.save();
    target.beginPath();
    target.rect(box.left, box.top, box.width, box.height);
    target.clip();
    target.beginPath();
    const paint = /** @type {Painter<Layer["kind"]>} */ (PAINTERS[layer.kind]);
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

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Panel} panel
 * @param {PaintState} state
 */
export function paintPanel(canvas, panel, state) {
  const { width, height, fontSize, ink } = state;
  const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1])
    [canvas.width, canvas.height] = pixels;
  const context = contextOf(canvas, { willReadFrequently: true }); // draw on the CPU, not the GPU
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  Object.assign(context, { font: `${fontSize}px sans-serif`, textBaseline: "middle" });
  const box = plotBox(context, panel, width, height, fontSize);
  paintLayers(context, box, panel, state, [pixels, fontSize, ink].join());
  paintAxes(context, box, panel, state);
  return box;
}
