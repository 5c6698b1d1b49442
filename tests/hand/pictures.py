"""Reading the tiles back out of a picture, without the code that placed them."""

import cmath
import itertools
import math
import re
from dataclasses import dataclass
from xml.etree import ElementTree

from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand.layout import Arm, Layout
from cyprus_sim._hand.picture import Scene, svg_of

SVG = "{http://www.w3.org/2000/svg}"
HALF, SLACK = 20, 0.002  # coordinates are rounded


@dataclass
class Piece:
    """A tile or an end's mark, in halves of a tile."""

    centre: complex
    axis: complex
    pips: tuple[int, int] | None
    words: str
    xml: str

    @property
    def tile(self):
        return Tile(*self.pips)

    def corners(self):
        long = 1 if self.pips else 0.375
        return [self.centre + self.axis * complex(x, y) for x in (-long, long) for y in (-1 / 2, 1 / 2)]

    def half_nearest(self, point):
        return self.pips[((point - self.centre) / self.axis).real > 0]


def numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text)]


def pips_of(group):
    xs = [int(x) for path in group.iter(f"{SVG}path") for x in re.findall(r"M(-?\d+) -?\d+h0", path.get("d"))]
    return sum(x < 0 for x in xs), sum(x > 0 for x in xs)


def table_of(svg):
    return next(g for g in ElementTree.fromstring(svg)[1] if "scale" in g.get("transform", ""))


def pieces_in(svg):
    found = []
    for group in table_of(svg).findall(f"{SVG}g"):
        x, y, degrees = [*numbers(group.get("transform")), 0][:3]
        pips = None if group.find(f"{SVG}circle") is not None else pips_of(group)
        words, xml = "".join(group.itertext()), ElementTree.tostring(group, "unicode")
        found.append(Piece(complex(x, y) / HALF, cmath.rect(1, math.radians(degrees)), pips, words, xml))
    return found


def tiles_in_rows(svg):
    """By row, each tile; `None` for one that is face down."""
    rows = [g for g in ElementTree.fromstring(svg)[1].findall(f"{SVG}g") if "scale" not in g.get("transform")]
    return [[Tile(*pips_of(g)) if len(g) > 1 else None for g in row.findall(f"{SVG}g")] for row in rows]


def gap(first, second):
    """Negative if they overlap. A mark is a disc; two tiles are apart if some side's line parts them."""
    if second.pips is None:
        first, second = second, first
    if first.pips is None:
        offset = (first.centre - second.centre) / second.axis
        if second.pips is None:
            return abs(offset) - 0.75
        return math.hypot(max(abs(offset.real) - 1, 0), max(abs(offset.imag) - 0.5, 0)) - 0.375
    gaps = []
    for axis in (first.axis, first.axis * 1j, second.axis, second.axis * 1j):
        ours, theirs = ([(corner / axis).real for corner in each.corners()] for each in (first, second))
        gaps.append(max(min(theirs) - max(ours), min(ours) - max(theirs)))
    return max(gaps)


def near_pairs(pieces):
    return [(a, b) for a, b in itertools.combinations(pieces, 2) if abs(a.centre - b.centre) < 3]


def made_up(lengths, is_double=lambda place: False):
    """A picture with arms of these lengths from 9-9. Its tiles match, but need not differ."""
    arms, suits = [], itertools.cycle([*range(9), *range(7, 0, -2)])
    for length in lengths:
        arms.append(arm := Arm(9))
        for place in range(length):
            may_double = place > 0 and not arm.moves[-1].is_double
            other = next(suit for suit in suits if suit != arm.shows)
            arm.moves.append(Move(arm.shows, arm.shows if may_double and is_double(place) else other))
    layout = Layout(Move(9, 9), arms, False, False)
    return layout, svg_of(Scene("Made up", layout, None, [], ""))
