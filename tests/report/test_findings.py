import pytest

import cyprus_sim as cy
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._compare.display import gap_text
from cyprus_sim._document.as_text import as_text
from cyprus_sim._stats.objective import WINS
from cyprus_sim._tuning import chapter as tuning_chapter
from cyprus_sim._tuning import display as tuning_display
from tests.report.runs import QUIET, doubles


def finding(bots, **settings):
    return abstract(cy.tournament(bots, **QUIET, **settings))


def abstract(result):
    return result._chapter(BotArguments()).abstract


@pytest.mark.parametrize("bots", [["random", "textbook"], ["textbook", "random"]])
def test_a_clear_winner_is_named_with_its_paired_lead(bots):
    result = cy.tournament(bots, hands=4000, **QUIET)
    gap = result.differences.query("figure == 'win_rate'").iloc[0]
    low, high = sorted(abs(100 * gap[end]) for end in ("low", "high"))
    text = abstract(result)
    assert text.startswith("textbook wins most at this table")
    assert f"leads random by {abs(100 * gap['mean']):.1f} percentage points" in text
    assert f"(95% interval {low:.1f} to {high:.1f})" in text


def test_a_tie_at_the_top_has_no_winner():
    text = finding(["textbook", "textbook", "random"], hands=6000)
    assert text.startswith("No bot is shown to be best")
    assert text.endswith("is ahead of random.")


def test_ties_behind_the_winner_are_said():
    assert "the places of random" in finding(["textbook", "random", "random"], hands=6000)


def test_a_run_without_intervals_claims_nothing():
    assert (
        finding(["textbook", "random"], hands=20)
        == "Too small to tell: 10 deals give no interval. Play more hands."
    )
    duel = cy.compare("textbook", "random", hands=20, **QUIET)
    assert abstract(duel).startswith("Too small to tell")
    assert "too few deals" in abstract(
        cy.sweep("textbook", field="random", players=[4, 5], hands=20, **QUIET)
    )


@pytest.mark.parametrize(
    ("bot", "field", "verdict"),
    [
        ("textbook", "random", "does better than par"),
        ("random", "textbook", "does worse than par"),
        ("random", "random", "cannot be told from par"),
        ("textbook", "textbook", "cannot be told from par"),
    ],
)
def test_one_bot_is_held_against_par(bot, field, verdict):
    assert finding(bot, field=field, players=6, hands=6000).startswith(f"{bot} {verdict}")


def test_a_bot_in_every_seat_tells_of_the_game():
    assert finding("random", hands=1000).startswith("With random in every seat, the opener goes out in")


def test_an_unsettled_comparison_says_so():
    duel = cy.compare("textbook", "heavy-first", hands=200, **QUIET)
    assert duel.verdict == "unsettled"
    assert abstract(duel).startswith("Unsettled")


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0.01, 0.03, "better"), (-0.03, -0.01, "worse"), (-0.01, 0.05, "no clear difference")],
)
def test_a_tuning_is_judged_on_its_held_out_interval(runs, low, high, verdict):
    summary = runs[1]["fit"].to_dict()
    summary["held_out"]["difference"] = {"mean": (low + high) / 2, "se": 0.01, "low": low, "high": high}
    assert verdict in tuning_chapter.abstract(summary).partition(".")[0]


def test_a_sweep_gives_each_verdict_and_its_best_point(runs):
    text = abstract(runs[1]["grid"])
    assert "does worse than par at 1 of 3 points: bonus=-20." in text
    assert "cannot be told from par at 1 of 3 points: bonus=0." in text
    assert "highest at bonus=20" in text
    assert text.endswith("clear of every other point.")


def test_a_sweep_does_not_pick_between_points_that_are_close():
    table = cy.sweep(doubles, field="heavy-first", parameters={"bonus": [5, 6]}, hands=8000, **QUIET)
    assert "is not shown to be above that at" in abstract(table)


@pytest.mark.parametrize(
    ("low", "high", "shown"), [(0.00016, 0.03605, "0.02 to 3.6"), (-0.03605, -0.00016, "-3.6 to -0.02")]
)
def test_only_the_end_near_zero_gets_more_digits(runs, low, high, shown):
    summary = runs[1]["fit"].to_dict()
    gain = {"mean": (low + high) / 2, "se": 0.009, "low": low, "high": high}
    for trial in (summary["held_out"], *summary["held_out"]["by_field"]):
        trial.update(start=gain, result=gain, difference=gain)
    assert tuning_chapter.abstract(summary).endswith(f"1.8 percentage points (95% interval {shown}).")
    assert f"95% interval is {shown}." in " ".join(as_text(tuning_display.blocks(summary)).split())
    assert gap_text({**gain, "low": 0.00002, "high": 0.036}, WINS) == "0.002 to 3.60"


def test_a_comparisons_second_lead_says_where_it_is_from(runs):
    duel = runs[1]["duel"]
    assert f"Why, by a separate estimate from {duel.why.hands:,} hands: " in abstract(duel)
