"""A view's JSON as an SVG picture, for notebooks. The unit of length is one cell."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

Fields = dict[str, Any]
# The left, top, right and bottom edges, and the shapes.
Drawing = tuple[tuple[float, float, float, float], list[str]]

PAPER, INK, LINE = "#f7f1e3", "#2f231b", "#d9cdb4"
PLAYERS = ["#d7382f", "#f2b827"]
TILE_COLOURS = {
    "red": "#f0483e",
    "yellow": "#ffe03d",
    "green": "#46cc62",
    "cyan": "#4fe3e8",
    "blue": "#5b87ff",
    "magenta": "#e666f0",
}
POWER_UPS = {"undo": ("U", "#ffab9c"), "double": ("2", "#f2cf66"), "wild": ("W", "#dcbcff")}


def svg(game: str, view: Fields) -> str | None:
    """The picture; `None`, which a notebook takes to mean text, for a game that has none."""
    if game not in _DRAWINGS:
        return None
    draw, pixels = _DRAWINGS[game]
    (left, top, right, bottom), shapes = draw(view)
    right = max(right, left + 300 / pixels)
    caption = _text((left + right) / 2, bottom + 10 / pixels, _caption(view), 13 / pixels)
    width, height = right - left, bottom - top + 26 / pixels
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:g} {top:g} {width:g} {height:g}" '
        f'width="{width * pixels:.0f}" height="{height * pixels:.0f}" role="img" font-family="sans-serif" '
        f'text-anchor="middle">{_box(left, top, width, height, PAPER, 0.2)}{"".join(shapes)}{caption}</svg>'
    )


def _caption(view: Fields) -> str:
    if view["winners"] is None:
        status = "Chance acts" if view["to_move"] == "chance" else f"Seat {view['to_move']} to move"
    else:
        status = f"Seat {' and '.join(map(str, view['winners']))} won" if view["winners"] else "Drawn"
    return f"{status}. Score: {', '.join(map(str, view['scores']))}"


def _box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" fill="{fill}"/>'


def _disc(x: float, y: float, radius: float, fill: str, stroke: str = "none") -> str:
    return (
        f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{stroke}" stroke-width=".07"/>'
    )


def _text(x: float, y: float, text: object, size: float = 0.45) -> str:
    # Browsers refuse to set very small fonts, so a larger one is scaled down.
    place = f"translate({x:g} {y + size / 3:g}) scale({size / 12:g})"
    return f'<text transform="{place}" font-size="12" fill="{INK}">{text}</text>'


def _polygon(x: float, y: float, radii: list[float], fill: str, turn: float = 0) -> str:
    """Corners at equal angles from the top, each at its own radius."""
    angles = (math.tau * (corner + turn) / len(radii) for corner in range(len(radii)))
    points = (f"{x + r * math.sin(a):.3f},{y - r * math.cos(a):.3f}" for r, a in zip(radii, angles))
    return f'<polygon points="{" ".join(points)}" fill="{fill}"/>'


def _four(view: Fields) -> Drawing:
    width, height = view["width"], view["height"]
    shapes = [_box(-0.1, -0.1, width + 0.2, height + 0.2, "#2456b3", 0.25)]
    for y, row in enumerate(view["board"]):
        shapes += [_disc(x + 0.5, y + 0.5, 0.4, [PAPER, *PLAYERS][seat]) for x, seat in enumerate(row)]
    shapes += [_disc(s["column"] - 0.5, height - s["row"] + 0.5, 0.12, INK) for s in view["winning_line"]]
    shapes += [_text(x + 0.5, -0.4, x + 1, 0.35) for x in range(width)]
    return (-0.3, -0.8, width + 0.3, height + 0.3), shapes


def _chickapig(view: Fields) -> Drawing:
    side = len(view["board"])

    def corner(square: str) -> tuple[int, int]:
        return ord(square[0]) - ord("a"), side - int(square[1:])

    shapes = [_box(x, y, 1, 1, ["#cfe3ac", "#bfd897"][(x + y) % 2]) for x in range(side) for y in range(side)]
    for pieces, colour in zip(view["pieces"], PLAYERS):
        shapes += [_box(x, y, 1, 1, colour + "66") for x, y in map(corner, pieces["goals"])]
    for pieces, colour in zip(view["pieces"], PLAYERS):
        shapes += [_disc(x + 0.5, y + 0.5, 0.38, colour, INK) for x, y in map(corner, pieces["chickapigs"])]
        shapes += [_box(x + 0.1, y + 0.2, 0.8, 0.6, colour, 0.1) for x, y in map(corner, pieces["haybales"])]
    for index in range(side):
        shapes += [
            _text(index + 0.5, side + 0.45, chr(ord("a") + index)),
            _text(-0.5, index + 0.5, side - index),
        ]
    if view["roll"]:
        shapes.append(_text(side / 2, -0.5, f"Rolled {view['roll']}, with {view['moves_left']} to play", 0.5))
    return (-1, -1, side + 0.4, side + 0.9), shapes


def _tile(x: float, y: float, tile: str, is_hex: bool, ground: str = INK) -> Iterator[str]:
    colour, shape = tile.split("-")
    fill = TILE_COLOURS[colour]
    yield _cell(x, y, is_hex, ground)
    if shape == "circle":
        yield _disc(x, y, 0.28, fill)
    elif shape == "spiral":
        path = f"M{x - 0.06:g} {y + 0.04:g}a.07 .07 0 0 1 .14 0a.15 .15 0 0 1-.3 0a.23 .23 0 0 1 .46 0"
        yield f'<path d="{path}" fill="none" stroke="{fill}" stroke-width=".09"/>'
    else:
        radii = {
            "square": [0.35] * 4,
            "diamond": [0.34] * 4,
            "triangle": [0.35] * 3,
            "star": [0.37, 0.16] * 5,
        }
        yield _polygon(x, y, radii[shape], fill, 0.5 if shape == "square" else 0)


def _cell(x: float, y: float, is_hex: bool, fill: str) -> str:
    return _polygon(x, y, [0.55] * 6, fill) if is_hex else _box(x - 0.47, y - 0.47, 0.94, 0.94, fill, 0.1)


def _qwirkle(view: Fields) -> Drawing:
    radius = view["radius"]
    is_hex = radius is not None

    def centre(q: int, r: int) -> tuple[float, float]:
        return (q + r / 2, r * math.sqrt(3) / 2) if is_hex else (q, r)

    if is_hex:
        span = range(-radius, radius + 1)
        cells = [(q, r) for q in span for r in span if abs(q + r) <= radius]
    else:
        qs, rs = zip(*[laid["cell"] for laid in view["board"]] or [(0, 0)])
        cells = [(q, r) for q in range(min(qs) - 1, max(qs) + 2) for r in range(min(rs) - 1, max(rs) + 2)]
    shapes = [_cell(*centre(*cell), is_hex, LINE) for cell in cells]
    taken = [laid["cell"] for laid in view["board"] + view["power_ups"]]
    shapes += [_text(*centre(q, r), f"{q},{r}", 0.27) for q, r in cells if [q, r] not in taken]
    for power_up in view["power_ups"]:
        (x, y), (letter, fill) = centre(*power_up["cell"]), POWER_UPS[power_up["kind"]]
        shapes += [_cell(x, y, is_hex, fill), _text(x, y, letter)]
    for laid in view["board"]:
        ground = "#6b5645" if laid in view["turn"]["placed"] else INK
        shapes += _tile(*centre(*laid["cell"]), laid["tile"], is_hex, ground)

    xs, ys = zip(*(centre(*cell) for cell in cells))
    left, bottom = min(xs) - 0.8, max(ys) + 0.8
    hands = enumerate(view["hands"], 1) if "hands" in view else [(view["seat"], view["hand"])]
    for seat, hand in hands:
        if hand:
            shapes.append(_text(left + 1, bottom + 0.6, f"Seat {seat}", 0.4))
            for slot, tile in enumerate(hand):
                shapes += _tile(left + 2.4 + slot * 1.05, bottom + 0.6, tile, is_hex)
            bottom += 1.2
    return (left, min(ys) - 0.8, max(max(xs) + 0.8, left + 8.5), bottom), shapes


# Each game's drawing, and the pixels in one of its cells.
_DRAWINGS = {"four": (_four, 42), "chickapig": (_chickapig, 26), "qwirkle": (_qwirkle, 34)}
