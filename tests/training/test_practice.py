"""What the network learns from: trials, match equity, and the rounding of its layers."""

import functools

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.network import inputs
from cyprus_sim._engine.masks import decode
from cyprus_sim._native.perceptron import forward, pack
from cyprus_sim._stats.objective import POINTS, WINS
from cyprus_sim._training.describing import describe
from cyprus_sim._training.match_equity import match_equity
from cyprus_sim._training.practice import Lesson, Practice, typical_points
from cyprus_sim._training.real_layers import rounded, unrounded
from cyprus_sim._training.schedule import share_out


def where(tables, moves):
    """In place of a network's inputs: the deal, how far it is, and the move."""
    numbers = moves.numbers
    return np.column_stack([tables["deal"][numbers], tables["tiles_played"][numbers], moves.codes])


def played_out(rules, deal, field, turn, code):
    """`Game` plays the hand with that one move changed. Gives the game, and the seat that made the move."""
    game, expert = cy.Game(rules, seed=7, deal=deal), cy.bot("expert")
    sides = rules.players // (1 + rules.teams)
    while not game.hand_over:
        is_learner = field is None or game.turn % sides == deal % sides
        move = (expert if is_learner else cy.bot(field)).choose(game.view())
        if len(game.view().played) == turn:
            assert is_learner
            move, seat = decode(code), game.turn
        game.play(move)
    return game, seat


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("rules", "field", "objective"),
    [
        (cy.Rules(), None, POINTS),
        (cy.Rules("team+scoring", players=6), "random", POINTS),
        (cy.Rules(players=5), "heavy-first", WINS),
    ],
    ids=str,
)
def test_a_gain_is_what_two_games_that_differ_in_one_move_give(rules, field, objective):
    lesson = Lesson(rules, False, objective, 30, None if field is None else 0)
    rival = field and cy.bot(field)._entrant(rules)
    trials = Practice(lesson, cy.bot("expert")._entrant(rules), rival, where, 7, 100).play()
    assert trials.hands == 30
    assert (trials.best[:, 2] != trials.rival[:, 2]).all()
    for row in [*np.flatnonzero(trials.gains)[[0, -1]], np.flatnonzero(trials.gains == 0)[0]]:
        worths = []
        for deal, turn, code in (trials.best[row].tolist(), trials.rival[row].tolist()):
            game, seat = played_out(rules, deal, field, turn, code)
            share = (seat in game.winners) / len(game.winners) if game.winners else 0
            worths.append(game.points[seat] / typical_points(rules) if objective == POINTS else share)
        assert trials.gains[row] == pytest.approx(worths[1] - worths[0], abs=1e-6)


def test_a_game_without_choices_gives_no_trials():
    rules = cy.Rules(hand_size=1, draw="never")
    inputs_of = functools.partial(describe, (), ())
    trials = Practice(Lesson(rules, False, WINS, 20), cy.bot("expert")._entrant(rules), None, inputs_of, 1, 0)
    assert trials.play().best.shape == (0, inputs.COUNT)


@pytest.mark.parametrize(
    ("rules", "scores", "hand", "expected"),
    [
        (cy.Rules(), [100, 99, 0, 0], 5, 1),
        (cy.Rules(), [100, 101, 0, 0], 5, 0),
        (cy.Rules(), [0, 0, 0, 0], 0, 1 / 4),
        (cy.Rules(), [100, 100, 0, 0], 5, (1 - 2 / 4**3 - 6 / 4**4 - 12 / 4**5) / 2),  # a third needs 3 hands
        (cy.Rules(rounds=2), [10, 0, 0, 0], 0, 1 / 4),
        (cy.Rules(rounds=2), [60, 0, 0, 0], 0, 1),
    ],
)
def test_match_equity_in_matches_whose_every_hand_gives_someone_fifty(rules, scores, hand, expected):
    count = 2000
    equity = match_equity(
        rules, np.tile(scores, (count, 1)), np.full(count, hand), np.arange(count), 50 * np.eye(4, dtype=int)
    )
    assert equity.mean() == pytest.approx(expected, abs=0.02 if 0 < expected < 1 else 0)


def test_rounding_keeps_the_scores_that_were_learnt():
    from cyprus_sim._training.learner import scores

    rules = cy.Rules(players=6)
    network = cy.bot("expert")._for_rules(rules)._network
    inputs_of = functools.partial(describe, (), ())
    levels = Practice(Lesson(rules, False, WINS, 20), cy.bot("expert")._entrant(rules), None, inputs_of, 1, 0)
    levels = levels.play().best
    centres = levels.mean(axis=0).round().astype(np.float32)
    real = unrounded(network.layers, centres)
    whole = [forward(tuple(row), network.words) for row in levels.tolist()]
    assert np.std(scores(real, levels, centres) - np.array(whole)) < 0.001 < np.std(whole) / 10
    again = [forward(tuple(row), pack(rounded(real, centres))) for row in levels.tolist()]
    assert again == pytest.approx(whole, abs=0.001)


@pytest.mark.parametrize("budget", [1000, 12_345, 2_000_000, 10**10])
@pytest.mark.parametrize(
    ("unit", "rules"), [("hands", cy.Rules(players=7)), ("matches", cy.Rules(rounds=900))]
)
def test_a_schedule_stays_within_its_budget_and_uses_most_of_it(budget, unit, rules):
    schedule = share_out(budget, unit, rules, 2, 3)
    assert 0.75 * budget < schedule.games(rules.players) <= budget
    assert len(set(schedule.points)) == 10
    assert schedule.points[-1] == schedule.generations
