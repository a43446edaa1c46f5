"""A picture from `_pictures` as pixels, for videos. Its words are left out."""

from __future__ import annotations

from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from parlour._pictures import PAPER

SIDE = 400
Coordinates = NDArray[np.float64]


def frame(svg: str) -> NDArray[np.uint8]:
    """Always `SIDE` pixels square, since a video's frames may not grow with the board."""
    picture = ElementTree.fromstring(svg)
    left, top, width, height = map(float, picture.attrib["viewBox"].split())
    steps = ((np.arange(SIDE) + 0.5) / SIDE - 0.5) * max(width, height)
    x, y = (left + width / 2 + steps)[None, :], (top + height / 2 + steps)[:, None]
    pixels = np.full((SIDE, SIDE, 3), list(bytes.fromhex(PAPER[1:])), np.uint8)
    for shape in picture:
        kind, fill = shape.tag.rpartition("}")[2], shape.get("fill", "none")
        if kind != "text":
            *colour, alpha = bytes.fromhex(
                (shape.attrib["stroke"] if fill == "none" else fill)[1:].ljust(8, "f")
            )
            inside = _inside(kind, shape.attrib, x, y)
            pixels[inside] = pixels[inside] * (1 - alpha / 255) + np.array(colour) * (alpha / 255)
    return pixels


def _inside(kind: str, shape: dict[str, str], x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    inside: NDArray[np.bool_]
    if kind == "rect":
        left, top, width, height = (float(shape[key]) for key in ("x", "y", "width", "height"))
        inside = (abs(x - left - width / 2) <= width / 2) & (abs(y - top - height / 2) <= height / 2)
    elif kind == "circle":
        inside = (x - float(shape["cx"])) ** 2 <= float(shape["r"]) ** 2 - (y - float(shape["cy"])) ** 2
    elif kind == "polygon":
        corners = [[float(number) for number in corner.split(",")] for corner in shape["points"].split()]
        inside = np.zeros((SIDE, SIDE), np.bool_)
        for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners):
            if y1 != y2:
                inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    else:
        # The one path is the spiral, which shows as a ring about its start.
        start_x, start_y = map(float, shape["d"][1:].partition("a")[0].split())
        inside = abs(np.hypot(x - start_x - 0.06, y - start_y + 0.04) - 0.22) < 0.06
    return inside
