"""The worked cases and the rulings of the house rules in docs/reference/rules.md, played on the engine."""

import pickle

import pytest

import cyprus_sim as cy
from cyprus_sim import Game, InputError, Move, Rules, Tile
from cyprus_sim._game.tiles import parse_tiles, tile_set
from tests.engine.positions import by_seat, played, scored, wins

PENALTY = Rules(tally="penalty")


def boneyard_from(rules, held, first):
    """These tiles, and then the rest of the set."""
    first = parse_tiles(first)
    placed = {*first, *parse_tiles(" ".join(held))}
    return first + [tile for tile in tile_set(rules.top_pip) if tile not in placed]


def steps(game):
    return [(event.kind, event.seat) for event in game.history]


def after_drawing(first):
    rules, held = Rules(hand_size=2, draw=3), ["6-6 0-0", "0-1 0-2", "5-6 1-1", "4-6 2-2"]
    return played(rules, held, "6-6", boneyard=boneyard_from(rules, held, first))


def test_three_tiles_are_drawn_and_then_a_pass_if_the_fourth_is_the_first_fit():
    game = after_drawing("1-2 1-3 1-4 1-6")
    assert (steps(game)[1:], game.turn) == ([("draw", 1)] * 3 + [("pass", 1)], 2)


def test_two_tiles_are_drawn_and_the_second_is_played_if_it_fits():
    game = after_drawing("1-2 1-6 1-4")
    assert (steps(game)[1:], game.turn, game.legal_moves()) == ([("draw", 1)] * 2, 1, [Move(6, 1)])


@pytest.mark.parametrize("draw", ["until-playable", "one", "never"])
def test_the_seats_draw_in_turn_for_the_top_double_whatever_draw_says(draw):
    rules = Rules(players=5, hand_size=1, opening="draw-for-double", draw=draw)
    held = ["8-8", "0-1", "0-2", "0-3", "0-4"]
    game = played(rules, held, boneyard=boneyard_from(rules, held, "1-9 2-9 3-9 4-9 5-9 6-9 9-9"))
    seats = game.view().seats
    assert [seat.draws for seat in seats] == [2, 2, 1, 1, 1]
    assert (game.opener, game.legal_moves()) == (1, [Move(9, 9)])
    assert not any(seat.lacks for seat in seats)
    assert "Seat 1 drew 9-9, after 7 draws round the table." in str(game)


def test_a_top_double_in_the_reserve_is_dealt_again():
    rules = Rules(hand_size=6, opening="draw-for-double", reserve=2)
    games = [Game(rules, seed=1, deal=deal) for deal in range(200)]
    assert {len(game.boneyard) for game in games} == {2, 3, 4}
    held = [tile_set(6)[start : start + 6] for start in range(0, 24, 6)]
    assert {len(Game(rules, held=held, seed=seed).boneyard) for seed in range(20)} == {2, 3}
    with pytest.raises(InputError, match="would be dealt again: give a seat 6-6"):
        Game(rules, held=held, boneyard=tile_set(6)[24:])


def test_the_last_winner_without_a_double_is_passed_over():
    rules = Rules(hand_size=2, opening="last-winner")
    game = played(rules, ["6-6 0-1", "0-2 0-3", "0-4 0-5", "1-1 1-2"], hand=1, last_winner=2)
    assert (game.opener, game.legal_moves()) == (3, [Move(1, 1)])
    assert not game.view().seats[2].may_hold.doubles
    assert game.view().seats[1].may_hold.doubles


def test_a_matchs_first_hand_has_no_last_winner():
    rules, held = Rules(hand_size=2, opening="last-winner"), ["0-0 0-1", "0-2 0-3", "6-6 2-2", "1-1 1-2"]
    assert played(rules, held).legal_moves() == [Move(6, 6), Move(2, 2)]
    with pytest.raises(InputError, match="only under opening=last-winner, and from hand 1 on"):
        played(rules, held, last_winner=1)
    with pytest.raises(InputError, match="hand 1 depends on who won the hand before"):
        played(rules, held, hand=1)


@pytest.mark.parametrize(
    ("options", "totals", "opener", "winner"),
    [
        ({}, [6, 9, 6, 12, 10, 11], 2, 2),
        ({}, [6, 9, 6, 12, 10, 11], 3, 0),
        ({"teams": True}, [4, 9, 10, 5, 11, 12], 1, 0),
        ({"teams": True}, [4, 9, 10, 4, 11, 12], 1, 3),
        ({"teams": True, "team_block": "lowest-team"}, [4, 9, 10, 5, 11, 12], 1, 3),
        ({"teams": True}, [None, 9, 10, 5, 11, 12], 1, 0),
    ],
)
def test_of_several_winners_the_first_from_the_opener_counts(options, totals, opener, winner):
    rules = Rules(players=6, opening="last-winner", **options)
    assert scored(rules, totals, opener=opener)["winner"] == winner


def test_after_a_double_the_same_seat_passes_if_it_must():
    rules = Rules(hand_size=3, double_again=True, arms_first=False, draw="never")
    held = ["6-6 3-6 0-0", "3-3 0-1 0-2", "3-4 1-1 1-2", "4-5 2-2 2-4"]
    game = played(rules, held, "6-6")
    assert steps(game)[1:] == [("pass", 1), ("pass", 2), ("pass", 3)]  # the lead earns no second turn
    game.play("3-6")
    game.play("3-3")
    assert (steps(game)[-2:], game.turn) == ([("play", 1), ("pass", 1)], 2)


