"""Positions in which a bot's own idea decides the move."""

import pytest

import cyprus_sim as cy
from tests.bots.helpers import positions

FOUR = cy.Rules(hand_size=4, draw="never")
BLOCK = cy.Rules("block", players=4, hand_size=3)
TEAM = cy.Rules("team", hand_size=3, draw="never", arms_first=False)
TIPS = ("pips", "end_tracking", "draw_counting", "keep_arm", "least_flexible")


def position(rules, held, plays):
    game = cy.Game(rules, held=held, seed=1)
    for move in plays.split(", "):
        game.play(move)
    return game.view()


def at_1_2_3_4(held, rules=FOUR):
    """The cross is complete, its ends show 1, 2, 3 and 4, and the seat to play holds these three tiles."""
    hands = ["6-6 4-6 5-6 0-6", f"1-6 {held}", "2-6 2-2 1-1 0-5", "3-6 3-3 4-4 2-5"]
    return position(rules, hands, "6-6, 1-6, 2-6, 3-6, 4-6")


def moves(view, *bots):
    return [str(cy.bot(bot).choose(view)) for bot in bots]


def test_heavy_first_sheds_its_heaviest_tile():
    assert moves(at_1_2_3_4("0-1 3-5 0-4"), "heavy-first") == ["3-5 on 3"]


def test_end_tracking_keeps_a_tile_for_most_ends():
    assert moves(at_1_2_3_4("3-4 0-1 0-0"), "heavy-first", "end-tracking") == ["3-4 on 4", "0-1 on 1"]


def test_end_tracking_counts_a_scarce_end_for_more():
    hands = ["1-2 2-6 0-1", "2-3 5-5 4-4", "3-6 4-5 0-0", "6-6 0-4 0-5"]
    view = position(BLOCK, hands, "1-2, 2-3, 3-6, 6-6")  # either move keeps one end, but fewer 6s are unseen
    assert moves(view, "heavy-first", {"ends_matched": 1}) == ["2-6 on 6", "2-6 on 6"]
    assert moves(view, "end-tracking") == ["0-1 on 1"]


def test_draw_counting_leaves_the_ends_at_which_the_next_player_passed():
    hands = ["1-2 4-6 2-4", "5-5 6-6 4-4", "2-3 0-0 0-5", "3-4 0-6 3-3"]
    view = position(BLOCK, hands, "1-2, 2-3, 3-4")
    assert set(view.seats[1].lacks) == {1, 2}
    assert moves(view, "heavy-first", "draw-counting") == ["4-6 on 4", "2-4 on 4"]


def test_keep_arm_spares_the_only_end_of_a_suit_that_it_still_holds():
    assert moves(at_1_2_3_4("4-5 0-4 0-1"), "heavy-first", "keep-arm") == ["4-5 on 4", "0-1 on 1"]


def test_keep_arm_covers_its_suit_if_another_arm_shows_it_too():
    hands = ["6-6 4-5 0-4 0-1", "4-6 2-2 3-3 0-0", "2-6 1-1 5-5 0-5", "1-6 0-3 3-5 2-5"]
    rules = FOUR.replace(arms_first=False)
    assert moves(position(rules, hands, "6-6, 4-6, 2-6, 1-6"), "keep-arm") == ["0-1 on 1"]
    hands[2:] = ["1-6 1-1 5-5 0-5", "1-4 0-3 3-5 2-5"]
    assert moves(position(rules, hands, "6-6, 4-6, 1-6, 1-4 on 1"), "keep-arm") == ["4-5 on 4"]


def test_least_flexible_first_plays_a_tile_that_fits_only_one_end():
    assert moves(at_1_2_3_4("3-4 0-1 5-5"), "heavy-first", "least-flexible") == ["3-4 on 4", "0-1 on 1"]


def test_point_grabber_takes_most_points_and_otherwise_sheds_pips():
    scoring = FOUR.replace(fives="single-end")
    assert moves(at_1_2_3_4("3-4 1-5 0-0", scoring), "heavy-first", "point-grabber") == [
        "3-4 on 4",
        "1-5 on 1",
    ]
    assert moves(at_1_2_3_4("3-4 1-5 0-0"), "point-grabber") == ["3-4 on 4"]


