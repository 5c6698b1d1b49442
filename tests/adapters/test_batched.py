"""`BatchEnv` plays what `Game` plays, and pays what a tournament counts."""

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.observation import observe
from cyprus_sim._game.rules import sides
from cyprus_sim.adapters.batched import BatchEnv


class Lightest:
    def choose(self, views):
        return views.best(-np.arange(len(views.actions)))


def any_legal(info, chance):
    return (info["action_mask"] * (1 + chance.random(info["action_mask"].shape))).argmax(axis=1)


def course(env, seed=None, steps=30):
    """Every array of a run, copied only when it is over."""
    chance, (observations, info) = np.random.default_rng(1), env.reset(seed)
    arrays = [observations, *info.values()]
    for _ in range(steps):
        *returned, info = env.step(any_legal(info, chance))
        arrays += [*returned, *info.values()]
    return [array.tolist() for array in arrays]


class Mirror:
    """One table of the environment, played by `Game`."""

    def __init__(self, env, table, field, objective, in_matches):
        self.env, self.table, self.field, self.objective, self.in_matches = (
            env,
            table,
            field,
            objective,
            in_matches,
        )
        self.episode = -1
        self.begin()

    def begin(self):
        self.episode, self.paid, self.asked = self.episode + 1, 0, set()
        self.side = (self.table + self.episode) % sides(self.env.rules)
        self.game = cy.Game(
            self.env.rules, seed=self.env.seed, deal=self.episode * self.env.num_envs + self.table
        )

    def earned(self, is_over):
        game = self.game
        if self.objective == "points":
            return game.scores[self.side]
        winners = game.match_winners if self.in_matches else game.winners
        return (self.side in winners) * (1 + game.rules.teams) / len(winners) if is_over else 0

    def play_on(self):
        outcome = {"reward": 0, "terminated": False, "skipped": 0, "skipped_reward": 0}
        while (game := self.game).hand_over or game.turn % sides(game.rules) != self.side:
            if not game.hand_over:
                game.play(self.field.choose(game.view()))
            elif self.in_matches and not game.match_over:
                game.next_hand()
            else:
                outcome["reward" if self.asked else "skipped_reward"] += self.earned(True) - self.paid
                outcome["terminated" if self.asked else "skipped"] += 1
                self.begin()
        if self.asked:
            outcome["reward"], self.paid = self.earned(False) - self.paid, self.earned(False)
        outcome["new_hand"] = (game.turn, game.hand) not in self.asked
        outcome["new_match"] = all(seat != game.turn for seat, _ in self.asked)
        self.asked.add((game.turn, game.hand))
        return outcome | {"seat": game.turn, "deal": game.deal}