def test_after_a_double_the_same_seat_passes_at_an_empty_boneyard():
    rules = Rules(double_again=True, arms_first=False)
    held = ["6-6 3-6 0-6 1-6 2-6 4-6 5-6", "3-3 0-0 0-1 0-2 1-1 1-2 2-2"]
    held += ["0-3 1-3 2-3 3-4 3-5 0-4 0-5", "1-4 1-5 2-4 2-5 4-4 4-5 5-5"]
    game = played(rules, held, "6-6", "3-6", "3-3")
    assert (steps(game)[-2:], game.turn, game.boneyard) == ([("play", 1), ("pass", 1)], 2, ())


def test_a_double_earns_a_play_and_a_last_tile_still_ends_the_hand():
    rules = Rules("block", players=2, hand_size=3, double_again=True)
    game = played(rules, ["3-6 0-1 0-2", "3-3 6-6 3-4"], "3-6", "3-3", "3-4", "6-6")
    assert ([seat for kind, seat in steps(game) if kind == "play"], game.winners) == ([0, 1, 1, 1], (1,))


def test_a_double_blank_left_in_hand_costs_what_the_rules_say():
    held = [[Tile(2, 3)], [Tile(0, 0)], [], [Tile(4, 5)]]
    assert by_seat(scored(Rules(double_blank=50), held=held)) == [0, 0, 64, 0]


def test_a_double_blank_loses_a_block_but_as_the_spinner_costs_nothing():
    rules = Rules(double_blank=50)
    assert by_seat(scored(rules, [0, 4, 7, 12], opener=2, spinner=1)) == [0, 71, 0, 0]
    assert by_seat(scored(rules, [3, 4, 7, 12], opener=0, spinner=0)) == [23, 0, 0, 0]


def test_bots_read_what_a_tile_would_cost():
    game = played(Rules(hand_size=2, double_blank=50), ["6-6 0-0", "0-1 0-2", "5-6 1-1", "4-6 2-2"])
    view = game.view()
    assert [(move.pips, view.cost_of(move), view.cost_of(move.tile)) for move in view.moves] == [
        (12, 12, 12),
        (0, 50, 50),
    ]


class Costliest:
    def choose(self, views):
        return views.best(views.costs[views.actions.tile])


def test_shedding_the_costliest_tile_saves_points_in_lanes_and_in_batches():
    def costliest(view, move):
        return view.cost_of(move)

    rules = Rules(double_blank=100, tally="penalty")
    assert not cy.bot(costliest)._entrant(rules).not_in_lanes
    bots = [costliest, Costliest(), "heavy-first"]
    result = cy.tournament(bots, field="heavy-first", rules=rules, hands=12_000, seed=1, workers=1)
    function, batch, plain = (bot["points_per_hand"]["mean"] for bot in result.to_dict()["bots"])
    assert function == batch < plain - 1


def test_penalties_after_going_out():
    table = scored(PENALTY, [5, 3, None, 9], spinner=6)
    assert (by_seat(table, "score"), wins(table)) == ([5, 3, 0, 9], [0, 0, 1, 0])


def test_penalties_after_a_block():
    assert by_seat(scored(PENALTY, [4, 10, 7, 12], opener=1, spinner=3), "score") == [0, 16, 7, 12]


def test_pairs_pool_their_penalties_and_a_winning_pair_adds_nothing():
    assert by_seat(scored(Rules("team", tally="penalty"), [3, None, 8, 5, 7, 2])) == [8, 0, 10] * 2


@pytest.mark.parametrize(("before", "over"), [([99, 28, 31, 71], False), ([99, 29, 31, 71], True)])
def test_all_play_on_while_the_lowest_are_level(before, over):
    table = scored(PENALTY, [5, 3, None, 9], scores=before)
    assert (by_seat(table, "score")[::2], table["match_over"]) == ([104, 31], over)


def test_the_lowest_score_wins_the_match():
    game = played(Rules(hand_size=1, tally="penalty", rounds=1), ["6-6", "0-1", "0-2", "0-3"], "6-6")
    assert (game.scores, game.match_winners) == ((0, 1, 2, 3), (0,))
    assert "Penalty points: 1 to seat 1" in str(game)


@pytest.mark.parametrize(
    "other",
    [
        {"fives": "single-end"},
        {"block_points": "others-minus-own"},
        {"block_tie": "nobody"},
        {"partner_pips": "exclude"},
    ],
)
def test_penalties_are_refused_with_other_ways_to_score(other):
    with pytest.raises(InputError, match=f"set {next(iter(other))}=.*, or tally=winner"):
        Rules(tally="penalty", **other)


@pytest.mark.parametrize(("typed", "kept"), [(1, "one"), ("1", "one"), (3, 3), (" 3", 3), ("Three", 3)])
def test_a_limit_of_draws_has_one_spelling(typed, kept):
    rules = Rules(draw=typed)
    assert (rules.draw, Rules(**rules.to_dict())) == (kept, rules)
    options = Game(rules).view().rules
    assert (options.draw, options.most_draws) == (("one", 1) if kept == "one" else ("three", 3))


@pytest.mark.parametrize("typed", [0, 10, 2.5, True, "", "ten", [3]])
def test_other_limits_are_refused(typed):
    with pytest.raises(InputError, match="draw"):
        Rules(draw=typed)


def test_rules_that_were_pickled_without_these_options_play_as_before():
    old = Rules("blind")
    for option in ("double_again", "double_blank", "tally"):
        del vars(old)[option]
    assert pickle.loads(pickle.dumps(old)).to_dict() == Rules("blind").to_dict()
