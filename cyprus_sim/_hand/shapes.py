"""Tiles and marks as SVG. Nothing has an id or needs a style sheet, so pictures can share a page."""

import cmath
import math

from cyprus_sim._hand.geometry import Place, Placing

HALF = 20  # the side of half a tile
FELT, DARK_FELT, CHALK, FAINT_CHALK, GOLD = "#1f5446", "#173f35", "#f4f1e6", "#b4cfc4", "#ffc845"
PALE_GOLD, _IVORY, _BACK, _INK = "#ffeeb0", "#fbf7ea", "#557f72", "#22252a"
# As on a real double-nine set, a suit's pips have a colour of their own. None is told by colour alone.
_SUIT_COLOURS = ("", _INK, "#1c7a35", "#c22b2b", "#8a4b14", "#1558b8", _INK, "#7b35a8", "#0b7580", "#b3246b")
# Places on a grid of three by three, row by row.
_PIPS = ("", "4", "26", "246", "0268", "02468", "012678", "0124678", "01235678", "012345678")

# The group that tiles must be inside.
TILE_STYLE = f'fill="{_IVORY}" stroke-width="3.8" stroke-linecap="round"'
FONT = 'font-family="system-ui,Helvetica,Arial,sans-serif"'
_BODY = 'x="-19.4" y="-9.4" width="38.8" height="18.8" rx="3"'


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def face(left: int, right: int) -> str:
    """A tile lying flat, centred on the origin."""
    bar = '<path d="M0-7V7" stroke="#aaa392" stroke-width="1"/>'
    return f"<rect {_BODY}/>{bar}{_pips(left, -10)}{_pips(right, 10)}"


def back() -> str:
    """A tile face down."""
    return f'<rect {_BODY} fill="{_BACK}"/>'


def _pips(suit: int, middle: int) -> str:
    spots = (divmod(int(spot), 3) for spot in _PIPS[suit])
    dots = "".join(f"M{middle + 5 * (column - 1)} {5 * (row - 1)}h0" for row, column in spots)
    return dots and f'<path d="{dots}" stroke="{_SUIT_COLOURS[suit]}"/>'


def moved(shape: str, to: complex, degrees: int = 0) -> str:
    turn = f" rotate({degrees})" if degrees else ""
    return f'<g transform="translate({number(to.real)} {number(to.imag)}){turn}">{shape}</g>'


def laid(place: Place, is_latest: bool = False) -> str:
    """A tile on the table. The latest is golden and has a ring."""
    assert place.move is not None
    shape = face(place.move.covers, place.move.exposes)
    if is_latest:
        ring = f'<rect {_BODY} fill="none" stroke="{GOLD}" stroke-width="2.6"/>'
        shape = f'<g fill="{PALE_GOLD}">{shape}</g>{ring}'
    return moved(shape, place.centre * HALF, round(math.degrees(cmath.phase(place.axis))))


def end_mark(place: Place, suit: int, is_open: bool) -> str:
    """The suit that an arm shows, where its next tile goes: filled if it may be played on now."""
    ring = f'fill="{GOLD}"' if is_open else f'fill="{FELT}" stroke="{FAINT_CHALK}" stroke-width="1"'
    ink = _INK if is_open else FAINT_CHALK
    label = f'<text y="4.3" fill="{ink}" font-size="12" font-weight="700" text-anchor="middle">{suit}</text>'
    return moved(f'<circle r="7.5" {ring}/>{label}', place.entry * HALF)


def hub(placing: Placing) -> str:
    """Under a star's spinner, which eight tiles cannot all touch, a disc that they do."""
    return f'<circle r="{1.5 * HALF:g}" fill="{_BACK}"/>' if len(placing.arms) == 8 else ""
