"""The table as the player sees it, drawn from their view alone."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rich.text import Text

from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand.layout import Arm, Layout, layout_of

_Piece: TypeAlias = tuple[str, str, str]  # above the arm's line, on it, and below; all of one width

_OPEN, _WAITING, _LATEST = "bold green", "dim", "bold cyan"
# The trunk that joins the arms: above an arm's line, on it, and below.
_TRUNK_FIRST, _TRUNK_BETWEEN, _TRUNK_LAST = (" ", "┬", "│"), ("│", "├", "│"), ("│", "└", " ")
_END_WIDTH = len(" ·· 6 unstarted")


def layout_picture(view: View, width: int) -> list[Text]:
    """The lead, with each arm running right to the suit that it shows. A long arm goes on in a new row."""
    layout = layout_of(view)
    if layout.lead is None:
        return []
    above, hub, below = _piece(layout.lead)
    hub = hub.replace("┤", "┼") + "─"
    margin = len(hub)
    folded = [_folded(arm.moves, width - margin - 2 - _END_WIDTH) for arm in layout.arms]
    reach = max(len(_joined(row, 1)) for rows in folded for row in rows)
    latest = layout.plays[-1]

    lines: list[Text] = []
    for arm, rows in zip(layout.arms, folded, strict=True):
        is_first = arm is layout.arms[0]
        over, fork, under = _TRUNK_FIRST if is_first else _TRUNK_BETWEEN
        if arm is layout.arms[-1]:
            over, fork, under = _TRUNK_LAST
        for row in rows:
            starts = row is rows[0]
            has_double = any(move.is_double for move in row)
            middle = _styled(f"{fork}─" if starts else f"{under} ", row, 1, latest)
            if row is rows[-1]:
                middle.append(" " + "·" * (reach - len(_joined(row, 1)) + 2) + " ", _WAITING)
                middle.append(_end(layout, arm))
            if has_double or (is_first and starts):
                lines.append(_styled(f"{over if starts else under} ", row, 0, latest))
            lines.append(middle)
            if has_double or (is_first and starts and layout.lead.is_double):
                lines.append(_styled(f"{under} ", row, 2, latest))
    left = [above, hub, below] + [""] * len(lines)
    lines = [Text(part.ljust(margin)) + line for part, line in zip(left, lines, strict=False)]
    return [line for line in lines if line.plain.strip()]


def held_picture(held: Iterable[Tile], playable: Iterable[Tile] = ()) -> Text:
    """Tiles by suit, with a star before each that may be played."""
    marked = set(playable)
    return Text("  " if marked else " ").join(
        Text(f"*[{tile.low}│{tile.high}]", _OPEN) if tile in marked else Text(f"[{tile.low}│{tile.high}]")
        for tile in sorted(held, key=lambda tile: (tile.low, tile.high))
    )


def _end(layout: Layout, arm: Arm) -> Text:
    if not layout.is_open(arm):
        return Text(f"{arm.shows} closed", _WAITING)
    return Text.assemble((str(arm.shows), _OPEN), " unstarted" if arm.kind == "unstarted" else "")


def _piece(move: Move) -> _Piece:
    if move.is_double:
        return f"┌{move.covers}┐", "├─┤", f"└{move.covers}┘"
    return " " * 5, f"[{move.covers}│{move.exposes}]", " " * 5


def _joined(moves: Sequence[Move], level: int) -> str:
    return "".join(_piece(move)[level] for move in moves)


def _styled(start: str, moves: Sequence[Move], level: int, latest: Move) -> Text:
    return Text.assemble(start, *((_piece(move)[level], _LATEST if move == latest else "") for move in moves))


def _folded(moves: Sequence[Move], room: int) -> list[list[Move]]:
    rows: list[list[Move]] = [[]]
    for move in moves:
        if rows[-1] and len(_joined([*rows[-1], move], 1)) > room:
            rows.append([])
        rows[-1].append(move)
    return rows
