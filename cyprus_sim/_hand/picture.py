"""A position as one SVG picture: the layout, and under it each seat's tiles and the boneyard."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from cyprus_sim._base import markup
from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.terminal import printable
from cyprus_sim._game.tiles import Tile
from cyprus_sim._hand import shapes
from cyprus_sim._hand.geometry import Placing, place_tiles
from cyprus_sim._hand.layout import Layout
from cyprus_sim._hand.shapes import CHALK, FAINT_CHALK, GOLD, HALF, moved, number

_WIDTH, _MARGIN, _SHOWN_WIDTH = 440, 12, 520
_LARGEST = 1.3  # the scale of a layout that has room to spare
_LINE, _FONT = 21, 13
_NAME_X, _SCORE_X, _TILES_X = 24, 156, 164
_NAME_LINES, _LONGEST_NAME = 2, 400
_SMALL, _PITCH, _IN_ROW = 0.8, 33, 8  # tiles in hand


@dataclass(frozen=True)
class Row:
    """A seat or the boneyard. A tile that is hidden is `None`."""

    name: str
    tiles: Sequence[Tile | None]
    score: int | None = None
    is_to_play: bool = False
    has_won: bool = False


@dataclass(frozen=True)
class Scene:
    """All that a picture shows, and nothing that it must hide."""

    title: str
    layout: Layout
    latest: Tile | None
    rows: Sequence[Row]
    caption: str


def svg_of(scene: Scene) -> str:
    """The picture brings its own background, so it reads the same on a light page and a dark one."""
    parts, y = _paragraph(scene.title, _MARGIN, FAINT_CHALK)
    if scene.layout.lead is not None:
        table, y = _table(scene, y + _MARGIN)
        parts.append(table)
    caption, y = _paragraph(scene.caption, y + _MARGIN, CHALK)
    parts += caption
    y += _MARGIN / 2
    for place, row in enumerate(scene.rows):
        height = _name_room(row) + _LINE * max(1, divide_up(len(row.tiles), _IN_ROW))
        parts.append(moved("".join(_row(row, height, is_shaded=place % 2 == 0)), y * 1j))
        y += height
    height = round(y + _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_SHOWN_WIDTH}" '
        f'height="{round(height * _SHOWN_WIDTH / _WIDTH)}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{markup.text(f"{scene.title}. {scene.caption}")}" {shapes.FONT} font-size="{_FONT}">\n'
        f'<rect width="{_WIDTH}" height="{height}" rx="10" fill="{shapes.FELT}"/>\n'
        f"<g {shapes.TILE_STYLE}>\n" + "\n".join(parts) + "\n</g>\n</svg>\n"
    )


def end_marks(layout: Layout, placing: Placing) -> list[str]:
    """The mark of each arm's end. `placing` may be that of a later position of the same hand."""
    return [
        shapes.end_mark(places[len(arm.moves)], arm.shows, layout.is_open(arm))
        for arm, places in zip(layout.arms, placing.arms, strict=True)
    ]


def _table(scene: Scene, y: float) -> tuple[str, float]:
    placing = place_tiles(scene.layout)
    left, top, right, bottom = (HALF * side for side in placing.box())
    scale = round(min(_LARGEST, (_WIDTH - 2 * _MARGIN) / (right - left)), 2)
    tiles = [(place, place.move.tile == scene.latest) for place in placing.places() if place.move]
    tiles.sort(key=lambda tile: tile[1])  # the latest one's ring lies over its neighbour
    drawn = [shapes.hub(placing), *(shapes.laid(place, is_latest) for place, is_latest in tiles)]
    body = "\n".join([*drawn, *end_marks(scene.layout, placing)])
    origin = f"{number(_WIDTH / 2 - scale * (left + right) / 2)} {number(y - scale * top)}"
    return f'<g transform="translate({origin}) scale({scale:g})">{body}</g>', y + scale * (bottom - top)


def _row(row: Row, height: int, is_shaded: bool) -> Iterator[str]:
    if is_shaded:
        yield f'<rect x="6" width="{_WIDTH - 12}" height="{height}" rx="4" fill="{shapes.DARK_FELT}"/>'
    if row.is_to_play:
        yield f'<path d="M12 5.5l8 5-8 5z" fill="{GOLD}"/>'
    elif row.has_won:
        yield f'<path d="M15.5 4.5l3.5 11-9-7h11l-9 7z" fill="{GOLD}"/>'
    colour = GOLD if row.is_to_play or row.has_won else CHALK if row.score is not None else FAINT_CHALK
    for place, words in enumerate(_name_lines(row)):
        yield f'<text x="{_NAME_X}" y="{15 + _LINE * place}" fill="{colour}">{escape(words)}</text>'
    top = _name_room(row)
    if row.score is not None:
        style = f'fill="{colour}" font-weight="700" text-anchor="end"'
        yield f'<text x="{_SCORE_X}" y="{top + 15}" {style}>{row.score}</text>'
    for place, tile in enumerate(row.tiles):
        line, column = divmod(place, _IN_ROW)
        shape = shapes.back() if tile is None else shapes.face(tile.low, tile.high)
        x, y = _TILES_X + _PITCH * (column + 0.5), top + _LINE * (line + 0.5)
        yield f'<g transform="translate({x:g} {y:g}) scale({_SMALL})">{shape}</g>'


def _name_lines(row: Row) -> list[str]:
    lines = _lines(printable(row.name[:_LONGEST_NAME]), _WIDTH - 2 * _NAME_X)
    return lines if len(lines) <= _NAME_LINES else [*lines[: _NAME_LINES - 1], f"{lines[_NAME_LINES - 1]}…"]


def _name_room(row: Row) -> int:
    """The height above the score and tiles, for a name that is too long to stand beside them."""
    lines = _name_lines(row)
    score = "" if row.score is None else f"  {row.score}"
    return 0 if len(lines) == 1 and _width(lines[0] + score) <= _SCORE_X - _NAME_X else _LINE * len(lines)


def _paragraph(words: str, y: float, colour: str) -> tuple[list[str], float]:
    lines = _lines(printable(words), _WIDTH - 2 * _MARGIN)
    return [
        f'<text x="{_MARGIN}" y="{number(y + 12 + 17 * place)}" fill="{colour}">{escape(line)}</text>'
        for place, line in enumerate(lines)
    ], y + 17 * len(lines)


def _lines(words: str, room: float) -> list[str]:
    lines = [""]
    for letter in words:
        if _width(lines[-1] + letter) > room:
            full, space, word = lines[-1].rpartition(" ")
            lines[-1:] = [full, word] if space and len(full) > 2 else [lines[-1], ""]
        lines[-1] += letter
    return lines


def _width(words: str) -> float:
    """The reader's font is unknown, so this allows for a broad one."""
    return _FONT * sum(map(_breadth, words))


def _breadth(letter: str) -> float:
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in " fijlrt.,:;-()'":
        return 0.37
    return 0.64 if letter.islower() or letter.isdigit() else 0.8