@pytest.mark.mostly_slow
@pytest.mark.parametrize("objective", ["wins", "points"])
@pytest.mark.parametrize(
    ("rules", "field", "in_matches", "must_skip"),
    [
        (cy.Rules(), "heavy-first", False, False),
        (cy.Rules("team+scoring+blind", target=150), "random", True, False),
        (cy.Rules("team", players=8, top_pip=6, hand_size=2, draw="never"), "heavy-first", False, True),
        (cy.Rules("star", players=10, fives="sum-of-ends"), Lightest, False, False),
        (cy.Rules("block+scoring", players=2), "random", False, False),
        (cy.Rules(hand_size=1, rounds=2), "heavy-first", True, True),
    ],
    ids=str,
)
def test_every_step_is_what_game_plays(rules, field, in_matches, must_skip, objective):
    env = BatchEnv(5, rules=rules, field=field, objective=objective, in_matches=in_matches, seed=3)
    mirrors = [Mirror(env, table, cy.bot(field), objective, in_matches) for table in range(5)]
    chance, (observations, info) = np.random.default_rng(1), env.reset()
    rewards, terminated, ended, skipped = np.zeros(5), np.zeros(5, bool), 0, 0
    for _ in range(40):
        views, actions = env.views, any_legal(info, chance)
        assert (views.observations == observations).all()
        assert (views.legal == info["action_mask"]).all()
        given = {"reward": rewards, "terminated": terminated, **vars(views), **info}
        for table, mirror in enumerate(mirrors):
            expected, game = mirror.play_on(), mirror.game
            assert {name: given[name][table] for name in expected} == pytest.approx(expected)
            assert (observations[table] == observe(game.view())).all()
            assert [env.actions[each] for each in np.flatnonzero(views.legal[table])] == game.legal_moves()
            game.play(env.actions[actions[table]])
        observations, rewards, terminated, truncated, info = env.step(actions)
        assert not truncated.any()
        ended, skipped = ended + terminated.sum(), skipped + info["skipped"].sum()
    assert ended
    assert skipped or not must_skip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "in_matches"),
    [(cy.Rules(), False), (cy.Rules(players=8, hand_size=2), False), (cy.Rules("team", rounds=1), True)],
    ids=str,
)
def test_a_policy_wins_as_often_as_in_a_tournament(rules, in_matches):
    env = BatchEnv(256, rules=rules, in_matches=in_matches, seed=1)
    _, info = env.reset()
    wins, episodes = info["skipped_reward"].sum(), info["skipped"].sum()
    while episodes < 60_000:
        observations, rewards, terminated, _, info = env.step(Lightest().choose(env.views))
        assert (observations == env.views.observations).all()
        wins += (rewards + info["skipped_reward"]).sum()
        episodes += (terminated + info["skipped"]).sum()
    length = {"matches" if in_matches else "hands": 60_000}
    result = cy.tournament(Lightest, field="heavy-first", rules=rules, seed=2, workers=1, **length)
    rate, theirs = wins / episodes, result.win_rates.iloc[0]
    assert abs(rate - theirs["mean"]) < 4 * np.sqrt(rate * (1 - rate) / episodes + theirs["se"] ** 2)


def test_the_seed_alone_decides_and_a_seeded_reset_keeps_the_settings():
    settings = {"rules": "team", "players": 8, "field": ["random", Lightest], "objective": "points"}
    env, first = BatchEnv(8, **settings), course(BatchEnv(8, seed=1, **settings))
    assert course(env) == course(BatchEnv(8, seed=env.seed, **settings))
    assert course(env, seed=1) == course(env, seed=1) == first
    assert (env.rules, env.seed) == (cy.Rules("team", players=8), 1)
    assert course(env) != first
    assert course(env, seed=2) != first


def test_each_side_draws_its_bot_from_the_field():
    env = BatchEnv(3000, rules="team", field=["heavy-first", "random"], seed=1)
    env.reset()
    seated = env._episodes._tables["entrant"][:, :6]
    assert (seated[:, :3] == seated[:, 3:]).all()
    assert ((seated == 0).sum(axis=1) == 2).all()
    assert np.bincount((seated[:, :3] == 1).sum(axis=1)) / 3000 == pytest.approx([0.25, 0.5, 0.25], abs=0.04)


def test_what_was_returned_stays_true_and_may_be_changed():
    env, twin = BatchEnv(16, seed=1), BatchEnv(16, seed=1)
    (observations, info), _ = env.reset(), twin.reset()
    views, first, actions = env.views, observations.copy(), info["action_mask"].argmax(axis=1)
    for _ in range(20):
        for array in info.values():
            array[...] = 0
        *arrays, info = env.step(actions)
        assert all((a == b).all() for a, b in zip(arrays, twin.step(actions), strict=False))
        actions = info["action_mask"].argmax(axis=1)
    assert (observations == first).all()
    assert (views.observations == first).all()


