"""A position in two lines, for paper: the last tile of each arm, and the tiles held."""

import cyprus_sim as cy
from cyprus_sim._hand import shapes
from cyprus_sim._hand.layout import layout_of

_WIDTH, _LINE, _TILES_X = 360, 28, 78
_END_PITCH, _HELD_PITCH = 79, 43
_INK, _GOLD = "#22252a", "#d99a00"
_OUTLINE = 'x="-19.4" y="-9.4" width="38.8" height="18.8" rx="3" fill="none"'


def svg_of(view: cy.View, move: cy.Move) -> str:
    """The move's tile and its end are marked by a thick line, which shows without colour too."""
    layout = layout_of(view)
    lines = []
    if layout.arms:
        target = layout.arm_for(move)
        ends = [_end(arm.moves[-1] if arm.moves else layout.plays[0], arm is target) for arm in layout.arms]
        lines.append(_line("Arms", ends, _END_PITCH))
    held = [_tile(tile.low, tile.high, tile == move.tile) for tile in view.held]
    lines.append(_line("You hold", held, _HELD_PITCH))
    height = _LINE * len(lines)
    body = "".join(shapes.moved(line, _LINE * (place + 0.5) * 1j) for place, line in enumerate(lines))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'height="{height}" role="img" aria-label="{described(view)}" {shapes.FONT} font-size="12">'
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/><g {shapes.TILE_STYLE}>{body}</g></svg>\n'
    )


def described(view: cy.View) -> str:
    ends = f"The ends are {', '.join(map(str, view.ends))}. " if view.played else ""
    return f"{ends}You hold {', '.join(map(str, view.held))}."


def _line(label: str, pieces: list[str], pitch: int) -> str:
    placed = [shapes.moved(piece, _TILES_X + pitch * place) for place, piece in enumerate(pieces)]
    return f'<text x="2" y="4" fill="{_INK}">{label}</text>{"".join(placed)}'


def _tile(left: int, right: int, is_marked: bool = False) -> str:
    if is_marked:
        face = f'<g fill="{shapes.PALE_GOLD}">{shapes.face(left, right)}</g>'
        return f'{face}<rect {_OUTLINE} stroke="{_GOLD}" stroke-width="3"/>'
    return f'{shapes.face(left, right)}<rect {_OUTLINE} stroke="{_INK}" stroke-width="0.7"/>'


def _end(last: cy.Move, is_marked: bool) -> str:
    """The arm's last tile, and beside its open half the suit that it shows."""
    ring = f'fill="{shapes.PALE_GOLD}" stroke="{_GOLD}" stroke-width="3"'
    if not is_marked:
        ring = f'fill="#fff" stroke="{_INK}" stroke-width="0.7"'
    suit = f'<text y="4.3" fill="{_INK}" font-weight="700" text-anchor="middle">{last.exposes}</text>'
    rest_of_arm = f'<path d="M-23 0h-10" stroke="{_INK}" stroke-width="1.4" stroke-dasharray="0 4"/>'
    mark = shapes.moved(f'<circle r="8.5" {ring}/>{suit}', 30)
    return rest_of_arm + _tile(last.covers, last.exposes) + mark
