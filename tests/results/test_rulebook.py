"""The search for rules, and the bots that follow its lists."""

import pytest

import cyprus_sim as cy
from experiments import results
from experiments.rulebook import rules, search
from experiments.rulebook.follower import choice, follower
from experiments.studies import club_player
from experiments.studies.lab import Lab

FEW = (rules.double, rules.most_ends, rules.starve, rules.light)
HANDS = {"players": 4, "hands": 8, "seed": 5}


@pytest.fixture(scope="module")
def positions():
    return search.positions_of("heavy-first", FEW, **HANDS)


def test_a_lists_regret_is_what_its_moves_give_up_to_expert(positions):
    expert, in_order, regret = cy.bot("expert"), [rules.most_ends, rules.starve], 0
    rows = cy.decisions("heavy-first", field="expert", features=[], moves="chosen", progress=False, **HANDS)
    for row in rows.itertuples():
        game = cy.Game(seed=row.seed, deal=row.deal)
        for move in filter(None, row.plays.split(", ")):
            game.play(move)
        view = game.view()
        chances = {move: expert(view, move) for move in view.moves}
        regret += max(chances.values()) - chances[choice(in_order, view)]
    assert regret > 0
    assert positions.regret(("most_ends", "starve")) == pytest.approx(regret)
    assert positions.saving(()) == 0


def test_a_wide_beam_finds_the_best_list_of_each_length(positions):
    names = [rule.__name__ for rule in FEW]
    one, two = search.best_lists([positions], longest=2, width=len(FEW))
    assert positions.regret(one) == min(positions.regret((name,)) for name in names)
    assert positions.regret(two) == min(positions.regret((a, b)) for a in names for b in names if a != b)
    assert positions.regret(two) < positions.regret(one)


@pytest.mark.parametrize(
    ("bot", "in_order"), [("club-player", rules.CLUB_PLAYER), ("rules-of-thumb", rules.RULES_OF_THUMB)]
)
def test_a_built_in_bot_makes_the_moves_of_its_list(bot, in_order):
    for players in (4, 6, 10):
        bots = [bot, follower("listed", in_order)]
        moves = cy.decisions(bots, players=players, hands=300, features=[], seed=1, progress=False)
        assert moves[bot].equals(moves["listed"])


def test_club_player_is_the_list_that_the_stored_search_picks():
    savings = club_player.searched(Lab(results.ROOT / "results", "club-player"))
    assert club_player.picked(savings) == tuple(rule.__name__ for rule in rules.CLUB_PLAYER)
