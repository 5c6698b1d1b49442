"""Deals are fair, match the exact figures, and depend on (seed, deal, hand) alone."""

import hashlib
import math

import numpy as np
import pytest
from scipy import stats

from cyprus_sim._engine import chance, masks
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import tile_set
from tests.engine.batch import Batch, compiled_decider, contents

DEALS = 20_000
UNLIKELY = 1e-4


def dealt(rules, count=DEALS, seed=1):
    return Batch(rules, count, seed).deal()


def without_redeals(**options):
    """Under any-tile every shuffle stands."""
    return Rules("block", **options)


def is_as_likely_as(happened, probability):
    return stats.binomtest(int(happened.sum()), len(happened), probability).pvalue > UNLIKELY


@pytest.mark.parametrize(
    ("top_pip", "tiles", "pips"), [(6, 28, 168), (7, 36, 252), (8, 45, 360), (9, 55, 495)]
)
def test_the_pips_of_a_set(top_pip, tiles, pips):
    whole_set = int(masks.SET_OF[top_pip])
    assert (whole_set.bit_count(), masks.pip_total(whole_set)) == (tiles, pips)
    assert sum(tile.pips for tile in tile_set(top_pip)) == pips


def test_the_chance_of_a_hand_with_no_double():
    no_double = dealt(Rules())["held"][:, 2] & masks.DOUBLES == 0
    assert is_as_likely_as(no_double, 116280 / 1184040)


@pytest.mark.parametrize(("players", "hand_size"), [(4, 1), (4, 2), (4, 5)])
def test_the_chance_of_a_redeal(players, hand_size):
    table = {"players": players, "hand_size": hand_size, "top_pip": 9}
    first, final = dealt(without_redeals(**table))["held"], dealt(Rules(**table))["held"]
    redealt, k = (first != final).any(axis=1), players * hand_size
    assert (redealt == (first & masks.DOUBLES == 0).all(axis=1)).all()
    assert (final & masks.DOUBLES).any(axis=1).all()
    assert is_as_likely_as(redealt, math.comb(45, k) / math.comb(55, k))


def test_top_double_deals_again_until_it_is_out():
    tables = dealt(Rules("star"), 2000)
    openers_tiles = tables["held"][np.arange(2000), tables["opener"]]
    assert (openers_tiles & masks.tile_of(0x99) != 0).all()


@pytest.mark.parametrize("top_pip", [6, 7, 8, 9])
def test_each_tile_is_as_likely_in_each_place(top_pip):
    size = len(tile_set(top_pip))
    decks = dealt(without_redeals(top_pip=top_pip))["deck"][:, :size]
    tiles = np.unique(decks)
    assert (np.sort(decks, axis=1) == tiles).all()
    counts = np.array([(decks == tile).sum(axis=0) for tile in tiles])
    # Both margins are fixed, and a permutation's counts vary size / (size - 1) times as much as free ones.
    statistic = stats.chisquare(counts.ravel()).statistic * (size - 1) / size
    assert UNLIKELY < stats.chi2.sf(statistic, (size - 1) ** 2) < 1 - UNLIKELY


@pytest.mark.parametrize("start", [0, 1, 22, 24])
def test_four_neighbouring_tiles_are_as_likely_in_each_order(start):
    """One random word picks four tiles, so this is where they would depend on each other."""
    orders = dealt(without_redeals())["deck"][:, start : start + 4].argsort(axis=1)
    _, counts = np.unique(orders, axis=0, return_counts=True)
    assert len(counts) == 24
    assert stats.chisquare(counts).pvalue > UNLIKELY


@pytest.mark.parametrize("players", [4, 7, 10])
def test_each_seat_is_as_likely_to_open(players):
    assert stats.chisquare(np.bincount(dealt(Rules(players=players))["opener"])).pvalue > UNLIKELY


def test_seed_deal_and_hand_each_change_the_tiles():
    batch, decks = Batch(Rules(players=6), 100, seed=0), []
    batch.tables["deal"], batch.tables["hand"] = np.indices((10, 10)).reshape(2, -1)
    for seed in range(10):
        batch.tables["seed"] = seed
        decks += batch.deal()["deck"].tolist()
    assert len(np.unique(decks, axis=0)) == 1000


@pytest.mark.parametrize("count", [2, 5, 28, 36, 45, 55])
def test_decks_shuffled_together_are_as_each_shuffled_alone(count):
    keys, rows = [3, -7, 2**62], [list(range(chance.ROW)) for _ in range(3)]
    together = [value for row in rows for value in row]
    chance.shuffle_rows(together, count, keys, [0] * 3, [0] * 3)
    for row, key in zip(rows, keys, strict=True):
        chance.shuffle(row, count, key)
    assert together == [value for row in rows for value in row]


def test_neighbours_with_one_deal_get_the_tiles_that_each_would_get_alone():
    batch = Batch(Rules(players=6), 12, seed=7)
    batch.tables["deal"] //= 3
    alone = dealt(Rules(players=6), 4, seed=7)
    assert contents(batch.deal()) == contents(alone, np.arange(12) // 3)


def test_a_hand_played_alone_equals_the_same_hand_in_a_batch():
    rules = Rules("scoring", players=6)
    together, alone = (Batch(rules, 300, seed=8, deciders=[compiled_decider()]) for _ in range(2))
    for batch, groups in ((together, [None]), (alone, [[n] for n in range(300)])):
        for numbers in groups:
            batch.deal(numbers)
            batch.advance(numbers, have_moved=False)
            batch.score(numbers, in_matches=False)
    assert together.tables["hand_over"].all()
    assert contents(together.tables) == contents(alone.tables)


def test_the_generator_is_splitmix64():
    words = [chance.random_word(1234567, place) % 2**64 for place in range(3)]
    assert words == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_seed_deals_what_it_always_has():
    decks = dealt(Rules(players=6), 100, seed=2**63 - 1)["deck"][:, :55]
    assert (chance.DEALING_VERSION, hashlib.sha256(decks.tobytes()).hexdigest()[:16]) == (
        1,
        "5e05032820e920fc",
    )
