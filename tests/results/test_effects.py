"""The studies' errors, against the scatter of many seeds; and their verdicts."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest

from experiments.studies import beatable, effects
from experiments.studies.effects import Effect
from experiments.studies.findings import claim, claims, sentence
from tests.tournament.helpers import play


def assert_errors_match_the_scatter(found):
    assert np.mean([each.se for each in found]) == pytest.approx(
        np.std([each.mean for each in found]), rel=0.2
    )


def test_a_share_of_a_gap_has_the_right_error():
    bots = ["random", "end-tracking", "textbook"]
    runs = [play(bots, field="heavy-first", hands=6000, seed=seed) for seed in range(100)]
    assert_errors_match_the_scatter([effects.share_of_gap(run, *bots[1:], "random") for run in runs])
    rates = runs[0].win_rates["mean"]
    share = 100 * (rates[1] - rates[0]) / (rates[2] - rates[0])
    assert effects.share_of_gap(runs[0], *bots[1:], "random").mean == pytest.approx(share)
    assert effects.gap(runs[0], "textbook", "random").mean == pytest.approx(100 * (rates[2] - rates[0]))


def test_a_difference_of_ratios_allows_for_the_deals_that_they_share():
    chance, found = np.random.default_rng(1), []
    for _ in range(200):
        luck, seats = chance.normal(size=300), chance.integers(1, 5, 300)
        deals = pd.DataFrame(
            {"seats": seats, "a": seats * (2 + luck), "b": seats * luck + chance.normal(size=300)}
        )
        found.append(effects.ratio(deals, "a", "seats", ("b", "seats")))
    assert np.mean([each.mean for each in found]) == pytest.approx(2, abs=0.01)
    assert_errors_match_the_scatter(found)


@pytest.mark.parametrize(
    ("by_size", "verdict"),
    [
        ({4: (1, 0.1)}, "Yes"),
        ({4: (-1, 0.1)}, "No, the reverse"),
        ({4: (0.05, 0.01)}, "Slightly"),
        ({4: (-0.05, 0.01)}, "Slightly the reverse"),
        ({4: (0.01, 0.01)}, "No difference"),
        ({4: (0.05, 0.1)}, "Unsettled"),
        ({4: (9, math.nan)}, "Unsettled"),
        ({4: (2.1, 1)}, "Yes"),
        ({4: (2.1, 1), 5: (2.1, 1)}, "Unsettled"),
        (
            {4: (9, 1), 5: (9, 1), 6: (9, 1), 7: (-9, 1)},
            "Yes at 4 to 6 players; no, the reverse at 7 players",
        ),
    ],
)
def test_a_verdict_follows_from_the_intervals(by_size, verdict):
    assert claim("?", {size: Effect(*figures) for size, figures in by_size.items()}).verdict == verdict


def test_a_sign_follows_its_quantity_whichever_way_the_question_is_put():
    finding = claim("Do they win less often?", {6: Effect(-27.1, 0.35)}, lower=True)
    assert (finding.verdict, finding.figures) == ("Yes", "-27.1 ± 0.7 at 6 players")


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        ((2, 0.1), "No settled verdicts conflict"),
        ((-2, 9), "No settled verdicts conflict"),
        ((0.05, 0.01), "No settled verdicts conflict"),
        ((-2, 0.1), "Yes at 6 players"),
        ((0, 0.01), "Yes at 6 players"),
    ],
)
def test_a_verdict_is_said_to_depend_on_the_bots_only_if_settled_ones_conflict(second, verdict):
    by_bot = {"a": {4: Effect(1, 0.1), 6: Effect(1, 0.1)}, "b": {4: Effect(5, 0.1), 6: Effect(*second)}}
    assert claims("?", by_bot)[-1].verdict == verdict


def test_a_headline_says_what_each_table_size_showed():
    found = {4: "yes", 6: "no, the reverse", 10: "no, the reverse"}
    assert sentence("It", found, "pays", "costs") == "It pays at 4 players, and costs at 6 and 10 players"


@pytest.mark.parametrize(
    ("gains", "found"),
    [
        ({"ab": 1, "bc": 1, "ca": 1}, {("a", "b", "c"): True}),
        ({"ab": 1, "bc": 1, "ca": 1, "ba": 1}, {("a", "b", "c"): False}),
        ({"ab": 1, "bc": 1, "ac": 1}, {}),
        ({"ab": 1, "bc": 1, "ca": 0.2}, {}),  # within its interval of zero
    ],
)
def test_a_cycle_needs_every_invasion_to_be_clear(gains, found):
    invasions = {pair: Effect(gains.get("".join(pair), -1), 0.1) for pair in itertools.permutations("abc", 2)}
    assert beatable.cycles(invasions) == found


@pytest.mark.parametrize(
    ("effect", "text"),
    [(Effect(1.2345, 0.02), "+1.23 ± 0.04"), (Effect(-0.001, 1), "+0.0 ± 2.0"), (Effect(75.4, 2), "+75 ± 4")],
)
def test_an_effect_has_the_digits_that_its_interval_allows(effect, text):
    assert effect.text() == text


def test_a_count_that_never_came_up_has_an_error():
    never = effects.ratio(pd.DataFrame({"wins": [0] * 1000, "seats": 1}), "wins", "seats")
    assert never.reach() >= 3 / 1000  # the rule of three