def test_partner_keeps_open_what_the_partner_has_shown():
    hands = ["9-9 3-8 0-2", "1-9 0-0 1-1", "2-9 2-2 3-3", "3-9 4-4 5-5", "4-9 6-6 7-7", "1-5 8-8 0-1"]
    view = position(TEAM, hands, "9-9, 1-9, 2-9, 3-9, 4-9, 1-5")
    assert moves(view, "heavy-first", "partner") == ["3-8 on 3", "0-2 on 2"]


def test_partner_closes_what_the_partner_lacks():
    hands = ["9-9 4-8 0-1", "1-9 0-0 1-1", "2-9 2-2 3-3", "6-7 4-4 5-5", "3-9 6-6 7-7", "4-9 8-8 0-2"]
    view = position(TEAM, hands, "9-9, 1-9 on 9, 2-9 on 9, 3-9 on 9, 4-9 on 9")
    assert moves(view, "heavy-first", "partner") == ["4-8 on 4", "0-1 on 1"]


@pytest.mark.parametrize("bot", ["partner", "point-grabber"])
def test_a_variants_bot_plays_heavy_first_elsewhere(bot):
    for game in positions(cy.Rules(players=6)):
        assert cy.bot(bot).choose(game.view()) == game.view().heaviest_move


@pytest.mark.parametrize("tip", TIPS)
def test_textbook_with_one_tip_left_plays_as_that_tips_bot(tip):
    textbook = cy.bot("textbook")
    assert tuple(textbook.parameters) == TIPS
    alone = textbook(**{other: 0 for other in TIPS if other != tip})
    own = cy.bot("heavy-first" if tip == "pips" else tip)
    for game in positions(cy.Rules(players=8)):
        assert alone.choose(game.view()) == own.choose(game.view())


@pytest.mark.parametrize("rules", [cy.Rules(), cy.Rules("star", players=5)], ids=str)
def test_each_rule_of_thumb_only_breaks_the_ties_of_those_before_it(rules):
    deciding = set()
    for game in positions(rules, 20):
        view = game.view()
        left = list(view.moves)
        for place, worth in enumerate(
            [
                lambda view, move: move.is_double,
                lambda view, move: sum(
                    any(tile.has(end) for tile in view.held_after(move)) for end in view.ends_after(move)
                ),
                lambda view, move: sum(t.has(move.covers) - t.has(move.exposes) for t in view.unseen),
            ]
        ):
            best = max(worth(view, move) for move in left)
            if worth(view, left[0]) < best:
                deciding.add(place)
            left = [move for move in left if worth(view, move) == best]
        assert cy.bot("rules-of-thumb").choose(view) == left[0]
    assert deciding == {0, 1, 2}


@pytest.mark.parametrize("rules", [cy.Rules(), cy.Rules("star", players=5)], ids=str)
def test_each_of_the_club_players_rules_only_breaks_the_ties_of_those_before_it(rules):
    def own_ends(view, move):
        return [end for end in view.ends_after(move) if any(tile.has(end) for tile in view.held_after(move))]

    def keeps_a_safe_suit(view, move):
        ends = own_ends(view, move)
        return any(ends.count(end) > sum(tile.has(end) for tile in view.unseen) for end in ends)

    in_order = [
        keeps_a_safe_suit,
        lambda view, move: move.is_double,
        lambda view, move: len(own_ends(view, move)),
        lambda view, move: -sum(any(tile.has(end) for end in view.ends_after(move)) for tile in view.unseen),
    ]
    deciding = set()
    for game in positions(rules, 20):
        view = game.view()
        left = list(view.moves)
        for place, worth in enumerate(in_order):
            best = max(worth(view, move) for move in left)
            if worth(view, left[0]) < best:
                deciding.add(place)
            left = [move for move in left if worth(view, move) == best]
        assert cy.bot("club-player").choose(view) == left[0]
    assert deciding == {0, 1, 2, 3}
