"""Why the engine refuses a move, in words. Nothing here decides what is legal."""

from cyprus_sim._base.words import listed
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import END_WORDS, Move, Tile, set_name

MUST_PLAY = "a player who can play may neither draw nor pass"


def why_illegal(view: View, move: Move) -> str:
    """A clause that names the rule which an illegal move breaks. It needs no history."""
    if reason := why_unplayable(view, move.tile):
        return reason
    if move.covers not in view.open and view.played:
        return f"{_why_closed(view, [move.covers])}; {move.tile} fits on {move.exposes}"
    if move.end not in END_WORDS:
        return f"a move's end is 0, 1 or 2, not {move.end}"
    if view.rules.fives != "sum-of-ends":
        return "arms of one suit are one move unless fives=sum-of-ends, so its end must be 0"
    return f"no {END_WORDS[move.end]} end of {move.covers} is a move of its own here, so its end must be 0"


def why_unplayable(view: View, tile: Tile, is_you: bool = False) -> str:
    """Why the tile has no legal move on any end; nothing if it has one."""
    if tile.low < 0 or tile.high > view.rules.top_pip:
        name = str(tile) if tile.low >= 0 else f"tile with a half of {tile.low}"
        return f"a {set_name(view.rules.top_pip)} set has no {name}"
    if tile not in view.held:
        lacking = f"you do not hold {tile}" if is_you else f"seat {view.seat} does not hold {tile}"
        return f"{lacking}, which is already on the table" if tile in view.played else lacking
    playable = dict.fromkeys(move.tile for move in view.moves)
    if tile in playable:
        return ""
    if not playable:
        return f"seat {view.seat} has no move now"
    if view.played:
        return _why_closed(view, sorted({tile.low, tile.high}))
    top_double = "the set's top double"
    rule = {"highest-double": "the highest double", "top-double": top_double, "draw-for-double": top_double}
    return f"the opener must lead {rule.get(view.rules.opening, 'a double')}: {listed(playable)}"


def _why_closed(view: View, suits: list[int]) -> str:
    if any(suit in view.ends for suit in suits):
        return (
            f"all {view.rules.arms} arms must be started before any is extended, "
            f"so only the spinner's suit, {view.spinner}, is open"
        )
    shown = listed(sorted(view.open), "and")
    return f"a tile must match an open end, and those show {shown}, not {listed(suits)}"
