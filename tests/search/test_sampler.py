"""Sampled deals against the oracle, and against a full enumeration of the deals that fit."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._engine.view.python_views import rules_of
from cyprus_sim._game.tiles import tile_set
from cyprus_sim._search.sampler import Sampler
from tests.bots.helpers import positions
from tests.engine.positions import dealt_again
from tests.engine.rule_sets import random_rules


def replayed(game, held, boneyard):
    twin = dealt_again(game, held, boneyard)
    for event in game.history:
        if event.is_play:
            twin.play(event.move)
    return twin


def some_rules():
    chance = random.Random(3)
    presets = [cy.Rules(name, players=6) for name in ("standard", "blind", "team+scoring", "star")]
    presets += [cy.Rules(), cy.Rules("sebastopol"), cy.Rules("block", players=2), cy.Rules(players=10)]
    presets += [
        cy.Rules(players=5, hand_size=3, opening="draw-for-double", draw=2, reserve=2),
        cy.Rules(players=5, opening="last-winner", draw=3, double_again=True),
    ]
    return presets + [
        cy.Rules(preset, **options) for preset, options in (random_rules(chance) for _ in range(25))
    ]


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", some_rules(), ids=str)
def test_every_sample_replays_to_the_same_view(rules):
    for turn, game in enumerate(positions(rules, 2)):
        if turn % 3 == 0:
            seat = game.turn if turn % 2 else turn % rules.players
            view = game.view(seat)
            assert rules_of(view.rules) == rules
            for deal in Sampler(view, turn).deals(2):
                twin = replayed(game, *deal)
                assert (twin.history, twin.turn, twin.opener) == (game.history, game.turn, game.opener)
                assert twin.view(seat).held == view.held


def test_samples_vary_and_ignore_the_true_hidden_tiles():
    game = next(itertools.islice(positions(cy.Rules(players=6)), 20, None))
    decks = Sampler(game.view(), 1).decks(100)
    assert len(np.unique(decks, axis=0)) == 100
    twin = replayed(game, *Sampler(game.view(), 2).deals(1)[0])
    assert twin.held != game.held
    assert (Sampler(twin.view(), 1).decks(100) == decks).all()


def ways_to_hold(game, seat, tiles):
    """Each way that a seat can have come by these tiles and those it played, as the doubles it was dealt."""
    events = [event for event in game.history if event.seat == seat]
    everything = [*tiles, *(event.move.tile for event in events if event.is_play)]
    for drawn in itertools.permutations(everything, sum(event.is_draw for event in events)):
        held, to_draw = set(everything) - set(drawn), list(drawn)
        doubles = [tile.high for tile in held if tile.is_double]
        if game.rules.opening == "draw-for-double" and seat == game.opener:
            for_the_lead = drawn[: sum(event.is_draw and not event.open for event in events)]
            if game.view().spinner not in [tile.low for tile in for_the_lead[-1:] or held if tile.is_double]:
                continue
        for event in events:
            if event.is_play and event.move.tile in held:
                held.remove(event.move.tile)
            elif event.is_play or any(tile.has(suit) for tile in held for suit in event.open):
                break
            elif event.is_draw:
                held.add(to_draw.pop(0))
        else:
            yield max(doubles, default=-1)


def opens_rightly(game, highest):
    rules, opener = game.rules, game.opener
    if rules.opening == "first-double":
        return max(highest[:opener], default=-1) < 0
    if rules.opening == "highest-double":
        return max(highest) == game.view().spinner
    return rules.opening in ("any-tile", "draw-for-double") or max(highest) == highest[opener]


def every_way(game, pool=None, hands=()):
    """The hands that fit the view of the seat to play, each with the number of deals that lead to it."""
    pool, seat = frozenset(game.view().unseen) if pool is None else pool, len(hands)
    if seat == game.rules.players:
        ways = [each for _, each in hands]
        count = sum(
            np.prod([way[top] for way, top in zip(ways, tops, strict=True)])
            for tops in itertools.product(*ways)
            if opens_rightly(game, tops)
        )
        if count:
            yield tuple(held for held, _ in hands), count
        return
    own = game.held[seat]
    for held in map(frozenset, [own] if seat == game.turn else itertools.combinations(pool, len(own))):
        if ways := Counter(ways_to_hold(game, seat, held)):
            yield from every_way(game, pool - held, (*hands, (held, ways)))


def small_positions(rules):
    """Late in a hand, with few tiles unseen, and a draw or pass by someone else."""
    for game in positions(rules, 60):
        view = game.view()
        others = [event for event in view.history if event.seat != view.seat and not event.is_play]
        if len(view.unseen) in (6, 7) and others and max(seat.draws for seat in view.seats) < 4:
            yield game.copy()


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        cy.Rules(),
        cy.Rules(hand_size=6),
        cy.Rules("blind", hand_size=6, reserve=2),
        cy.Rules(hand_size=6, opening="highest-double", draw="one", reserve=2),
        cy.Rules(hand_size=6, draw="never"),
        cy.Rules(hand_size=5, draw=2, double_again=True),
        cy.Rules(hand_size=6, opening="draw-for-double", draw="never"),
        cy.Rules("block", players=3, hand_size=8, draw="one"),
    ],
    ids=str,
)
def test_samples_are_uniform_over_the_deals_that_fit(rules):
    """The distance in total variation is at most 0.01 over that of as many independent draws."""
    games, draws, tiles = list(itertools.islice(small_positions(rules), 0, 15, 3)), 20_000, tile_set(9)
    assert len(games) >= 3
    for game in games:
        exact, sampler = dict(every_way(game)), Sampler(game.view(), 1)
        decks, played = sampler.decks(draws), set(game.view().played)
        places = [np.flatnonzero(mask >> np.arange(55) & 1) for mask in sampler.seat_places[: rules.players]]
        masks = np.stack([(1 << decks[:, each].astype(np.int64)).sum(axis=1) for each in places], axis=1)
        seen = {
            tuple(frozenset(t for i, t in enumerate(tiles) if mask >> i & 1) - played for mask in row): count
            for row, count in Counter(map(tuple, masks.tolist())).items()
        }
        assert seen.keys() <= exact.keys()
        chances = np.array(list(exact.values())) / sum(exact.values())
        shares = np.array([seen.get(hands, 0) for hands in exact]) / draws
        fair = np.random.default_rng(1).multinomial(draws, chances) / draws
        assert abs(shares - chances).sum() / 2 < abs(fair - chances).sum() / 2 + 0.01
