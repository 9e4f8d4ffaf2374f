// Draws the frame that the sliders point at. Python made every frame beforehand (reel.py),
// so nothing here waits for the kernel.

function load(png) {
  const image = new Image();
  image.src = `data:image/png;base64,${png}`;
  return new Promise((resolve) => (image.onload = () => resolve(image)));
}

function stamped(shape, [x, y, size]) {
  return shape.map(([dx, dy]) => [x + size * dx, y + size * dy]);
}

function paint(context, layer, frame) {
  const [left, top, width, height] = layer.box;
  context.save();
  context.translate(left, top);
  context.beginPath();
  context.rect(0, 0, width, height);
  context.clip();
  if (layer.kind === "image") {
    context.imageSmoothingEnabled = false;
    context.drawImage(frame, 0, 0, width, height);
  } else if (layer.kind === "text") {
    context.font = `${layer.size}px sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = layer.fill;
    for (const [x, y, text] of frame) context.fillText(text, x, y);
  } else {
    context.lineJoin = "round";
    context.lineWidth = layer.width;
    context.fillStyle = layer.fill ?? "transparent";
    context.strokeStyle = layer.stroke ?? "transparent";
    for (const item of frame) {
      context.beginPath();
      for (const [x, y] of layer.shape ? stamped(layer.shape, item) : item) context.lineTo(x, y);
      context.fill();
      context.stroke();
    }
  }
  context.restore();
}

function render({ model, el }) {
  const reel = JSON.parse(model.get("reel"));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = reel.size;
  canvas.style.width = `${canvas.width / reel.density}px`;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", reel.description);
  const readout = document.createElement("div");
  readout.setAttribute("role", "status");
  el.classList.add("knn-player");
  el.append(readout, canvas);

  const context = canvas.getContext("2d", { alpha: false });
  // Loaded ahead, but left compressed: a frame can then be drawn within the slider's own event.
  const figure = load(reel.figure);
  for (const layer of reel.layers) if (layer.kind === "image") layer.frames = layer.frames.map(load);
  const wanted = () =>
    reel.sliders.reduce((index, { trait, min, step, count }) => {
      const position = Math.round((model.get(trait) - min) / step);
      return index * count + Math.max(0, Math.min(count - 1, position));
    }, 0);

  async function draw(index) {
    const frames = await Promise.all(reel.layers.map((layer) => layer.frames[index]));
    const fixedParts = await figure;
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    reel.layers.forEach((layer, i) => layer.behind && paint(context, layer, frames[i]));
    context.drawImage(fixedParts, 0, 0);
    reel.layers.forEach((layer, i) => layer.behind || paint(context, layer, frames[i]));
    readout.textContent = reel.readouts[index];
    el.dataset.frame = index;
  }

  // Values that come and go while a frame is being drawn are skipped, so no queue can form.
  let drawing = false;
  async function catchUp() {
    if (drawing) return;
    drawing = true;
    try {
      while (el.dataset.frame !== String(wanted())) await draw(wanted());
    } finally {
      drawing = false;
    }
  }
  for (const { trait } of reel.sliders) model.on(`change:${trait}`, catchUp);
  catchUp();
}

export default { render };
