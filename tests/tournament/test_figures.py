"""A tournament's figures, against a C program and against a naive count of the oracle's hands."""

import json
import math
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.estimates import moments
from cyprus_sim._stats.sums import Sums
from cyprus_sim._stats.sums_layout import GAME_FIGURES, SumsLayout
from tests import oracle
from tests.engine.positions import as_dealt
from tests.tournament.helpers import play

C_FIGURES = [
    json.loads(line) for line in Path(__file__).with_name("c_figures.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("row", C_FIGURES, ids=lambda row: f"{row['top_pip']}-{row['players']}")
def test_heavy_first_matches_the_c_program(row):
    rules = cy.Rules(players=row["players"], top_pip=row["top_pip"])
    game = play("heavy-first", rules=rules, hands=400_000).to_dict()["game"]
    for name in ("tiles_played", "draws", "points", "blocked", "opener_goes_out"):
        mean, se = row[name]
        assert abs(game[name]["mean"] - mean) <= 4 * math.hypot(se, game[name]["se"]), name


@cy.strategy
def lightest(view, move):
    return -move.pips


def oracle_hand(rules, seats, deal, number, winner):
    winner = winner if rules.opening == "last-winner" else None
    dealt, undealt = as_dealt(cy.Game(rules, seed=1, deal=deal, hand=number, last_winner=winner))
    *held, boneyard = [[(tile.low, tile.high) for tile in tiles] for tiles in [*dealt, undealt]]
    options = {key: value for key, value in rules.to_dict().items() if value is not None}
    hand = oracle.Hand(oracle.resolve(**options), held, boneyard, number, winner)
    while not hand.over:
        ranked = sorted(hand.legal_moves(), key=lambda m: (m[0] + m[1], max(m[:2]), m[0]), reverse=True)
        hand.play(ranked[0] if seats[hand.turn] == 0 else min(ranked, key=lambda m: m[0] + m[1]))
    return hand


def count_game(rules, seats, deal, in_matches, add):
    """Calls `add(owner, figure, top, bottom)` for everything that happens in one match or hand."""
    match, players = None, rules.players
    while match is None or (in_matches and not match.over):
        hand = oracle_hand(rules, seats, deal, match.hands if match else 0, match and match.last_winner)
        match = match or oracle.Match(hand.rules)
        match.add(hand)
        events = Counter(event[:2] for event in hand.events)
        for figure, kind in (("tiles_played", "play"), ("draws", "draw"), ("passes", "pass")):
            add("game", figure, sum(events[kind, seat] for seat in range(players)), 1)
        add("game", "points", sum(hand.points) / (2 if rules.teams else 1), 1)
        add("game", "blocked", hand.blocked, 1)
        add("game", "opener_goes_out", not hand.held[hand.opener], 1)
        for seat, bot in enumerate(seats):
            won, distance = hand.wins[seat] > 0, (seat - hand.opener) % players
            add(bot, "hand_win_rate", hand.wins[seat], 1)
            add(bot, distance, hand.wins[seat], 1)
            add(bot, "opener_win_rate", hand.wins[seat] * (distance == 0), distance == 0)
            add(bot, "points_per_hand", hand.points[seat], 1)
            add(bot, "points_per_win", hand.points[seat] * won, won)
            left = sum(map(sum, hand.held[seat])) + rules.double_blank * ((0, 0) in hand.held[seat])
            add(bot, "pips_left_when_losing", left * (not won), not won)
            add(bot, "draws_per_hand", events["draw", seat], 1)
            add(bot, "passes_per_hand", events["pass", seat], 1)
            add(bot, "fives_per_hand", hand.fives[seat], 1)
    if in_matches:
        add("game", "hands_per_match", match.hands, 1)
    for seat, bot in enumerate(seats):
        add(bot, "win_rate", seat in match.winners if in_matches else hand.wins[seat], 1)


def ratio_of(layout, owner, figure):
    if owner == "game":
        return GAME_FIGURES[figure]
    return layout.win_rate_at(owner, figure) if isinstance(figure, int) else layout.figure(owner, figure)


def residuals(by_deal):
    top, bottom = by_deal.T
    return (top - top.sum() / bottom.sum() * bottom) / bottom.mean()


@pytest.mark.parametrize(
    ("rules", "lineup", "in_matches"),
    [
        (cy.Rules(players=4), [0, 1, 1, 1], False),
        (cy.Rules("scoring+blind", players=5, target=150), [0, 1, 0, 1, 1], True),
        (cy.Rules("team", players=6, rounds=2), [0, 0, 1, 0, 1, 1], True),
        (cy.Rules(tally="penalty", double_blank=100, opening="last-winner", target=120), [0, 1, 1, 1], True),
        (cy.Rules("team", players=6, tally="penalty", double_again=True, rounds=2), [0, 0, 1, 0, 1, 1], True),
        (cy.Rules(players=5, opening="draw-for-double", draw=3, double_blank=100), [0, 1, 0, 1, 1], False),
    ],
    ids=str,
)
def test_every_figure_and_error_equals_a_naive_count(rules, lineup, in_matches):
    deals, counts = 32, defaultdict(lambda: np.zeros((deals, 2)))
    for deal in range(deals):

        def add(owner, figure, top, bottom, deal=deal):
            counts[owner, figure][deal] += float(top), float(bottom)

        for by in range(rules.players):
            count_game(rules, lineup[by:] + lineup[:by], deal, in_matches, add)

    length = {"matches" if in_matches else "hands": deals * rules.players}
    result = play(lineup=[("heavy-first", lightest)[bot] for bot in lineup], rules=rules, **length)
    summary = result.to_dict()
    reported = {("game", name): figure for name, figure in summary["game"].items()}
    for bot, entry in enumerate(summary["bots"]):
        reported |= {(bot, name): figure for name, figure in entry.items() if isinstance(figure, dict)}
        reported |= {(bot, place): figure for place, figure in enumerate(entry["win_rate_by_distance"])}
    assert reported.keys() == counts.keys()
    for key, by_deal in counts.items():
        assert reported[key]["mean"] == pytest.approx(by_deal[:, 0].sum() / by_deal[:, 1].sum()), key
        variance = moments(result._sums, ratio_of(result._sums.layout, *key)).variance
        assert math.sqrt(variance) == pytest.approx(stats.sem(residuals(by_deal)), abs=1e-12), key
    rate = reported["game", "tiles_played"]
    assert rate["se"] == pytest.approx(stats.sem(residuals(counts["game", "tiles_played"])))
    assert rate["high"] == pytest.approx(rate["mean"] + stats.t.ppf(0.975, deals - 1) * rate["se"], rel=1e-3)
    for name in ("win_rate", "points_per_hand"):
        paired = moments(result._sums, *(result._sums.layout.figure(bot, name) for bot in (0, 1)))
        assert math.sqrt(paired.variance) == pytest.approx(
            stats.sem(residuals(counts[0, name]) - residuals(counts[1, name]))
        )


def test_histograms_add_up_to_the_totals():
    sums = play(["heavy-first", "random"], rules="scoring", matches=500)._sums

    def total(histogram):
        return sum(value * count for (row, value), count in sums.histograms.items() if row == histogram)

    assert total(col.TILES_HISTOGRAM) == sums.values[col.TILES_PLAYED]
    assert total(col.MATCH_HISTOGRAM) == sums.hands
    assert total(col.FIRST_BOT_HISTOGRAM + 1) == sums.values[sums.layout.figure(1, "points_per_hand").top]


def test_products_too_large_for_the_machine_stay_exact():
    sums = Sums.empty(SumsLayout(1, 4))
    rows = col.new_rows(sums.layout.columns, 3)
    rows[0, col.HANDS, :3] = 5 * 10**9
    sums.add_rows(rows, 3)
    assert sums.hands == 15 * 10**9
    assert sums.product(col.HANDS, col.HANDS) == 3 * 25 * 10**18


def test_a_run_too_small_for_an_interval_gives_none():
    result = play(["heavy-first", "random"], hands=10)
    assert result.win_rates["mean"].sum() == pytest.approx(0.5)
    assert result.win_rates[["se", "low", "high"]].isna().all(axis=None)
    json.dumps(result.to_dict(), allow_nan=False)


def test_tables_are_tidy():
    result = play(["heavy-first", "random"], players=6, hands=2000)
    numeric = ["mean", "se", "low", "high"]
    assert list(result.win_rates) == ["bot", *numeric]
    assert list(result.scoring) == ["bot", "figure", *numeric]
    assert list(result.game) == ["figure", *numeric]
    assert result.win_rates_by_distance.shape == (12, 6)
    assert result.win_rates["bot"].tolist() == result.bots == ["heavy-first", "random"]
