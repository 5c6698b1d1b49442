"""Positions to write down, and what it is for two views to be the same."""

import random

from cyprus_sim import Game, Rules
from cyprus_sim._advice.positions import SeatFollower
from cyprus_sim._engine.table import HEAD_FIELDS
from cyprus_sim._game.notation.records import read_record


def positions(preset, options, seed, hands=2):
    """One game after each move of a match's first hands, which are played at random."""
    game, chance = Game(Rules(preset, **options), seed=seed, deal=seed % 3), random.Random(seed)
    while True:
        yield game
        if not game.hand_over:
            game.play(chance.choice(game.legal_moves()))
        elif game.match_over or game.hand + 1 == hands:
            return
        else:
            game.next_hand()


def facts(view, is_over=False):
    """Every public field, but for the key of `view.random()`, which comes from the seed.

    The points of a finished hand come from tiles that a seat's record does not have.
    """
    left_out = {"random_key", *(("score", "points", "fitting") if is_over else ())}
    if not view.played and not view.moves:
        left_out.add("fitting")  # another seat's leads, which no part of a view shows
    fields = {name: getattr(view._table, name) for name in HEAD_FIELDS if name not in left_out}
    return {**fields, "seat": view.seat, "held": list(view.held), "history": list(view.history)}


def replayed(text):
    replay = SeatFollower(read_record(text))
    replay.run()
    return replay


def seat_view(text):
    replay = replayed(text)
    return replay.view(replay.seat)
