"""Comparisons, explanations and stored runs under the house rules."""

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._chapters.bot_arguments import BotArguments
from tests.compare.bots import holds_doubles
from tests.tournament.helpers import figures, play
from tests.why.helpers import compare

PENALTY = cy.Rules(tally="penalty")
HOUSES = [
    cy.Rules(tally="penalty", double_blank=100, opening="last-winner"),
    cy.Rules("team", players=6, tally="penalty", double_again=True),
    cy.Rules(players=5, opening="draw-for-double", draw=3, double_blank=100, double_again=True),
]


def words(text):
    return " ".join(str(text).split())


def test_the_bot_with_fewer_penalty_points_is_better():
    settings = {"rules": PENALTY, "objective": "points", "field": "random"}
    first, second = compare(**settings), compare("random", "heavy-first", **settings)
    assert (first.verdict, second.verdict) == ("a", "b")
    assert first.difference["high"] == -second.difference["low"] < 0
    for duel in (first, second):
        assert str(duel).endswith("heavy-first is better than random.")
        assert "Penalty points per hand: fewer are better" in str(duel)
    assert "penalty points per hand" in first._chapter(BotArguments()).abstract


def test_within_the_margin_the_bot_with_fewer_is_ahead():
    duel = compare(rules=PENALTY, objective="points", margin=10, precision=0.3)
    assert words(duel).endswith("heavy-first is ahead, but by less than that.")


def test_more_wins_are_still_better_under_a_penalty():
    duel = compare(rules=PENALTY, matches=10**5)
    assert (duel.verdict, duel.difference["low"] > 0) == ("a", True)


def test_an_explanation_credits_the_bot_that_saves_penalty_points():
    why = compare(holds_doubles, "heavy-first", rules=PENALTY, objective="points", why_hands=6000).why
    assert words(why).startswith("Why: B gains most where B plays a double and A does not.")
    assert why.total["low"] > 0
    assert "A's extra penalty by kind of move, in penalty points per hand" in words(why)


@pytest.mark.parametrize("rules", HOUSES, ids=str)
def test_the_gains_add_up_to_the_difference(rules):
    settings = {"rules": rules, "objective": "points", "field": ["random", "keep-arm"], "hands": 600}
    result = compare(**settings).result
    duel = compare(why_hands=round(result.deals / result.par), **settings)
    assert duel.why.total["mean"] == pytest.approx(duel.difference["mean"])
    assert duel.difference["mean"] != 0


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("rules", HOUSES, ids=str)
def test_stored_matches_have_the_points_of_their_kept_hands_and_replay(rules, tmp_path):
    settings = {"field": ["random", "keep-arm"], "rules": rules, "matches": 120}
    result = play("heavy-first", out=tmp_path, keep_hands=True, **settings)
    own = pd.read_parquet(tmp_path / "hands").query("not is_field")
    assert dict(zip(result.points.points, result.points.hands, strict=True)) == dict(
        own.points.value_counts()
    )
    assert figures(cy.load(tmp_path)) == figures(result)
    assert cy.verify(tmp_path, full=True, workers=1).differences == []
    longest = own.game[own.hand.idxmax()]
    assert "(field)" in str(cy.replay(tmp_path, longest))  # it would warn of a hand that went otherwise


def test_a_winner_has_no_penalty_and_that_is_certain():
    result = play(["heavy-first", "random"], rules=PENALTY, hands=2000)
    assert result.to_dict()["bots"][0]["points_per_win"] == {"mean": 0, "se": 0, "low": 0, "high": 0}
    assert "fewer points are better" in str(result)
    assert "per win" not in str(result)
    assert "?" not in str(result)
