"""The view against plain lists worked out from `Game`, and compiled against plain Python."""

import pickle
import random
from collections import Counter

import pytest

import cyprus_sim as cy
from cyprus_sim._engine import masks
from cyprus_sim._game.presets import OPTIONS
from cyprus_sim._game.tiles import tile_set
from tests.bots.helpers import assert_compiled_as_in_python, positions
from tests.engine.batch import OneTable

RULES = [
    cy.Rules(),
    cy.Rules("team+scoring+blind", players=8),
    cy.Rules("star", players=5),
    cy.Rules("block", players=3),
    cy.Rules(players=6, fives="sum-of-ends", arms_first=False, opening="highest-double"),
]


def suits_of(tiles):
    return {half for tile in tiles for half in (tile.low, tile.high)}


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_tile_sets_behave_as_sets(rules):
    for game in positions(rules, 1):
        view, held = game.view(), set(game.held[game.turn])
        played = {event.move.tile for event in view.history if event.is_play}
        assert list(view.held) == [tile for tile in reversed(tile_set(9)) if tile in held]
        assert set(view.played) == played
        assert set(view.unseen) == set(tile_set(rules.top_pip)) - held - played
        assert (len(view.held), view.held.pips) == (len(held), sum(tile.pips for tile in held))
        assert set(view.held.suits) == suits_of(held)
        assert set(view.held.doubles) == {tile for tile in held if tile.is_double}
        assert set(view.held.matching(view.open)) == {t for t in held if suits_of([t]) & set(view.open)}
        assert (view.held | view.played) - view.played == view.held
        assert not view.held & view.unseen
        for suit in range(-20, 70, 3):
            assert set(view.held.suit(suit)) == {tile for tile in held if tile.has(suit)}
            assert (suit in view.held.suits) == (suit in suits_of(held))
            assert (cy.Tile(suit, 1) in view.held) == (cy.Tile(suit, 1) in held)
            assert view.ends.count(suit) == list(view.ends).count(suit)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_what_a_move_would_do_is_what_it_does(rules):
    for game in positions(rules):
        view, seat = game.view(), game.turn
        assert [view.moves[place] for place in range(len(view.moves))] == game.legal_moves()
        assert (view.moves[0], view.moves[-1]) == (view.heaviest_move, game.legal_moves()[-1])
        for move in view.moves:
            after = game.copy()
            after.play(move)
            seen = after.view(seat)
            assert view.ends_after(move) == seen.ends
            assert len(seen.ends) == rules.arms
            assert view.open_after(move) == seen.open
            assert set(view.held_after(move)) == set(view.held) - {move.tile}
            assert seen.last_play(seat).move == move
            if not after.hand_over:
                assert view.fives_for(move) == seen.seats[seat].score - view.seats[seat].score


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_each_seat_shows_its_part_of_the_history(rules):
    for game in positions(rules):
        view = game.view()
        assert view.boneyard_size == len(game.boneyard)
        assert view.partner == (view.seat + rules.players // 2 * rules.teams) % rules.players
        assert view.seats[view.seat + 1].number == view.next_seat
        assert view.seats[view.seat - 1].number == view.previous_seat
        for seat in view.seats:
            own = [event for event in view.history if event.seat == seat.number]
            plays, kinds = [event for event in own if event.is_play], Counter(event.kind for event in own)
            assert (seat.size, seat.draws, seat.passes) == (
                len(game.held[seat.number]),
                kinds["draw"],
                kinds["pass"],
            )
            assert set(seat.suits_played) == suits_of(event.move.tile for event in plays)
            assert seat.last_play == plays[-1] if plays else not seat.last_play.exists
            assert set(game.held[seat.number]) <= set(seat.may_hold)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_view_knows_the_rules(rules):
    seen = cy.Game(rules, seed=1).view().rules
    assert [getattr(seen, option) for option in OPTIONS] == [
        getattr(rules, option) or 0 for option in OPTIONS
    ]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_swapping_hidden_tiles_changes_neither_the_view_nor_any_move(rules):
    chance = random.Random(1)
    bots = [cy.bot(name) for name in ("random", "heavy-first", "end-tracking", "draw-counting")]
    for game in positions(rules, 2):
        twin, hidden = game.copy(), list(game.view().unseen)
        table = OneTable(twin._tables)
        chance.shuffle(hidden)
        for seat in set(range(rules.players)) - {game.turn}:
            table["held"][seat] = masks.mask_of(hidden.pop() for _ in game.held[seat])
        table["deck"][: len(hidden)] = [masks.place_of(tile) for tile in hidden]
        assert pickle.dumps(twin.view()) == pickle.dumps(game.view())
        assert [bot.choose(twin.view()) for bot in bots] == [bot.choose(game.view()) for bot in bots]


SIX_FIVE = cy.Tile(6, 5)


@cy.strategy
def reads_everything(view, move):
    after, ends, rules = view.held_after(move), view.ends_after(move), view.rules
    total = after.pips + len(after.doubles | view.played.suit(move.exposes + 7)) + (SIX_FIVE in view.unseen)
    total += len(after.matching(view.open_after(move))) + len(ends.matching(after.suits - view.open))
    total += len(view.moves) + view.moves[-1].pips + (move == view.heaviest_move) + (move in view.moves)
    total += view.partner + view.opener + view.spinner + view.boneyard_size + view.hand + view.fives_for(move)
    total += rules.teams + rules.target + (rules.fives == "off") + (rules.opening != "any-double")
    for tile in after - view.unseen:
        total += tile.high * tile.has(move.covers) + (tile == move.tile)
    for suit in ends:
        total += suit * (suit in view.ends) + ends.count(suit)
    for seat in view.seats:
        total += seat.size + seat.draws + seat.passes + seat.score + len(seat.may_hold) + len(seat.lacks)
        total += len(seat.suits_played & view.open) + seat.last_play.exposes + (not seat.lacks)
        total += int(100 * seat.chance_to_match(ends.suits))
    for event in view.history:
        total += event.seat * event.is_draw + len(event.open) + event.move.covers + (event.kind == "pass")
    if view.history:
        total += view.history[-1].seat + view.last_play(view.seat - 12).exists
    return (total * 7919 + int(1000 * view.random())) % 101


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_part_of_the_view_compiles_and_equals_plain_python(rules):
    assert_compiled_as_in_python(reads_everything, rules, deals=4, in_matches=True)


def test_random_numbers_differ_by_call_and_turn_and_repeat_by_position():
    numbers = []
    for game in positions(cy.Rules(), 4):
        view = game.view()
        numbers += [view.random(), view.random()]
        assert game.view().random() == numbers[-2]
    assert len(set(numbers)) == len(numbers)
    assert 0.4 < sum(numbers) / len(numbers) < 0.6
