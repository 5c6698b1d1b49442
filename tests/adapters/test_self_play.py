"""With `field="self"`, the learner moves for every seat, and each seat has its own rewards."""

import copy

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.observation import observe
from cyprus_sim.adapters._playing import win_shares
from cyprus_sim.adapters.batched import BatchEnv
from tests.adapters.test_batched import any_legal, course


def play(game, move, objective, in_matches):
    """Gives each seat's reward for the move, and whether the episode is over."""
    before = game.scores
    game.play(move)
    is_over = game.match_over if in_matches else game.hand_over
    rewards = np.subtract(game.scores, before).tolist()
    if objective == "wins":
        rewards = win_shares(game.rules, game.match_winners if in_matches else game.winners)
    if game.hand_over and not is_over:
        game.next_hand()
    return rewards, is_over


@pytest.mark.mostly_slow
@pytest.mark.parametrize("objective", ["wins", "points"])
@pytest.mark.parametrize(
    ("rules", "in_matches"),
    [
        (cy.Rules(), False),
        (cy.Rules("block+scoring", players=2), False),
        (cy.Rules("team+scoring+blind", target=100), True),
        (cy.Rules("team", players=8, top_pip=6, hand_size=2, draw="never"), False),
        (cy.Rules("star", players=10, fives="sum-of-ends"), False),
        (cy.Rules(hand_size=1, rounds=2), True),
    ],
    ids=str,
)
def test_every_step_is_what_game_plays(rules, in_matches, objective):
    env = BatchEnv(3, rules=rules, field="self", objective=objective, in_matches=in_matches, seed=3)
    games, asked = [cy.Game(rules, seed=3, deal=table) for table in range(3)], set()
    chance, (observations, info) = np.random.default_rng(1), env.reset()
    while min(game.deal for game in games) < 6:
        views, actions = env.views, any_legal(info, chance)
        for table, game in enumerate(games):
            assert (info["seat"][table], info["deal"][table]) == (game.turn, game.deal)
            assert (observations[table] == observe(game.view())).all()
            legal = np.flatnonzero(info["action_mask"][table])
            assert [env.actions[action] for action in legal] == game.legal_moves()
            assert views.new_match[table] == ((game.deal, game.turn) not in asked)
            assert views.new_hand[table] == ((game.deal, game.turn, game.hand) not in asked)
            asked |= {(game.deal, game.turn), (game.deal, game.turn, game.hand)}
        observations, rewards, terminated, _, info = env.step(actions)
        assert not info["skipped"].any()
        assert info["skipped_reward"].tolist() == np.zeros((3, rules.players)).tolist()
        for table, game in enumerate(games):
            expected, is_over = play(game, env.actions[actions[table]], objective, in_matches)
            assert (rewards[table].tolist(), terminated[table]) == (pytest.approx(expected), is_over)
            if is_over:
                games[table] = cy.Game(rules, seed=3, deal=game.deal + 3)


def test_a_seed_repeats_a_run_and_a_copy_goes_on_alike():
    env = BatchEnv(8, field="self", seed=1)
    assert course(env) == course(BatchEnv(8, field=["self"]), seed=1)
    twin, actions = copy.deepcopy(env), env.views.legal.argmax(axis=1)
    assert (env.step(actions)[0] == twin.step(actions)[0]).all()
