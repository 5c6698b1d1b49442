"""Reading the others' choices, against playing each sampled deal again in `Game`."""

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._engine import masks
from cyprus_sim._engine.view.python_views import table_of
from cyprus_sim._search.determinizations import drawn_part
from cyprus_sim._search.reading import Reader, likeliest
from cyprus_sim._search.sampler import Sampler
from cyprus_sim.adapters.batched import BatchEnv
from tests.engine.positions import dealt_again


def game_of(bot, rules, plays, deal=0):
    later_hand = {"hand": 1, "last_winner": 3} if rules.opening == "last-winner" else {}
    game = cy.Game(rules, seed=4, deal=deal, **later_hand)
    while len(game.view().played) < plays:
        game.play(cy.bot(bot).choose(game.view()))
    return game


def naive_likelihood(game, hands, boneyard, model, slip):
    again, likelihood = dealt_again(game, hands, boneyard), 1.0
    for move in [event.move for event in game.history if event.is_play]:
        if again.turn != game.turn and len(again.legal_moves()) > 1:
            table = model.explain(again.view())
            gaps = table.score.max() - table.score if model.name == "expert" else 0.03 * ~table.chosen
            odds = (1 + gaps / slip / 4) ** -4.0
            likelihood *= odds[list(again.view().moves).index(move)] / odds.sum()
        again.play(move)
    return likelihood


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("rules", "plays"),
    [
        (cy.Rules(), 9),
        (cy.Rules("team+scoring", players=6), 17),
        (cy.Rules("block", players=3), 5),
        (cy.Rules(players=5, hand_size=5, opening="draw-for-double", draw=2), 12),
        (cy.Rules(opening="last-winner", double_again=True, tally="penalty"), 12),
    ],
    ids=str,
)
def test_a_likelihood_is_the_chance_of_the_plays_that_were_made(rules, plays):
    game, models = game_of("textbook", rules, plays), [cy.bot("expert"), cy.bot("heavy-first")]
    part, deals = drawn_part(Sampler(game.view(), 1), 0, 8, 2), Sampler(game.view(), 1).deals(8)
    (found,) = Reader(rules, [model._entrant(rules) for model in models], 0.02).likelihoods([part])
    naive = [
        naive_likelihood(game, *deal, model, 0.02) for deal, model in zip(deals, 4 * models, strict=True)
    ]
    assert found == pytest.approx(naive)
    assert len(set(found[0::2])) > 1
    assert len(set(found[1::2])) > 1


def test_deals_are_kept_in_proportion_to_their_likelihood_and_none_twice():
    likelihoods = np.tile([1.0, 2.0, 4.0, 1000.0], 50)
    kept = [likeliest(likelihoods, 85, key) for key in range(200)]
    assert all(len(set(places)) == 85 for places in kept)
    assert np.bincount(np.concatenate(kept) % 4) / (200 * 50) == pytest.approx([0.1, 0.2, 0.4, 1], abs=0.02)


def test_reading_finds_more_of_the_tiles_that_are_really_held():
    found = {1: 0, 16: 0}
    for deal in range(12):
        game = game_of("heavy-first", cy.Rules(), 9, deal)
        view, seat = game.view(), (game.turn + 1) % 4
        held = masks.mask_of(game.view(seat).held)
        for reading in found:
            tables = cy.Rollouts("heavy-first", "heavy-first", slip=0.002)._tables_for(view)
            (part,) = tables.samples(table_of(view), {0: 1}, 100, reading)
            is_its_place = part.sampler.seat_places[seat] >> np.arange(64) & 1 == 1
            found[reading] += (held >> part.decks[:, is_its_place].astype(np.int64) & 1).sum()
    assert found[16] > 1.1 * found[1]


def test_reading_favours_the_model_that_really_played():
    models = ["heavy-first", "least-flexible"]
    for real, model in enumerate(models):
        kept = []
        for deal in range(8):
            view = game_of(model, cy.Rules(), 12, deal).view()
            tables = cy.Rollouts("random", models, slip=0.002)._tables_for(view)
            (part,) = tables.samples(table_of(view), {0: 1}, 50, 16)
            kept.extend(part.models)
        assert np.mean(np.array(kept) == real) > 0.6


def test_models_take_the_samples_in_turn():
    view, models = game_of("textbook", cy.Rules(), 5).view(), ["heavy-first", "least-flexible"]
    mixed = cy.Rollouts("textbook", models).play(view, samples=40).points
    for turn, model in enumerate(models):
        alone = cy.Rollouts("textbook", model).play(view, samples=40).points
        assert (mixed[:, turn::2] == alone[:, turn::2]).all()
        assert (mixed != alone).any()


def test_fewer_deals_than_models_can_be_read():
    view = game_of("textbook", cy.Rules(), 5).view()
    rollouts = cy.Rollouts("textbook", ["heavy-first", "least-flexible", "random"])
    assert rollouts.play(view, samples=1, reading=2).wins.shape == (len(view.moves), 1)
    with pytest.raises(cy.InputError, match="reading must be at least 1"):
        rollouts.play(view, samples=1, reading=0)


@pytest.mark.parametrize("opponents", ["expert", "random", ["expert", "tuned"]], ids=str)
def test_a_positions_outcomes_do_not_depend_on_its_batch(opponents):
    env, rollouts = BatchEnv(5, field="self", seed=2), cy.Rollouts("heavy-first", opponents)
    env.reset()
    for _ in range(10):
        env.step(env.views.legal.argmax(axis=1))
    rows, actions = np.nonzero(env.views.legal)
    together = rollouts.play_many(env.views, rows, actions, samples=600, reading=3, seeds=9).points
    moves = [env.views.actions[action] for action in actions[rows == 3]]
    alone = rollouts.play(env.views[3], moves, samples=600, reading=3, seed=9).points
    assert (together[rows == 3] == alone).all()


@pytest.mark.parametrize("bot", ["expert", "tuned"])
def test_gaps_are_zero_for_the_choice_and_a_networks_follow_its_scores(bot):
    env = BatchEnv(6, players=6, field="self", seed=2)
    env.reset()
    for _ in range(9):
        env.step(env.views.legal.argmax(axis=1))
    gaps = cy.Rollouts(bot).gaps(env.views)
    for row, view in enumerate(env.views):
        table = cy.bot(bot).explain(view)
        expected = table.score.max() - table.score if bot == "expert" else 0.03 * ~table.chosen
        assert gaps[row, [env.actions.index(move) for move in view.moves]] == pytest.approx(expected)
    assert gaps.any()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opponents": []}, "opponents must be a bot, or a list of 1 to 8"),
        ({"slip": 0}, "slip must be"),
        ({"slip": "x"}, "slip must be"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(cy.InputError, match=message):
        cy.Rollouts(**settings)
