"""What is drawn is what the tables say."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import cyprus_sim as cy
from cyprus_sim import plots
from tests.plots.conftest import QUIET, mine


def drawn(ax, label):
    (artist,) = [each for each in [*ax.lines, *ax.patches] if each.get_label() == label]
    return artist


def bars(ax):
    """The two ends of every upright interval."""
    return np.array([bar[:, 1] for each in ax.collections for bar in getattr(each, "get_segments", list)()])


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def band(ax, x):
    corners = ax.collections[0].get_paths()[0].vertices
    heights = corners[corners[:, 0] == x, 1]
    return [heights.min(), heights.max()]


def test_win_rates_are_in_percent_and_best_first_with_intervals_and_par(league):
    ax, table = plots.win_rates(league), league.win_rates.sort_values("mean", ascending=False)
    assert [each.get_text() for each in ax.get_yticklabels()] == list(table.bot)
    assert ax.yaxis_inverted()
    for place, row in enumerate(table.itertuples()):
        assert drawn(ax, row.bot).get_xydata().tolist() == [[100 * row.mean, place]]
        assert to_hex(drawn(ax, row.bot).get_color()) == plots.color(row.bot)
        assert [[100 * row.low, place], [100 * row.high, place]] in [
            e.get_xydata().tolist() for e in ax.lines
        ]
    assert drawn(ax, "par").get_xdata()[0] == 25
    assert ax.get_xlabel() == "hands won, % per seat"


def test_matches_of_teams_are_called_so_but_seats_still_count_hands(odd):
    assert plots.win_rates(odd).get_xlabel() == "matches won, % per pair"
    ax = plots.seats(odd)
    assert (ax.get_ylabel(), drawn(ax, "par").get_ydata()[0]) == ("hands won, % per pair", 25)


def test_seats_follow_the_table_by_distance(league):
    ax, table = plots.seats(league), league.win_rates_by_distance
    for bot, rows in table.groupby("bot"):
        assert drawn(ax, bot).get_ydata() == pytest.approx(100 * rows["mean"].to_numpy())
        assert drawn(ax, bot).get_xdata().round().tolist() == list(rows.distance)
    assert np.sort(bars(ax), axis=0) == pytest.approx(np.sort(100 * table[["low", "high"]], axis=0))


def test_a_leagues_rows_are_bots_and_its_columns_are_fields(league):
    ax = plots.league(league)
    bots, fields = (
        [each.get_text() for each in ticks] for ticks in (ax.get_yticklabels(), ax.get_xticklabels())
    )
    matrix, cells = ax.collections[0].get_array(), {text.get_position(): text for text in ax.texts}
    for row in league.league.query("figure == 'win_rate'").itertuples():
        y, x = bots.index(row.bot), fields.index(row.field)
        assert matrix[y, x] == 100 * row.mean
        assert float(cells[x, y].get_text().split()[0]) == pytest.approx(100 * row.mean, abs=0.051)
        assert (cells[x, y].get_fontweight() == "bold") == (not row.low <= 0.25 <= row.high)
    assert ax.collections[0].norm(25) == 0.5


@pytest.mark.parametrize(
    "rules", ["standard", "team+scoring", cy.Rules("team", block_points="others-minus-own")]
)
def test_the_table_of_points_counts_the_hands_that_were_kept(rules, tmp_path):
    result = cy.tournament(
        ["heavy-first", "random"], rules=rules, matches=300, out=tmp_path, keep_hands=True, **QUIET
    )
    kept = pd.read_parquet(tmp_path / "hands").astype({"bot": str})
    table = result.points.set_index(["bot", "points"])
    assert table["hands"].to_dict() == kept.value_counts(["bot", "points"]).to_dict()
    assert table["share"].to_dict() == kept.groupby("bot")["points"].value_counts(normalize=True).to_dict()
    assert cy.load(tmp_path).points.equals(result.points)


def test_histograms_hold_every_hand_with_points(league):
    ax, means = (
        plots.points(league),
        league.scoring.query("figure == 'points_per_hand'").set_index("bot")["mean"],
    )
    for bot, rows in league.points.groupby("bot"):
        assert (rows.points * rows.share).sum() == pytest.approx(means[bot])
        shares, edges, _ = drawn(ax, bot).get_data()
        assert shares.sum() == pytest.approx(100 * rows.share[rows.points > 0].sum())
        assert shares[2] == pytest.approx(100 * rows.share[rows.points.between(*edges[2:4])].sum())


def test_many_bots_get_boxes_round_their_medians(crowd):
    ax = plots.points(crowd)
    for bot, rows in crowd.points.query("points > 0").groupby("bot"):
        scores = np.repeat(rows.points.to_numpy(), rows.hands)
        assert drawn(ax, bot).get_xdata()[0] == scores[(len(scores) - 1) // 2]


def test_a_sweep_has_a_line_for_each_setting_that_matters_to_a_bot(grid):
    ax = plots.sweep(grid)
    assert legend(ax) == ["mine, weight=-1", "mine, weight=1", "heavy-first", "par"]
    rows = grid.query("bot == 'mine' and weight == -1")
    assert drawn(ax, "mine, weight=-1").get_xydata() == pytest.approx(
        rows[["players", "mean"]].to_numpy() * [1, 100]
    )
    assert bars(ax)[:3] == pytest.approx(100 * rows[["low", "high"]].to_numpy())
    assert drawn(ax, "par").get_ydata() == pytest.approx([25, 20, 100 / 6])
    assert drawn(ax, "mine, weight=-1").get_marker() != drawn(ax, "mine, weight=1").get_marker()
    assert ax.get_title("left").endswith("standard; against random")


def test_a_sweep_along_another_column_and_against_par(grid):
    ax = plots.sweep(grid[grid.bot == "mine"], "weight", against_par=True)
    rows = grid.query("bot == 'mine' and players == 5")
    assert drawn(ax, "mine, players=5").get_ydata() == pytest.approx(100 * rows["mean"].to_numpy() - 20)
    assert drawn(ax, "par").get_ydata()[0] == 0


def test_a_bot_without_the_parameter_is_a_level_line():
    table = cy.sweep(
        [mine(weight=-1.0), mine(weight=2.0), "heavy-first"], field="random", hands=3000, **QUIET
    )
    ax = plots.sweep(table)
    assert (ax.get_xlabel(), list(drawn(ax, "mine").get_xdata())) == ("weight", [-1, 2])
    assert list(drawn(ax, "heavy-first").get_ydata()) == [100 * table["mean"][2]] * 2


def test_any_tidy_table_plots_also_with_an_index_and_other_figures():
    figures = {"mean": [7, 3.0], "low": [6, None], "high": [8, None], "gain": [0.1, 0.2]}
    table = pd.DataFrame({"bot": "a", "draw": ["one", "never"], **figures}).set_index(["bot", "draw"])
    ax = plots.sweep(table, percent=False)
    assert [each.get_text() for each in ax.get_xticklabels()] == ["one", "never"]
    assert (list(drawn(ax, "a").get_ydata()), bars(ax).tolist(), legend(ax)) == ([7, 3], [[6, 8]], ["a"])
    assert "where deals suffice" in ax.get_title("left")


def test_a_tuning_shows_its_curve_between_the_held_out_scores(fit):
    ax, held_out = plots.tuning(fit), 100 * fit.held_out.set_index("figure")
    assert drawn(ax, "training").get_xydata() == pytest.approx(
        fit.curve[["generation", "mean"]].to_numpy() * [1, 100]
    )
    assert band(ax, 2) == pytest.approx(list(100 * fit.curve.loc[1, ["low", "high"]]))
    assert [drawn(ax, key).get_ydata()[0] for key in ("start", "result")] == list(held_out["mean"][:2])
    assert bars(ax) == pytest.approx(held_out[["low", "high"]][:2].to_numpy())


def test_a_comparison_shows_every_checkpoint_whole(duel):
    ax, table = plots.comparison(duel), duel.checkpoints
    assert drawn(ax, "A minus B").get_xydata() == pytest.approx(
        table[["hands", "mean"]].to_numpy() * [1, 100]
    )
    for row in table.itertuples():
        assert band(ax, row.hands) == pytest.approx([100 * row.low, 100 * row.high])
    assert ax.get_ylim()[0] < 100 * table.low.min() < 100 * table.high.max() < ax.get_ylim()[1]
    assert ax.patches[0].get_height() == pytest.approx(2 * duel.margin)


def test_points_are_not_shown_as_percent():
    duel = cy.compare("heavy-first", "random", objective="points", **QUIET)
    ax = plots.comparison(duel)
    assert drawn(ax, "A minus B").get_ydata()[-1] == duel.difference["mean"]
    assert "points per hand" in ax.get_ylabel()
