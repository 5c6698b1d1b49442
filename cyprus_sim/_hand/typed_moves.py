"""From a move as a person gives it to the one legal move that it names."""

from dataclasses import replace
from numbers import Integral

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.words import listed, quoted, slug
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.tiles import USUAL_END, Move, Tile, TypedMove, parse_move
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._hand.refusals import MUST_PLAY, why_illegal, why_unplayable


def legal_move(view: View, given: object, is_you: bool = False) -> Move:
    """The member of `view.moves` that a `Move`, a `Tile` or a text names.

    With `is_you`, a refusal calls the seat "you". It can always follow that word: "cannot play 3-5: ...".
    """
    match given:
        case Move(Integral(), Integral(), Integral()):
            return _checked(view, given)
        case Tile(Integral(), Integral()):
            return _placed(view, TypedMove(given), is_you)
        case str() if slug(given) in ("draw", "pass"):
            who = "you" if is_you else f"seat {view.seat}"
            raise IllegalMoveError(
                f"cannot {slug(given)}: {MUST_PLAY}, and {who} can play {listed(view.moves)}"
            )
        case str():
            return _placed(view, parse_move(given), is_you)
        case Move() | Tile():
            raise InputError(
                f"a {type(given).__name__} is made of whole numbers, as in Move(3, 5) or Tile(3, 5)"
            )
    raise InputError(f'a move is a Move, a Tile or text such as "3-5", not {quoted(given)}')


def _checked(view: View, move: Move) -> Move:
    if move not in view.moves:
        raise IllegalMoveError(f"cannot play {move}: {why_illegal(view, move)}")
    # A lead covers nothing, so either way round it is the same move.
    return move if view.played else Move(move.tile.high, move.tile.low)


def _placed(view: View, typed: TypedMove, is_you: bool) -> Move:
    tile = typed.tile
    if reason := why_unplayable(view, tile, is_you):
        raise IllegalMoveError(f"cannot play {tile}: {reason}")
    if typed.covers is None:
        moves = [move for move in view.moves if move.tile == tile]
    elif tile.has(typed.covers):
        moves = [_checked(view, Move(typed.covers, tile.pips - typed.covers))]
    else:
        raise IllegalMoveError(
            f"cannot play {tile} on {typed.covers}: a tile must match the end, and it has no {typed.covers}"
        )
    if typed.end:
        moves = _on_named_end(view, moves, typed.end)
    if len(moves) > 1:
        choices = listed(f'"{move}"' for move in moves)
        raise InputError(f"{tile} fits in more than one place; write {choices}")
    return moves[0]


def _on_named_end(view: View, moves: list[Move], kind: str) -> list[Move]:
    """The legal moves that lay the same tile on an end of this kind, or on one that counts the same."""
    layout = layout_of(view)
    found = []
    for usual in dict.fromkeys(replace(move, end=USUAL_END) for move in moves):
        named = {arm.adds for arm in layout.open_arms(usual.covers) if arm.kind == kind}
        found += [
            move
            for move in view.moves
            if named
            and replace(move, end=USUAL_END) == usual
            and (not layout.sums_ends or layout.arm_for(move).adds in named)
        ]
    if not found:
        suits = listed(dict.fromkeys(move.covers for move in moves))
        raise IllegalMoveError(f"cannot play {moves[0].tile}: no open end of {suits} is {kind}")
    return found
