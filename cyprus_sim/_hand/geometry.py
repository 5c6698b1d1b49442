"""Where each tile of a layout lies. The unit is the side of half a tile, and y points down.

Each arm runs out from the lead, and a long one winds to and fro in the sector clockwise of its own line.
Sectors do not meet, and a straight arm always fits its own, so every layout has a place.

Points and directions are complex numbers. An arm is worked out as if it pointed right, and then turned.
"""

import cmath
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.layout import Layout

_GAP = 0.5  # between tiles that are not joined
_LANE = 1 + _GAP  # kept free on each side of an arm's line: half a crosswise double, and the gap
_STAR_HUB = 1.3  # eight tiles side by side need a ring of radius 1.21
_LEAST_REACH = 8  # no arm turns to stay closer than this
_SIDEWAYS = 1j


@dataclass(frozen=True)
class Place:
    """A tile, or with no `move` the square kept for the mark of an arm's end.

    `heading` points from the half that covers to the half that is exposed. A double lies across it.
    """

    move: Move | None
    centre: complex
    heading: complex

    @property
    def length(self) -> int:
        """Its size along `heading`."""
        return 1 if self.move is None or self.move.is_double else 2

    @property
    def axis(self) -> complex:
        """The direction of its long side."""
        return self.heading if self.length == 2 else self.heading * 1j

    @property
    def entry(self) -> complex:
        """The middle of the part that joins the tile before."""
        return self.centre - self.heading * (self.length - 1) / 2

    def corners(self) -> list[complex]:
        long = 0.5 if self.move is None else 1
        return [self.centre + self.axis * complex(x, y) for x in (-long, long) for y in (-0.5, 0.5)]


@dataclass(frozen=True)
class Placing:
    """The lead, and each arm from the centre outwards with its end last."""

    lead: Place
    arms: list[list[Place]]

    def places(self) -> list[Place]:
        return [self.lead, *itertools.chain(*self.arms)]

    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return _box(self.places())


def place_tiles(layout: Layout) -> Placing:
    """The smallest square that the longest arm needs, and in it each arm with as few turns as it can have."""
    assert layout.lead is not None
    count, choices = len(layout.arms), []
    for number, arm in enumerate(layout.arms):
        # A lead that is no double has its higher half, and so its first arm, on the left.
        direction = -cmath.rect(1, math.tau * number / count)
        along_spinner = layout.lead.is_double and number % max(count // 2, 1) == 0
        start = _STAR_HUB if count == 8 else 0.5 if along_spinner else 1
        choices.append([_turned(path, direction) for path in _paths(arm.moves, start, count)])
    reach = max(_LEAST_REACH, *(min(map(_reach, paths)) for paths in choices))
    arms = [min((path for path in paths if _reach(path) <= reach), key=_turns) for paths in choices]
    return Placing(Place(Move(layout.lead.tile.high, layout.lead.tile.low), 0, 1), arms)


def _paths(moves: Sequence[Move], start: float, arms: int) -> Iterator[list[Place]]:
    """The straight arm, then the winding ones that keep clear of themselves and of the next arm."""
    yield _wound(moves, start, arms, math.inf, False)
    widest = min(2 * len(moves), 30)
    for reach, is_roomy in itertools.product(range(widest, 3, -1), (False, True)):
        path = _wound(moves, start, arms, start + reach, is_roomy)
        beyond_turn = itertools.dropwhile(lambda place: place.centre.imag == 0, path)
        if all(_in_sector(place, arms) for place in beyond_turn) and _keeps_clear(path):
            yield path


def _wound(moves: Sequence[Move], start: float, arms: int, reach: float, is_roomy: bool) -> list[Place]:
    """Rows that run out to `reach` and back, joined by one tile, or by a tile and a double."""
    path: list[Place] = []
    row: complex = 1
    for move, following in itertools.pairwise([*moves, None, None]):
        place = _ahead(path[-1], move) if path else _at(move, start + 0.5, row)
        if path and place.length == 2:
            if place.heading == _SIDEWAYS:
                row = -row
                place = _round_corner(path[-1], move, row, is_roomy)
            else:
                needs = 2 if following is None or following.is_double else 1
                tip = (place.centre + row * needs).real
                inner = -reach if arms == 2 else _inner_edge(place.centre.imag + 3.5, arms)
                if tip > reach if row == 1 else tip < inner:
                    place = _round_corner(path[-1], move, _SIDEWAYS, False)
        path.append(place)
    return path


def _at(move: Move | None, entry: complex, heading: complex) -> Place:
    place = Place(move, entry, heading)
    return place if place.length == 1 else Place(move, entry + heading / 2, heading)


def _ahead(last: Place, move: Move | None) -> Place:
    return _at(move, last.entry + last.heading * last.length, last.heading)


def _round_corner(last: Place, move: Move | None, heading: complex, is_roomy: bool) -> Place:
    """From the tip of a double; else beside the exposed half, or for more room, beyond it."""
    if last.length == 1:
        return _at(move, last.centre + 1.5 * heading, heading)
    return _at(move, last.entry + last.heading + (last.heading if is_roomy else heading), heading)


def _inner_edge(depth: float, arms: int) -> float:
    """How far out a point must be, at this depth from its arm's line, to leave the next arm its lane."""
    return _LANE if arms == 4 else depth + _LANE * math.sqrt(2)


def _in_sector(place: Place, arms: int) -> bool:
    if arms == 2:
        return all(corner.real >= _LANE or corner.imag >= _LANE for corner in place.corners())
    return all(corner.real >= _inner_edge(corner.imag, arms) for corner in place.corners())


def _keeps_clear(path: list[Place]) -> bool:
    boxes = [_box([place]) for place in path]
    return all(
        max(left - other[2], other[0] - right, top - other[3], other[1] - bottom) >= _GAP
        for number, (left, top, right, bottom) in enumerate(boxes)
        for other in boxes[number + 2 :]
    )


def _turned(path: list[Place], by: complex) -> list[Place]:
    return [replace(place, centre=place.centre * by, heading=place.heading * by) for place in path]


def _box(places: Iterable[Place]) -> tuple[float, float, float, float]:
    corners = [corner for place in places for corner in place.corners()]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return min(xs), min(ys), max(xs), max(ys)


def _reach(path: list[Place]) -> float:
    return round(max(map(abs, _box(path))), 6)


def _turns(path: list[Place]) -> int:
    return sum(before.heading != after.heading for before, after in itertools.pairwise(path))
