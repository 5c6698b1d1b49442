import itertools

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._search.sampler import Sampler
from cyprus_sim.adapters.batched import BatchEnv
from tests.bots.helpers import positions
from tests.search.test_sampler import replayed


def echo(view, move):
    return move.exposes == view.last_play(view.previous_seat).exposes


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("rules", "own", "others"),
    [
        (cy.Rules(), "heavy-first", "heavy-first"),
        (cy.Rules("team+scoring", players=6), "draw-counting", echo),
        (cy.Rules("star", players=5, fives="sum-of-ends"), "end-tracking", "draw-counting"),
        (cy.Rules("block", players=2), "textbook", "textbook"),
        (cy.Rules(hand_size=5, opening="draw-for-double", draw=2, double_again=True), "textbook", "tuned"),
        (cy.Rules("team", opening="last-winner", double_blank=40, tally="penalty"), "textbook", "tuned"),
    ],
    ids=lambda value: getattr(value, "__name__", str(value)),
)
def test_a_rollout_equals_the_game_played_on_from_the_same_tiles(rules, own, others):
    rollouts, bots = cy.Rollouts(own, others), (cy.bot(own), cy.bot(others))
    for game in itertools.islice(positions(rules, 2), 0, None, 7):
        view, seat = game.view(), game.turn
        assert rollouts.choose(view) == bots[0].choose(view)
        outcomes = rollouts.play(view, samples=2, seed=5)
        for (row, move), (sample, deal) in itertools.product(
            enumerate(view.moves), enumerate(Sampler(view, 5).deals(2))
        ):
            twin = replayed(game, *deal)
            twin.play(move)
            while not twin.hand_over:
                twin.play(bots[twin.turn not in (seat, view.partner)].choose(twin.view()))
            share = (seat in twin.winners) / len(twin.winners) * (1 + rules.teams)
            expected = (share, twin.points[seat], len(twin.held[seat]))
            assert tuple(each[row, sample] for each in outcomes) == pytest.approx(expected)


def test_the_same_seed_repeats_and_another_differs_over_several_batches():
    view, rollouts = cy.Game(players=6, seed=3).view(), cy.Rollouts("random", "random")
    first, again, other = (rollouts.play(view, samples=1200, seed=seed).points for seed in (1, 1, 2))
    assert first.shape == (len(view.moves), 1200)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_only_a_legal_move_of_the_seat_to_play_is_played_out():
    game, rollouts = cy.Game(seed=3), cy.Rollouts("random", "random")
    with pytest.raises(cy.IllegalMoveError, match="cannot be played out"):
        rollouts.play(game.view(), [cy.Move(1, 2)], samples=1)
    with pytest.raises(cy.InputError, match="the seat to play"):
        rollouts.play(game.view((game.turn + 1) % 4), samples=1)


@pytest.mark.parametrize("rules", [cy.Rules(players=6), cy.Rules("team+scoring")], ids=str)
def test_many_positions_in_a_batch_give_what_each_gives_alone(rules):
    env, rollouts = BatchEnv(12, rules=rules, seed=1), cy.Rollouts("random", "end-tracking")
    env.reset()
    views, seeds = env.views, np.arange(12) + 5
    rows, actions = np.nonzero(views.legal)
    together = rollouts.play_many(views, rows, actions, samples=600, seeds=seeds)
    for row, view in enumerate(views):
        alone = rollouts.play(view, samples=600, seed=seeds[row])
        assert all((many[rows == row] == one).all() for many, one in zip(together, alone, strict=True))
    assert [views.actions[action] for action in rollouts.choose_many(views)] == list(
        map(rollouts.choose, views)
    )


@pytest.mark.parametrize(
    ("rows", "actions", "seeds", "cause"),
    [
        ([0, 2], [0, 0], 0, "rows must be .* from 0 to 1"),
        ([0], [0.5], 0, "actions must be"),
        ([0], [0], -1, "seeds must be"),
        ([0, 1], [0], 0, "a row for each action"),
        ([1, 0], [0, 0], 0, "in ascending order"),
        ([0], [0], [1, 2, 3], "a seed for each view"),
        ([0] * 49, list(range(49)), 0, "cannot be played out in row 0"),
    ],
)
def test_a_batch_that_does_not_fit_its_views_is_refused(rows, actions, seeds, cause):
    env = BatchEnv(2, seed=1)
    env.reset()
    with pytest.raises(cy.CyprusError, match=cause):
        cy.Rollouts("random", "random").play_many(env.views, rows, actions, samples=2, seeds=seeds)
