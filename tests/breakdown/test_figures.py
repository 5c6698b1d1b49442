"""A breakdown is the split that pandas makes of the same hands."""

import numpy as np
import pandas as pd
import pytest

import cyprus_sim as cy
from tests.breakdown.helpers import QUIET, assert_same_split, figures, split

TWO = ["heavy-first", "random"]
HOUSE_RULES = {
    "draw-for-double": cy.Rules(players=5, opening="draw-for-double", draw=3),
    "last-winner": cy.Rules(opening="last-winner", double_again=True, target=40),
    "penalty": cy.Rules("team", tally="penalty", double_blank=50),
}
SETTINGS = {
    "shared": {"bots": TWO, "hands": 5000},
    "field": {"bots": TWO, "field": "random", "players": 5, "hands": 5000},
    "mixed field": {"bots": "heavy-first", "field": TWO, "hands": 3000},
    "lineup": {"bots": None, "lineup": ["random", "heavy-first", "random", "random"], "hands": 3000},
    "league": {"bots": TWO, "league": True, "rules": "team+scoring", "hands": 3000},
    "matches": {"bots": TWO, "players": 6, "matches": 2500},
    **{name: {"bots": TWO, "rules": rules, "matches": 600} for name, rules in HOUSE_RULES.items()},
}


def kept_rows(folder, rules):
    rows = pd.read_parquet(folder / "hands")
    sign = -1 if rules.tally == "penalty" else 1
    final = rows[rows.ends_game].assign(standing=lambda final: sign * final.score)
    final["match_win"] = 1.0 * (final.standing == final.groupby("game").standing.transform("max"))
    rows = rows.merge(final[["game", "seat", "match_win"]])
    opener = rows.seat.where(rows.opened).groupby([rows.game, rows.hand]).transform("max")
    rows["distance"] = ((rows.seat - opener) % rules.players).astype(int)
    rows["doubles"] = sum(rows.dealt.str.contains(f"{suit}-{suit}").astype(int) for suit in range(10))
    return rows[~rows.is_field].astype({"bot": str})


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_a_split_at_the_deal_is_that_of_the_kept_hands(settings, tmp_path):
    by = ["doubles", "distance"]
    result = split(by=by, out=tmp_path, keep_hands=True, **settings)
    rows = kept_rows(tmp_path, result.rules)
    assert_same_split(result.table, rows, by, "match_win" if "matches" in settings else "win")
    assert_same_split(result.hand_win_rates, rows, by, "win")
    assert_same_split(result.points, rows, by, "points")
    alone = split(by="doubles", **settings)
    assert_same_split(alone.points, rows, ["doubles"], "points")
    assert figures(result.result) == figures(alone.result) == figures(cy.tournament(**settings, **QUIET))


@pytest.mark.parametrize(
    "settings",
    [
        {"hands": 2500},
        {"hands": 600, "field": TWO, "rules": cy.Rules("star", fives="sum-of-ends")},
        *({"rules": rules, "matches": 200} for rules in HOUSE_RULES.values()),
    ],
    ids=["standard", "mixed field", *HOUSE_RULES],
)
def test_a_split_at_the_move_is_that_of_the_decisions(settings):
    by = ["is_double", "tiles_held"]
    result = split("random", by, at="move", **settings)
    rows = cy.decisions(
        "random", features=by, moves="chosen", forced=True, outcomes=True, **settings, **QUIET
    )
    rows = rows.assign(bot="random").astype({"is_double": bool, "tiles_held": int})
    assert_same_split(result.table, rows, by, "match_win" if "matches" in settings else "win")
    assert_same_split(result.points, rows, by, "points")
    assert figures(result.result) == figures(cy.tournament("random", **settings, **QUIET))


class Heaviest:
    def choose(self, views):
        return views.legal.argmax(axis=1)


def test_a_bot_in_python_gives_the_split_of_its_compiled_twin():
    settings = {"by": "is_double", "at": "move", "rules": HOUSE_RULES["last-winner"], "matches": 40}
    tables = [
        split([bot, "random"], **settings).table.drop(columns="bot") for bot in (Heaviest, "heavy-first")
    ]
    pd.testing.assert_frame_equal(*tables)


@pytest.mark.parametrize(
    ("bins", "edges"),
    [(0.1, np.arange(12) / 10), ([0.25, 0.5, 1], [-np.inf, 0.25, 0.5, 1, np.inf])],
    ids=["width", "edges"],
)
def test_a_bin_holds_its_lower_edge_and_not_its_upper(bins, edges):
    def tenths(view, move):
        return min(move.pips, 10) / 10

    table = split(by={"bin": (tenths, bins)}, at="move").table
    rows = cy.decisions("heavy-first", features="pips", moves="chosen", forced=True, hands=600, **QUIET)
    expected = pd.cut(rows.pips.clip(upper=10) / 10, edges, right=False).value_counts(sort=False)
    assert list(table["bin"]) == [f"[{cut.left:g}, {cut.right:g})" for cut in expected.index]
    assert list(table["count"]) == list(expected)
    assert table["bin"].cat.ordered


def test_values_of_any_size_and_sign_stay_apart_and_zero_has_no_sign():
    def odd(view):
        doubles = len(view.held.doubles)
        return (-0.0, 0.0, -64.0, -65.0, 192.0, 1e-300, 1e-300, 1e-300)[doubles]

    table, plain = split(by=odd, hands=3000).table, split(hands=3000).table.set_index("doubles")["count"]
    assert list(table.odd) == [-65, -64, 0, 1e-300, 192]
    assert list(table["count"]) == [plain[3], plain[2], plain[0] + plain[1], plain.loc[5:].sum(), plain[4]]


@pytest.mark.slow
def test_workers_change_nothing():
    settings = {"by": {"own": lambda view, move: move.tile}, "at": "move", "field": TWO, "hands": 100_000}
    assert figures(split(TWO, **settings, workers=2)) == figures(split(TWO, **settings))


@pytest.mark.slow
def test_intervals_cover():
    from experiments.breakdown_coverage import coverage

    found = coverage({"bots": "heavy-first", "by": "is_double", "at": "move", "hands": 400}, seeds=200)
    assert found[["wins", "points"]].stack().between(0.90, 0.99).all()
