"""A `Game` in numbers: actions in, payoffs out."""

import operator
from typing import Any

from cyprus_sim._base.errors import IllegalMoveError
from cyprus_sim._base.words import quoted
from cyprus_sim._bots.actions import actions_for
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game


def legal_actions(game: Game) -> list[int]:
    """In ascending order."""
    return sorted(map(actions_for(game.rules).index, game.legal_moves()))


def move_of(rules: Rules, action: Any) -> Move:
    actions = actions_for(rules)
    try:
        number = -1 if isinstance(action, bool) else operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(actions):
        raise IllegalMoveError(
            f"an action is a whole number from 0 to {len(actions) - 1}, not {quoted(action)}"
        )
    return actions[number]


def play_action(game: Game, action: object) -> None:
    """An illegal action raises `IllegalMoveError` with the rule that it breaks, and changes nothing."""
    move = move_of(game.rules, action)
    # `Game` takes a lead either way round, but only one of the two actions is listed as legal.
    if move.covers < move.exposes and not (view := game.view()).played and move in view.moves:
        lead = actions_for(game.rules).index(Move(move.exposes, move.covers))
        raise IllegalMoveError(f"cannot lead {move}: a lead covers its higher half, so take action {lead}")
    game.play(move)


def win_shares(rules: Rules, winners: tuple[int, ...]) -> list[float]:
    """By seat. A tie splits the win among the sides, and partners both have their pair's share."""
    seats_a_side = rules.players // sides(rules)
    return [seats_a_side / len(winners) if seat in winners else 0.0 for seat in range(rules.players)]
