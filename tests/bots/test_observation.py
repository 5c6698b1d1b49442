"""The observation holds the own hand and the public facts: all of them, and nothing else."""

import random
from collections import Counter

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.observation import observation_high, observation_layout, observation_size, observe
from cyprus_sim._engine import masks
from cyprus_sim._game.tiles import tile_set
from cyprus_sim._hand import one_table
from tests.engine.positions import last_winner_of
from tests.engine.rule_sets import name_of, random_rules

CASES = [
    ("standard", {}),
    ("standard", {"players": 6}),
    ("star", {"players": 5}),
    ("block+scoring", {"players": 2}),
    ("team+scoring+blind", {"players": 10}),
    ("standard", {"players": 5, "fives": "sum-of-ends", "arms_first": False, "reserve": 2}),
    ("standard", {"top_pip": 9, "hand_size": 2, "draw": "one", "opening": "highest-double"}),
    (
        "standard",
        {"players": 5, "hand_size": 3, "opening": "draw-for-double", "draw": 3, "double_again": True},
    ),
    ("standard", {"opening": "last-winner", "tally": "penalty", "double_blank": 100, "target": 1000}),
    *(random_rules(random.Random(seed)) for seed in range(12)),
]


def stages(rules, hands=3):
    """A game at every turn of a match's first hands, and as each ends."""
    chance, game = random.Random(1), cy.Game(rules, seed=1)
    for _ in range(hands):
        yield game
        while not game.hand_over:
            game.play(chance.choice(game.legal_moves()))
            yield game
        if game.match_over:
            return
        game.next_hand()


def fields_of(view):
    row = observe(view)
    return {name: row[columns].tolist() for name, columns in observation_layout(view.rules).items()}


def numbers(digits, each):
    return (np.reshape(digits, (-1, each)) @ 100 ** np.arange(each)).tolist()


def history_from(fields, rules):
    """As docs/guides/learning.md says to read it."""
    tiles, events, ends = tile_set(rules.top_pip)[::-1], [], Counter()
    first_seat = fields["first_seat"].index(1)
    for number in range(sum(fields.get("opening_draws", []))):
        events.append(("draw", (first_seat + number) % rules.players, set()))
    limit = {"one": 1, "until-playable": 55, "never": 0}.get(rules.draw, rules.draw)
    for order in range(1, sum(fields["played"]) + 1):
        column = fields["played_order"].index(order)
        seat, covers = fields["played_by"][column] - 1, fields["played_on"][column] - 1
        end = fields["played_end"][column] if "played_end" in fields else 0
        move = cy.Move(covers, tiles[column].pips - covers, end)
        events.append(("play", seat, move))
        if order == 1:
            spinner, ends[covers] = covers, rules.arms
        ends[covers] -= 1
        ends[move.exposes] += 1
        suits = {spinner} if rules.arms_first and order <= rules.arms else set(+ends)
        draws, passes = fields["draws_after"][column], fields["passes_after"][column]
        if rules.double_again and move.is_double and order > 1:
            seat -= 1
        for step in range(passes + 1):
            seat, drawn = (seat + 1) % rules.players, min(draws, limit)
            events += [("draw", seat, suits)] * drawn + [("pass", seat, suits)] * (step < passes)
            draws -= drawn
    return events


@pytest.mark.mostly_slow
@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_every_public_fact_and_the_own_hand_can_be_read_back(case):
    rules = cy.Rules(case[0], **case[1])
    tiles, suits, players = tile_set(rules.top_pip)[::-1], range(rules.top_pip + 1), rules.players
    for turn, game in enumerate(stages(rules)):
        view = game.view(turn % players)
        fields, seats = fields_of(view), [view.seats[view.seat + step] for step in range(players)]
        assert history_from(fields, rules) == [
            (each.kind, (each.seat - view.seat) % players, each.move if each.is_play else set(each.open))
            for each in game.history
        ]
        assert fields["held"] == [tile in game.held[view.seat] for tile in tiles]
        assert fields["played"] == [tile in view.played for tile in tiles]
        assert fields["ends"] == [view.ends.count(suit) for suit in suits]
        assert fields["open"] == [suit in view.open for suit in suits]
        assert fields["lacks"] == [suit in seat.lacks for seat in seats for suit in suits]
        for name in ("size", "draws", "passes"):
            assert fields[name] == [getattr(seat, name) for seat in seats]
        last_winner = last_winner_of(game)
        for name, marked in (
            ("turn", game.turn),
            ("opener", game.opener),
            ("first_seat", game.hand % players if last_winner is None else last_winner),
        ):
            assert fields[name] == [seat.number == marked for seat in seats]
        assert fields["boneyard_size"] == [len(game.boneyard)]
        assert numbers(fields["hand"], 5) == [game.hand]
        assert numbers(fields["score"], 5) == [game.scores[seat.number] for seat in seats]
        assert numbers(fields["points"], 2) == [game.points[seat.number] for seat in seats]
        row = observe(view)
        assert (row.dtype, row.shape) == (np.int8, (observation_size(rules),))
        assert ((row >= 0) & (row <= observation_high(rules))).all()


def redealt(game, viewer, chance):
    """The same public play from another deal: the tiles that the viewer never saw change places."""
    start = cy.Game(game.rules, seed=game.seed)
    unseen = list(game.view(viewer).unseen)
    swap = dict(zip(pair := chance.sample(unseen, 2), pair[::-1], strict=True))
    *held, boneyard = ([swap.get(tile, tile) for tile in tiles] for tiles in (*start.held, start.boneyard))
    try:
        twin = cy.Game(game.rules, seed=game.seed + 1, held=held, boneyard=boneyard)
        for event in game.history:
            if event.is_play:
                twin.play(event.move)
    except (cy.InputError, cy.IllegalMoveError):
        return None
    public = [[(each.kind, each.seat) for each in one.history] for one in (game, twin)]
    return twin if public[0] == public[1] and twin.turn == game.turn and twin.held != game.held else None


@pytest.mark.mostly_slow
@pytest.mark.parametrize("case", CASES[:7], ids=name_of)
def test_hidden_tiles_never_change_it(case):
    rules, chance, compared = cy.Rules(case[0], **case[1]), random.Random(1), 0
    for game in stages(rules, hands=1):
        for viewer in chance.choices(range(rules.players), k=0 if game.hand_over else 4):
            if twin := redealt(game, viewer, chance):
                assert (observe(twin.view(viewer)) == observe(game.view(viewer))).all()
                compared += 1
    assert compared >= 10


def test_large_numbers_do_not_overflow():
    game = cy.Game(seed=1, hand=10**9)
    game._tables["score"][0, :4] = scores = [2**31 - 1, 100_000, 128, 0]
    fields = fields_of(game.view(0))
    assert (numbers(fields["hand"], 5), numbers(fields["score"], 5)) == ([10**9], scores)


def test_a_lead_looks_the_same_whichever_way_round_a_bot_gave_it():
    game = cy.Game("block", seed=1)
    lead = next(move for move in game.legal_moves() if not move.is_double)
    twin = game.copy()
    game.play(lead)
    one_table.play_move(twin._tables, masks.decode(masks.turned_round(masks.encode(lead))))
    assert fields_of(twin.view()) == fields_of(game.view())
