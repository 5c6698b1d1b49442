import itertools

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._search.sampler import Sampler
from tests.bots.helpers import positions
from tests.search.test_sampler import replayed


def echo(view, move):
    return move.exposes == view.last_play(view.previous_seat).exposes


@pytest.mark.parametrize(
    ("rules", "own", "others"),
    [
        (cy.Rules(), "heavy-first", "heavy-first"),
        (cy.Rules("team+scoring", players=6), "draw-counting", echo),
        (cy.Rules("star", players=5, fives="sum-of-ends"), "end-tracking", "draw-counting"),
        (cy.Rules("block", players=2), "textbook", "textbook"),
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
