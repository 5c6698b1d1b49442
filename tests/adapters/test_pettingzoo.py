"""The AEC environment against PettingZoo's own tests, and against `Game`."""

import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import cyprus_sim as cy
from cyprus_sim._search.sampler import Sampler
from cyprus_sim.adapters.pettingzoo import env, raw_env
from tests.adapters.without_extra import import_error
from tests.search.test_sampler import replayed

TABLES = [("standard", 4), ("standard", 6), ("standard", 10), ("team", 6), ("team", 10), ("star", 6)]
TABLES += [("block", 2), (cy.Rules(fives="sum-of-ends"), 5)]


def play(table, choose=lambda legal: legal[0]):
    """Plays an episode, as `heavy-first` by default. Gives what `last` told each seat in all."""
    totals = dict.fromkeys(table.possible_agents, 0.0)
    for agent in table.agent_iter():
        seen, reward, ended, _, _ = table.last()
        totals[agent] += reward
        table.step(None if ended else choose(np.flatnonzero(seen["action_mask"])))
    return list(totals.values())


# PettingZoo gives these warnings for every environment with action masks but its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.parametrize(("in_matches", "objective"), [(False, "wins"), (True, "points")])
@pytest.mark.parametrize(("rules", "players"), TABLES, ids=str)
def test_pettingzoos_own_tests_pass(rules, players, in_matches, objective):
    def make():
        return env(rules, players=players, in_matches=in_matches, objective=objective)

    api_test(make(), num_cycles=200)
    seed_test(make, num_cycles=20)


@pytest.mark.parametrize("in_matches", [False, True])
@pytest.mark.parametrize("rules", ["standard", "team+scoring"])
def test_rewards_add_up_to_the_games_result(rules, in_matches):
    for seed in range(3):
        game = cy.Game(rules, seed=seed)
        while not (game.match_over if in_matches else game.hand_over):
            game.next_hand() if game.hand_over else game.play(game.legal_moves()[0])
        winners = game.match_winners if in_matches else game.winners
        whole = 2 if game.rules.teams else 1
        wins = [whole * (seat in winners) / len(winners) for seat in range(game.rules.players)]
        for objective, expected in [("wins", wins), ("points", list(game.scores))]:
            table = env(rules, in_matches=in_matches, objective=objective)
            table.reset(seed=seed)
            assert play(table) == expected


def test_a_tie_splits_the_win():
    table = env(cy.Rules(hand_size=2, draw="never", spinner_pips="zero"))
    results = set()
    for seed in range(60):
        table.reset(seed=seed)
        results.add(tuple(sorted(play(table))))
    assert (0, 0, 0.5, 0.5) in results


def test_a_seeded_reset_keeps_the_configuration_and_starts_a_series_of_deals():
    table = env("team", players=8)
    for _ in range(2):
        for deal in range(3):
            table.reset(seed=None if deal else 1)
            assert (len(table.agents), table.game.rules) == (8, cy.Rules("team", players=8))
            assert table.game.held == cy.Game("team", players=8, seed=1, deal=deal).held


def test_only_the_seat_to_play_has_legal_actions():
    table = raw_env(players=6)
    table.reset(seed=1)
    masks = [table.observe(agent)["action_mask"] for agent in table.agents]
    assert [mask.sum() for mask in masks] == [0, 0, 0, 2, 0, 0]
    assert [table.actions[action] for action in np.flatnonzero(masks[3])] == table.game.legal_moves()


@pytest.mark.parametrize("rules", ["block", "star", cy.Rules(fives="sum-of-ends")], ids=str)
def test_every_action_outside_the_mask_is_refused_and_changes_nothing(rules):
    table, chance = raw_env(rules), random.Random(1)
    table.reset(seed=2)
    for _ in range(10):
        before, mask = str(table.game), table.last()[0]["action_mask"]
        for action in np.flatnonzero(mask == 0):
            with pytest.raises(cy.IllegalMoveError, match=r"^cannot "):
                table.step(action)
        assert str(table.game) == before
        table.step(chance.choice(np.flatnonzero(mask).tolist()))


def test_an_illegal_action_is_refused_by_its_rule():
    table = env(players=6)
    table.reset(seed=1)
    with pytest.raises(cy.IllegalMoveError, match="the opener must lead a double: 8-8 or 3-3"):
        table.step(table.actions.index(cy.Move(8, 7)))
    for action in (-1, 100, 1.5, None, "8-8", True):
        with pytest.raises(cy.IllegalMoveError, match="a whole number from 0 to 99"):
            table.step(action)
    assert not any(table.terminations.values())


def test_an_observation_ignores_the_hidden_tiles():
    table = raw_env(players=6)
    table.reset(seed=3)
    for _ in range(15):
        table.step(table.last()[0]["action_mask"].argmax())
    for seat, agent in enumerate(table.agents):
        twin = copy.deepcopy(table)
        twin._current = replayed(table.game, *Sampler(table.game.view(seat), 1).deals(1)[0])
        assert twin.game.held != table.game.held
        np.testing.assert_equal(twin.observe(agent), table.observe(agent))


def test_copies_play_on_separately():
    table = raw_env("scoring", objective="points")
    table.reset(seed=4)
    twins = [copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    assert [play(twin) for twin in twins] == [play(table)] * 2


def test_ansi_returns_the_table_and_human_prints_it(capsys):
    render_test(env)
    for mode in ("ansi", "human"):
        capsys.readouterr()
        table = env(render_mode=mode)
        table.reset(seed=1)
        text = str(cy.Game(seed=1))
        assert capsys.readouterr().out == (f"{text}\n\n" if mode == "human" else "")
        assert table.render() == (text if mode == "ansi" else None)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"objective": "win"}, 'did you mean "wins"'),
        ({"render_mode": "rgb_array"}, "use ansi or human"),
        ({"in_matches": 10}, "in_matches must be true or false"),
        ({"rules": "team", "players": 5}, "teams need 6, 8 or 10"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(cy.InputError, match=message):
        env(**settings)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    assert import_error(monkeypatch, "pettingzoo", "pettingzoo") == (
        "this adapter needs the module pettingzoo: "
        'in the folder of cyprus-sim, run pip install ".[pettingzoo]"'
    )
