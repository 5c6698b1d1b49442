"""Advice on a table as it stands: against the record of the same position, and against real hands."""

import json
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._advice.standing.histories import Histories
from cyprus_sim._advice.standing.samples import _pseudo_values
from cyprus_sim._engine import masks
from cyprus_sim._engine.view.python_views import view_of
from experiments.standing_positions import FACTS, RULE_SETS, as_it_stands, random_position, read_table
from tests.cli.conftest import cyprus  # noqa: F401

SAMPLE = Path(__file__).parents[1] / "samples" / "table-v1.txt"
SIMPLE = {"rollout": "heavy-first", "opponents": "heavy-first"}


def some_histories(text, seed=0):
    histories = Histories(read_table(text), seed)
    return histories.tables(histories._picked(histories._first, 200))


def assert_same_advice(record, table, **settings):
    """Each figure within 3.5 standard errors of the difference, and those small enough to tell."""
    whole, standing = (cy.advise(form, samples=4000, reading=1, **settings) for form in (record, table))
    one, other = (advice.moves.set_index("move").sort_index() for advice in (whole, standing))
    assert list(one.index) == list(other.index)
    for figure in ("wins", "points"):
        errors = np.hypot(one[f"{figure}_se"], other[f"{figure}_se"])
        assert ((one[f"{figure}_mean"] - other[f"{figure}_mean"]).abs() <= 3.5 * errors).all()
    assert other.wins_se.max() < 0.015
    errors = np.hypot(whole.lacks.se, standing.lacks.se)
    assert ((whole.lacks["mean"] - standing.lacks["mean"]).abs() <= 4.5 * errors + 1e-9).all()


@pytest.mark.parametrize(
    ("record", "table"),
    [
        # The counts alone show who opened, and that seat 2 passed on 6.
        (
            "I hold 65 60 43 32 21 10 55\n1: 66 pass 64",
            "I hold 65 60 43 32 21 10 55\nothers 6 7 6\nspinner 6\nends 4\nseat 1 opened",
        ),
        # The opener held a double above 3-3, or else the others held none.
        (
            "players 5\nI hold 31 32 60 98 87 45 22\n4: 33",
            "I hold 31 32 60 98 87 45 22\nothers 7 7 7 6\nends 3 3 3 3",
        ),
        # Seat 1 has drawn four tiles.
        (
            "players 6\nseat 2 holds 94 91 77 63 52 44 10\n5: 99 93 draws 4, 96",
            "seat 2 holds 94 91 77 63 52 44 10\nothers 7 7 6 6 10\nends 3 6\nspinner 9\nboneyard 9",
        ),
    ],
)
def test_a_table_that_implies_its_record_gets_that_advice(record, table):
    assert_same_advice(record, table)


def plain_position(rules):
    """Nobody has drawn or passed, and the lead says nothing of other tiles. So no order of play does."""
    # Under these, who laid which tile changes the points, or shows who was dealt a double.
    order_matters = rules.fives != "off" or rules.opening in ("first-double", "last-winner")
    for seed in range(1000):
        game = random_position(rules, seed, plays=1 if order_matters else min(rules.arms + 2, 6))
        view = game.view()
        is_usual_lead = view.spinner == rules.top_pip or rules.opening == "any-tile"
        if is_usual_lead and len(view.moves) > 1 and all(event.is_play for event in view.history):
            return game
    raise LookupError


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_where_the_record_adds_nothing_both_forms_agree(rules):
    game = plain_position(rules)
    assert_same_advice(game.to_record(game.turn), as_it_stands(game), **SIMPLE)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_real_position_is_never_refused_and_each_history_ends_in_it(rules):
    told = [(FACTS, 1), ((), 1), (("lead", "knocks", "table"), 0.5), (("table", "boneyard"), 0.9)]
    for seed, (facts, share) in enumerate(told * 2, 100):
        game = random_position(rules, seed)
        real, text = game.view(), as_it_stands(game, facts, share)
        tables, table = some_histories(text), read_table(text)
        for number in range(0, len(tables), 40):
            view = view_of(tables, number)
            assert (view.seat, list(view.held)) == (real.seat, list(real.held))
            assert [seat.size for seat in view.seats] == [seat.size for seat in real.seats]
            assert sorted(view.ends) == sorted(real.ends)
            assert set(table.played) <= set(view.played)
            if "lead" in facts and "boneyard" in facts:
                assert (view.spinner, view.opener) == (real.spinner, real.opener)
                assert list(view.moves) == list(real.moves)
                assert [view.fives_for(move) for move in view.moves] == list(map(real.fives_for, real.moves))
            for knock in table.knocks:
                stuck = [event for event in view.history if event.seat == knock.seat and not event.is_play]
                assert set(knock.suits) <= {suit for event in stuck for suit in event.open}