def test_features_are_those_of_the_current_positions():
    env = BatchEnv(4, seed=1)
    _, info = env.reset()
    *_, info = env.step(info["action_mask"].argmax(axis=1))
    assert (env.views.features("pips")[..., 0] == info["action_mask"] * env.actions.pips).all()


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda good, mask: [*good[:3], mask[3].argmin()], cy.IllegalMoveError, "at table 3: it is"),
        (lambda good, mask: [*good[:3], -1], cy.IllegalMoveError, "-1 at table 3: the actions are 0 to 48"),
        (lambda good, mask: np.full(4, 2**63, np.uint64), cy.IllegalMoveError, f"action {2**63} at"),
        (lambda good, mask: good[:3], cy.InputError, r"shape \(4,\), not \(3,\)"),
        (lambda good, mask: mask, cy.InputError, r"not \(4, 49\)"),
        (lambda good, mask: None, cy.InputError, r"not \(\)"),
        (lambda good, mask: good / 1, cy.InputError, "integers, not float64"),
        (lambda good, mask: [[1], [1, 2]], cy.InputError, "cannot read"),
    ],
)
def test_bad_actions_are_refused_in_one_line_with_nothing_changed(spoil, error, words):
    env, twin = BatchEnv(4, seed=1), BatchEnv(4, seed=1)
    mask, _ = env.reset()[1]["action_mask"], twin.reset()
    good = mask.argmax(axis=1)
    with pytest.raises(error, match=words) as refusal:
        env.step(spoil(good, mask))
    assert "\n" not in str(refusal.value)
    assert (env.step(good.astype(np.uint8))[0] == twin.step(good.tolist())[0]).all()


def test_a_lead_turned_round_is_not_in_the_mask_and_is_refused():
    env = BatchEnv(1, rules="block", seed=1)
    env.reset()
    lead = next(move for move in env.views[0].moves if not move.is_double)
    with pytest.raises(cy.IllegalMoveError, match="a lead covers with its higher half"):
        env.step([env.actions.index(cy.Move(lead.exposes, lead.covers))])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"tables": 0}, "tables must be at least 1"),
        ({"tables": 10**9}, "tables must be at most"),
        ({"objective": "win"}, 'did you mean "wins"'),
        ({"in_matches": 100}, "in_matches must be true or false"),
        ({"field": []}, "the field is empty"),
        ({"field": ["self", "random"]}, "cannot share the field"),
        ({"field": "self", "tables": 10**6}, "tables must be at most 250,000"),
        ({"field": "heavy-frist"}, 'did you mean "heavy-first"'),
        ({"seed": -1}, "seed must be at least 0"),
    ],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(cy.InputError, match=words):
        BatchEnv(**{"tables": 4} | settings)


def test_an_object_in_the_field_plays_as_a_copy_made_at_reset():
    class Policy:
        def __init__(self, weight):
            self.weights = np.array([weight])

        def choose(self, views):
            return views.best(self.weights * views.actions.pips)

    def last_observations(env):
        for _ in range(10):
            observations = env.step(env.views.legal.argmax(axis=1))[0]
        return observations.tolist()

    trained = Policy(1)
    env, twin = BatchEnv(8, field=trained, seed=1), BatchEnv(8, field=Policy(1), seed=1)
    env.reset(), twin.reset()
    trained.weights *= -1
    assert last_observations(env) == last_observations(twin)
    assert course(env, seed=1) == course(BatchEnv(8, field=Policy(-1), seed=1))


def test_a_reset_is_needed_at_first_and_after_a_bot_fails():
    class Fragile(Lightest):
        fails = False

        def choose(self, views):
            assert not Fragile.fails
            return super().choose(views)

    env = BatchEnv(8, field=Fragile, seed=1)
    with pytest.raises(cy.InputError, match=r"call reset\(\)"):
        env.step([0] * 8)
    first, actions = course(env), env.views.legal.argmax(axis=1)
    Fragile.fails = True
    with pytest.raises(cy.BotError, match="Fragile"):
        env.step(actions)
    with pytest.raises(cy.InputError, match=r"call reset\(\)"):
        env.step(actions)
    Fragile.fails = False
    assert course(env, seed=1) == first
