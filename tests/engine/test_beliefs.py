"""Beliefs are sound, and equal their obvious twin: a set of tiles that each tile held cannot be."""

import math
import random

import pytest

from cyprus_sim._engine import beliefs, masks
from cyprus_sim._game.presets import PRESETS
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Tile, tile_set
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.one_table import fields_of
from tests.engine.rule_sets import at_every_table, name_of, random_rules


class NaiveBeliefs:
    """For each seat, oldest tile first, the tiles that it cannot be."""

    def __init__(self, game, last_winner):
        self.rules, self.events = game.rules, 0
        self.tiles = tile_set(game.rules.top_pip)
        self.doubles = [tile for tile in self.tiles if tile.is_double]
        self.cannot_be = [[set() for _ in range(game.rules.hand_size)] for _ in game.held]
        players = game.rules.players
        opening, first_seat = game.rules.opening, game.hand if last_winner is None else last_winner
        if opening == "last-winner":
            opening = "first-double" if game.hand else "any-double"
        if opening == "any-double":
            self.forbid(set(range(players)) - {game.opener}, self.doubles[-1:])
        if opening == "first-double":
            in_turn = [(first_seat + step) % players for step in range(players)]
            self.forbid(in_turn[: in_turn.index(game.opener)], self.doubles)

    def forbid(self, seats, tiles):
        for seat in seats:
            for ruled_out in self.cannot_be[seat]:
                ruled_out.update(tiles)

    def follow(self, history):
        for event in history[self.events :]:
            slots = self.cannot_be[event.seat]
            if event.is_play:
                if self.events == 0 and self.rules.opening == "highest-double":
                    self.forbid(range(self.rules.players), self.doubles[event.covers + 1 :])
                del slots[next(i for i, ruled_out in enumerate(slots) if event.move.tile not in ruled_out)]
            else:
                self.forbid([event.seat], [t for t in self.tiles if any(map(t.has, event.open))])
                slots += [set()] if event.is_draw else []
            self.events += 1

    def room_for(self, seat, tile):
        return sum(tile not in ruled_out for ruled_out in self.cannot_be[seat])


def room_for(table, seat, tile):
    """How many of the seat's tiles the engine thinks could be this one."""
    counts = [tile.low, tile.high, *([beliefs.NOT_DEALT] if table.not_dealt & masks.mask_of([tile]) else [])]
    return min(beliefs.may_have(table, seat, count) for count in counts)


def check(game, naive, chance):
    naive.follow(game.history)
    table, viewer = fields_of(game._tables), chance.randrange(game.rules.players)
    view = game.view(viewer)
    unseen = list(view.unseen)
    for seat, held in enumerate(game.held):
        # The sets are nested, so the tiles fit them if the k most restricted have room for k.
        rooms = sorted(room_for(table, seat, tile) for tile in held)
        assert all(room > place for place, room in enumerate(rooms))
        assert not any(tile.has(suit) for suit in view.seats[seat].lacks for tile in held)
        assert set(held) <= set(view.seats[seat].may_hold)
        if any(tile.has(suit) for suit in view.open for tile in held):
            assert 0 < view.seats[seat].chance_to_match(view.open) <= 1

    seat = (viewer + chance.randrange(1, game.rules.players)) % game.rules.players
    rooms = {tile: naive.room_for(seat, tile) for tile in unseen}
    assert {tile: room_for(table, seat, tile) for tile in unseen} == rooms
    assert set(view.seats[seat].may_hold) == {tile for tile in unseen if rooms[tile]}


def play_and_check(rules, seed):
    chance = random.Random(seed)
    last_winner = chance.randrange(rules.players) if rules.opening == "last-winner" and seed else None
    game = Game(rules, seed=seed, hand=seed, last_winner=last_winner)
    naive = NaiveBeliefs(game, last_winner)
    check(game, naive, chance)
    while not game.hand_over:
        game.play(chance.choice(game.legal_moves()))
        check(game, naive, chance)


@pytest.mark.parametrize("case", [case for preset in PRESETS for case in at_every_table(preset)], ids=name_of)
def test_beliefs_under_every_preset(case):
    play_and_check(Rules(case[0], **case[1]), seed=case[1]["players"])


def test_beliefs_under_random_rules():
    chance = random.Random(2)
    for seed in range(80):
        preset, options = random_rules(chance)
        play_and_check(Rules(preset, **options), seed)


def test_a_tile_drawn_after_a_miss_may_be_anything():
    game = Game(Rules(hand_size=2, draw="one"), held=["6-6 5-6", "0-1 1-2", "4-6 0-2", "3-6 0-3"], seed=1)
    game.play("6-6")
    assert [event.kind for event in game.history[1:]] == ["draw", "pass"]
    assert list(game.view().seats[1].lacks) == [6]
    for move in ["4-6", "3-6"]:
        game.play(move)
    assert Tile(5, 6) not in game.view(2).seats[1].may_hold
    assert Tile(5, 6) in game.view(2).seats[0].may_hold


def test_the_chance_to_match_is_exact_while_nothing_is_known():
    game = Game("sebastopol", seed=3)
    game.play("6-6")
    view = game.view(game.opener)
    unseen, sixes = len(view.unseen), len(view.unseen.suit(6))
    exact = 1 - math.comb(unseen - sixes, 7) / math.comb(unseen, 7)
    assert view.seats[game.opener + 3].chance_to_match(view.open) == pytest.approx(exact)