@pytest.mark.slow
def test_what_is_sampled_is_right_on_average():
    """Only the counts tell how many tiles were drawn, so this tests the weights of draws against plays."""
    misses, variances = [], []
    for seed in range(200):
        game = random_position(cy.Rules(hand_size=4), seed)
        sizes = some_histories(as_it_stands(game, ()))["boneyard"]
        misses.append(game.view().boneyard_size - sizes.mean())
        variances.append(sizes.var())
    assert sum(variances) > 30
    assert abs(np.mean(misses)) < 0.3 * np.std(misses)
    assert 0.5 < np.square(misses).sum() / sum(variances) < 2


def test_a_double_at_an_end_is_the_last_tile_of_its_arm():
    tables = some_histories(SAMPLE.read_text())
    for number in range(0, 200, 20):
        plays = [event.move for event in view_of(tables, number).history if event.is_play]
        ends = 1
        for move in plays[plays.index(cy.Move(6, 6)) + 1 :]:
            ends += (move.exposes == 6) - (move.covers == 6)
            assert ends >= 1


def test_tiles_that_make_a_layout_by_themselves_are_taken_to_be_all():
    game = random_position(cy.Rules(players=6), 7, plays=12)
    tables = some_histories(as_it_stands(game, ("table", "lead")))
    assert np.mean(tables["played"] == masks.mask_of(game.view().played)) > 0.95


@pytest.mark.slow
def test_intervals_cover_a_long_run_where_little_is_known():
    text = as_it_stands(random_position(cy.Rules(), 5, plays=12), ())
    truth = cy.advise(text, samples=40_000, seed=99, **SIMPLE).moves.set_index("move").wins_mean
    covered = []
    for seed in range(30):
        moves = cy.advise(text, samples=2000, seed=seed, **SIMPLE).moves.set_index("move")
        covered.append(truth[moves.index].between(moves.wins_low, moves.wins_high).mean())
    assert np.mean(covered) > 0.85


def test_groups_count_by_their_weights():
    values, weights = np.array([0.0, 1.0, 1.0]).reshape(3, 1, 1), np.array([2.0, 0.5, 0.5])
    assert _pseudo_values(values, weights).ravel() == pytest.approx([-1 / 3, 2 / 3, 2 / 3])


def test_the_sample_of_version_1_says_what_was_sampled(cyprus):  # noqa: F811
    advice = cy.advise(SAMPLE, samples=200, **SIMPLE)
    summary = advice.to_dict()
    assert summary == json.loads(
        cyprus(f"advise '{SAMPLE}' --samples 200 --rollout heavy-first --opponents heavy-first --json").out
    )
    assert (summary["seat"], summary["names"], summary["samples"]) == (
        2,
        ["Ann", "Bob", "Cy", "Dee", "Ed"],
        200,
    )
    assert summary["sampled"] == {
        **{"histories": 200, "groups": 20, "known_tiles": 8, "unknown_tiles": [4, 4], "unstarted_arms": 0},
        **dict.fromkeys(("table_size", "boneyard", "spinner", "opener")),
    }
    text = " ".join(str(advice).split())
    assert text.startswith("Cy: play ")
    assert "4 tiles on the table beside the 8 given" in text


def test_the_spinner_and_the_opener_are_sampled_unless_given():
    advice = cy.advise("I hold 6-5 4-3 2-1 3-3\nothers 4 5 4\nends 6 3 3 0\n", samples=500, **SIMPLE)
    spinners = {row["value"]: row["share"] for row in advice.to_dict()["sampled"]["spinner"]}
    assert len(spinners) > 2
    assert 3 not in spinners
    assert sum(spinners.values()) == pytest.approx(1)
    assert "the opener (seat " in " ".join(str(advice).split())


def test_a_knock_proves_a_lack_where_nobody_draws():
    text = "I hold 6-5 4-3 2-1 3-3\nothers 4 5 4\nends 6 3 3 0\nseat 2 knocked on 6\n"
    lacks = cy.advise(text, samples=200, **SIMPLE).lacks
    assert lacks[lacks.is_proven][["seat", "suit"]].to_numpy().tolist() == [[2, 6]]


def test_a_table_has_no_plays_to_read():
    with pytest.raises(cy.InputError, match="reading weighs the others' plays"):
        cy.advise(SAMPLE, reading=8)


@pytest.mark.parametrize("is_table", [False, True])
def test_penalty_points_are_ranked_fewest_first(is_table):
    game = random_position(cy.Rules(tally="penalty"), 5, plays=6)
    position = as_it_stands(game) if is_table else game.to_record(game.turn)
    advice = cy.advise(position, objective="points", samples=4000, **SIMPLE)
    moves = advice.moves
    assert moves.points_mean.is_monotonic_increasing
    assert moves.gap_mean.to_numpy() == pytest.approx(moves.points_mean - moves.points_mean[0])
    assert moves.is_worse.iloc[-1]
    assert "penalty points on average" in " ".join(str(advice).split())
    assert "scores more" not in str(advice)
