"""The Gymnasium environments pass its checker, work with its wrappers, and play what `Game` plays."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector as vector_wrappers

import cyprus_sim as cy
from cyprus_sim._bots.observation import observe
from cyprus_sim.adapters import _unhurried
from cyprus_sim.adapters.gymnasium import Env, VectorEnv
from tests.adapters.test_batched import Lightest, Mirror, any_legal
from tests.adapters.without_extra import import_error

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"players": 10, "field": ["random", Lightest]},
        {"rules": "team+scoring", "objective": "points", "in_matches": True},
    ],
    ids=["standard", "ten", "team"],
)
def test_the_checker_passes_without_a_warning(settings):
    check_env(Env(**settings))
    check_env(gymnasium.make("Cyprus-v0", **settings).unwrapped)


class Follower:
    """One table of a `VectorEnv`, played by `Game`."""

    def __init__(self, mirror):
        self.mirror, self.has_ended = mirror, False
        self.outcome = mirror.play_on()

    def step(self, move):
        """Gives the view and the deal that are shown, the reward, and whether the move was illegal."""
        game = self.mirror.game
        if self.has_ended or move not in game.legal_moves():
            is_illegal, self.has_ended = not self.has_ended, False
            return game.view(), game.deal, 0, is_illegal
        seat = game.turn
        game.play(move)
        self.outcome = self.mirror.play_on()
        self.has_ended = self.outcome["terminated"]
        return game.view(seat if self.has_ended else None), game.deal, self.outcome["reward"], False


@pytest.mark.parametrize(
    ("rules", "objective", "in_matches"),
    [
        (cy.Rules(), "wins", False),
        (cy.Rules("team+scoring+blind", target=60), "points", True),
        (cy.Rules("team", players=8, top_pip=6, hand_size=2, draw="never"), "wins", False),
        (cy.Rules("block+scoring", players=2), "points", False),
    ],
    ids=str,
)
def test_every_step_is_what_game_plays_also_among_illegal_actions(rules, objective, in_matches):
    env = VectorEnv(4, rules=rules, field="random", objective=objective, in_matches=in_matches)
    chance, (_, info), ended = np.random.default_rng(1), env.reset(seed=3), 0
    mirrors = [Mirror(env._tables, table, cy.bot("random"), objective, in_matches) for table in range(4)]
    followers = list(map(Follower, mirrors))
    for _ in range(50):
        actions = np.where(chance.random(4) < 0.2, chance.integers(len(env.actions)), any_legal(info, chance))
        observations, rewards, terminated, truncated, info = env.step(actions)
        assert observations in env.observation_space
        assert (info["action_mask"] == env.action_masks()).all()
        assert (info["action_mask"] == env.views.legal | terminated[:, None]).all()
        assert not truncated.any()
        for table, follower in enumerate(followers):
            view, deal, reward, is_illegal = follower.step(env.actions[actions[table]])
            assert (observations[table] == observe(view)).all()
            assert (info["seat"][table], info["deal"][table]) == (view.seat, deal)
            assert (rewards[table], terminated[table]) == (pytest.approx(reward), follower.has_ended)
            assert info["illegal"][table] == is_illegal
            assert env.views.new_hand[table] == follower.outcome["new_hand"]
        ended += terminated.sum()
    assert ended


def test_gymnasiums_own_vector_of_one_env_steps_as_ours_does():
    settings = {"players": 8, "rules": cy.Rules(hand_size=2), "objective": "points"}
    theirs = gymnasium.make_vec("Cyprus-v0", 1, vectorization_mode="sync", **settings)
    ours = gymnasium.make_vec("Cyprus-v0", 1, **settings)
    assert isinstance(ours, VectorEnv)
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1), exact=True)
    for _ in range(60):
        actions = ours.action_masks().argmax(axis=1)
        assert data_equivalence(ours.step(actions), theirs.step(actions), exact=True)


def test_the_usual_wrappers_keep_the_mask_within_reach_and_count_episodes():
    env = gymnasium.make("Cyprus-v0", objective="points")
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.wrappers.FrameStackObservation(env, 2))
    env.reset(seed=1)
    rewards, terminated = [], False
    while not terminated:
        _, reward, terminated, _, info = env.step(env.get_wrapper_attr("action_masks")().argmax())
        rewards.append(reward)
    assert (info["episode"]["r"], info["episode"]["l"]) == (sum(rewards), len(rewards))


def test_the_usual_vector_wrappers_count_every_reward():
    counted = vector_wrappers.RecordEpisodeStatistics(VectorEnv(4))
    env = vector_wrappers.DictInfoToList(vector_wrappers.NormalizeObservation(counted))
    (_, infos), total = env.reset(seed=1), 0
    for _ in range(40):
        _, rewards, _, _, infos = env.step([info["action_mask"].argmax() for info in infos])
        total += rewards.sum()
    assert sum(counted.return_queue) == total > 0


def test_without_a_seed_the_deals_are_those_of_np_random_seed():
    env, twin = Env(), Env()
    first = env.reset()
    assert data_equivalence(first, twin.reset(seed=env.np_random_seed))
    assert env.reset()[1]["deal"] > first[1]["deal"]


def test_a_copy_goes_on_alike():
    env = Env(field="random")
    action = env.reset(seed=1)[1]["action_mask"].argmax()
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    step = env.step(action)
    assert all(data_equivalence(twin.step(action), step) for twin in twins)


def test_many_illegal_actions_bring_one_warning_and_a_stuck_table_an_error(monkeypatch):
    monkeypatch.setattr(_unhurried, "MOST_IN_A_ROW", 40)
    env = VectorEnv(10)
    mask = env.reset(seed=1)[1]["action_mask"]
    with pytest.warns(UserWarning, match="100 actions so far were illegal") as caught:
        assert all(env.step(mask.argmin(axis=1))[4]["illegal"].all() for _ in range(39))
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.raises(cy.IllegalMoveError, match=r"40 illegal actions in a row.*action_masks"):
        env.step(mask.argmin(axis=1))
    assert not env.step(mask.argmax(axis=1))[4]["illegal"].any()


@pytest.mark.parametrize("action", [-1, 49, 1.0, True, None, [3], "3"])
def test_what_is_no_action_is_refused(action):
    env = Env()
    env.reset(seed=1)
    with pytest.raises(cy.IllegalMoveError, match="a whole number from 0 to 48"):
        env.step(action)


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda env: Env(field="self"), 'cannot be "self"'),
        (lambda env: Env().step(0), r"call reset\(\) first"),
        (lambda env: Env().action_masks(), r"call reset\(\) first"),
        (lambda env: env.reset(seed=[1, 2]), "seed must be a whole number"),
        (lambda env: env.reset(options={"reset_mask": np.ones(2, bool)}), "without reset_mask"),
        (lambda env: env.step([0, -1]), "-1 at table 1: the actions are 0 to 48"),
        (lambda env: env.step([0]), r"shape \(2,\)"),
    ],
)
def test_misuse_is_refused_in_one_line(misuse, words):
    env = VectorEnv(2)
    env.reset(seed=1)
    with pytest.raises(cy.CyprusError, match=words) as refusal:
        misuse(env)
    assert "\n" not in str(refusal.value)


def test_a_step_after_the_end_asks_for_a_reset():
    env = Env()
    env.reset(seed=1)
    while not env.step(np.array(env.action_masks().argmax()))[2]:
        pass
    with pytest.raises(cy.InputError, match=r"the episode is over: call reset\(\)"):
        env.step(0)


def test_a_missing_library_names_the_extra(monkeypatch):
    assert 'pip install ".[gymnasium]"' in import_error(monkeypatch, "gymnasium", "gymnasium")
