"""`master`. Like every built-in bot, it also goes through `check`."""

import pytest

import cyprus_sim as cy
from experiments import expert_strength
from tests.bots.helpers import positions
from tests.search.test_search import forced_wins
from tests.tournament.helpers import figures, play


@pytest.mark.slow
def test_it_takes_a_forced_win():
    cases = list(forced_wins())
    for rollout in ("expert", "heavy-first"):
        for view, winning in cases:
            assert cy.bot("master", rollout=rollout).choose(view) in winning
    assert any(cy.bot("heavy-first").choose(view) not in winning for view, winning in cases)


def test_without_evidence_it_plays_as_expert():
    master, expert = cy.bot("master(samples=1)"), cy.bot("expert")
    for game in positions(cy.Rules(players=6), 1):
        assert master.choose(game.view()) == expert.choose(game.view())


@pytest.mark.slow
def test_reading_a_table_that_it_knows_wins_more_than_sampling_alone():
    knowing = cy.bot("master", opponents="heavy-first", alternative="heavy-first", slip=0.003)
    result = play([knowing, knowing(reading=1)], field="heavy-first", hands=4000)
    assert result.differences["low"].iloc[0] > 0


def test_for_points_it_scores_more_than_its_rollout_bot():
    bot = cy.bot("master", rollout="heavy-first", opponents="heavy-first", reading=2, objective="points")
    scoring = play([bot, "heavy-first"], field="heavy-first", hands=800).scoring
    points = scoring.query("figure == 'points_per_hand'")
    assert points["low"].iloc[0] > points["high"].iloc[1]


@pytest.mark.slow
def test_a_run_repeats_for_any_number_of_workers():
    settings = {"field": "random", "rules": "team", "hands": 24}
    assert figures(play("master", **settings)) == figures(play("master", workers=2, **settings))


@pytest.mark.parametrize(
    ("parameter", "message"),
    [
        ("samples=0", "samples must be"),
        ("reading=5000", "reading must be"),
        ("slip=0", "slip must be"),
        ("objective=fun", "the objective is"),
        ("alternative=tunde", '"tuned"'),
    ],
)
def test_a_bad_parameter_is_refused(parameter, message):
    with pytest.raises(cy.InputError, match=message):
        play(f"master({parameter})", hands=4)


@pytest.mark.slow
@pytest.mark.parametrize(("table", "rows"), [("tuned", 7), ("fields", 10), ("master", 6)])
def test_the_script_behind_the_figures_runs(table, rows, capsys):
    expert_strength.main([table, "--quick", "--workers", "1"])
    assert len(capsys.readouterr().out.splitlines()) == 2 + rows
