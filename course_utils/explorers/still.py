"""One frame of a reel as a picture, for exports, where player.js cannot run."""

import base64
import io
from typing import Any

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from course_utils.explorers.reel import DENSITY, Reel
from course_utils.plots.palette import INK

READOUT_HEIGHT = 44 * DENSITY


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(findfont("DejaVu Sans")), size)


def _layer_picture(layer: dict[str, Any], index: int) -> Image.Image:
    frame, size = layer["frames"][index], tuple(layer["box"][2:])
    if layer["kind"] == "image":
        image = Image.open(io.BytesIO(base64.b64decode(frame)))
        return image.convert("RGBA").resize(size, Image.Resampling.NEAREST)
    picture = Image.new("RGBA", size)
    pen = ImageDraw.Draw(picture)
    for item in frame:
        if layer["kind"] == "text":
            pen.text(item[:2], item[2], layer["fill"], _font(layer["size"]), anchor="mm")
            continue
        if "shape" in layer:
            x, y, scale = item
            item = [(x + scale * dx, y + scale * dy) for dx, dy in layer["shape"]]
        points = [tuple(point) for point in item]
        if "fill" in layer:
            pen.polygon(points, layer["fill"])
        if "stroke" in layer:
            pen.line(points, layer["stroke"], layer["width"])
    return picture


def still_picture(reel: Reel, index: int, readout: str) -> Image.Image:
    picture = Image.new("RGB", (reel.figure.width, reel.figure.height + READOUT_HEIGHT), "white")

    def paste(part: Image.Image, left: int = 0, top: int = 0) -> None:
        picture.paste(part, (left, top + READOUT_HEIGHT), part)

    for layer in reel.layers:
        if layer.get("behind"):
            paste(_layer_picture(layer, index), *layer["box"][:2])
    paste(reel.figure)
    for layer in reel.layers:
        if not layer.get("behind"):
            paste(_layer_picture(layer, index), *layer["box"][:2])
    ImageDraw.Draw(picture).text((8, 8), readout, INK, _font(13 * DENSITY), spacing=8)
    return picture
