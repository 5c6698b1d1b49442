"""Under `tally=penalty`, whatever goes for points goes for fewer."""

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._training.match_equity import match_equity
from cyprus_sim.adapters.batched import BatchEnv

PENALTY = cy.Rules(tally="penalty")
QUIET = {"seed": 1, "workers": 1, "progress": False}


def lightest(view, move):
    return -move.pips


def points_of(bots, hands):
    result = cy.tournament(bots, field="heavy-first", rules=PENALTY, hands=hands, **QUIET)
    return [bot["points_per_hand"]["mean"] for bot in result.to_dict()["bots"]]


def test_tuning_for_points_lowers_them():
    start = cy.bot({"pips": -1.0, "is_double": 1.0})
    tuning = cy.tune(start, field="heavy-first", rules=PENALTY, objective="points", hands=100_000, **QUIET)
    assert tuning.to_dict()["held_out"]["difference"]["high"] < -1
    assert "The result is better than the start." in str(tuning)
    assert "Penalty points per hand on deals never trained on" in str(tuning)


@pytest.mark.slow
def test_training_for_points_lowers_them():
    training = cy.train(field="heavy-first", rules=PENALTY, objective="points", hands=60_000, **QUIET)
    trained, plain = points_of([training.bot, "heavy-first"], 20_000)
    assert trained < plain


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rollout"), [("search", "tuned"), ("master", "expert")])
def test_searching_for_points_lowers_them(name, rollout):
    searched, plain = points_of([cy.bot(name)(objective="points", samples=48), rollout], 2400)
    assert searched < plain - 0.3


@pytest.mark.parametrize("settings", [{"objective": "points", "hands": 20_000}, {"matches": 2000}])
def test_the_bot_with_fewer_points_takes_over_a_population(settings):
    found = cy.metagame(["heavy-first", lightest], rules=PENALTY, **settings, **QUIET).to_dict()
    assert [row["verdict"] for row in found["invasions"]] == ["invades", "repelled"]
    (stable,) = (row for row in found["equilibria"] if row["stability"] == "stable")
    assert [share["mean"] for share in stable["shares"]] == [1, 0]
    assert stable["payoff"] == pytest.approx(found["mixes"][0]["payoffs"][0]["mean"])


def test_the_lowest_score_has_the_match_equity():
    scores, played = np.array([[10, 120, 50, 60], [120, 10, 50, 60]]), np.ones((1, 4), np.int64)
    assert match_equity(PENALTY, scores, np.zeros(2, int), np.arange(2), played).tolist() == [1, 0]


@pytest.mark.parametrize("objective", ["wins", "points"])
def test_environments_reward_the_lowest_score(objective):
    from cyprus_sim.adapters import pettingzoo

    rules = PENALTY.replace(opening="last-winner", target=60)
    game = cy.Game(rules, seed=1)
    batched = BatchEnv(1, rules=rules, field="self", objective=objective, in_matches=True, seed=1)
    zoo = pettingzoo.raw_env(rules, objective=objective, in_matches=True)
    zoo.reset(seed=1)
    _, info = batched.reset()
    paid = np.zeros((2, 4))
    while not game.match_over:
        action = info["action_mask"].argmax(axis=1)
        _, rewards, _, _, info = batched.step(action)
        zoo.step(action[0])
        paid += [rewards[0], list(zoo.rewards.values())]
        game.play(game.legal_moves()[0])
        if game.hand_over and not game.match_over:
            game.next_hand()
    scores = np.array(game.scores)
    assert (paid == (-scores if objective == "points" else scores == scores.min())).all()
