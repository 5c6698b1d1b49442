"""From what the player types to a legal move, with a slip explained to them."""

import re

from cyprus_sim._base.errors import IllegalMoveError
from cyprus_sim._base.words import listed
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import END_WORDS, Move, parse_move
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._hand.typed_moves import legal_move

_AN_END = re.compile(r"(?:on\s*)?(\d(?:\s+[a-z]+)?)", re.IGNORECASE)


def bare_move(line: str) -> str:
    """The line without a verb before the tile."""
    return re.sub(r"^(?:play|lead)\s+", "", line, flags=re.IGNORECASE)


def read_move(view: View, text: str) -> Move:
    try:
        return legal_move(view, text, is_you=True)
    except IllegalMoveError as slip:
        raise IllegalMoveError(f"You {slip}. Try again.") from None


def which_end(view: View, text: str) -> str:
    """The question to ask if the text is a bare tile that fits in several places; otherwise nothing."""
    if text.lower() in ("draw", "pass"):
        return ""
    typed = parse_move(text)
    moves = [move for move in view.moves if move.tile == typed.tile]
    if len(moves) < 2 or typed.covers is not None or typed.end:
        return ""
    layout = layout_of(view)
    with_kinds = {move.covers for move in moves if move.end in END_WORDS}
    ends = [
        f"{move.covers} {layout.arm_for(move).kind}" if move.covers in with_kinds else move.covers
        for move in moves
    ]
    return f"{typed.tile} fits in more than one place. On which end: {listed(sorted(map(str, ends)))}?"


def with_end(tile: str, answer: str) -> str:
    """The whole move, if the answer names an end; otherwise the answer, as a new command."""
    end = _AN_END.fullmatch(answer)
    return f"{tile} on {end[1]}" if end else answer
