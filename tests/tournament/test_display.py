"""The tables, from summaries made up for the purpose."""

from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from cyprus_sim._cli.answers import timed_answer
from cyprus_sim._document.as_text import WIDTH, as_text
from cyprus_sim._document.blocks import Table
from cyprus_sim._document.figures import figure_cells, with_margin
from cyprus_sim._game.rules import Rules
from cyprus_sim._tournament.display import blocks

SCORING = ["points_per_hand", "points_per_win", "pips_left_when_losing", "draws_per_hand", "passes_per_hand"]


def figure(mean, margin=None):
    if margin is None:
        return {"mean": mean, "se": None, "low": None, "high": None}
    return {"mean": mean, "se": margin / 1.96, "low": mean - margin, "high": mean + margin}


def bot(name, rate, players=4, margin=0.0008):
    return {
        "name": name,
        "win_rate": figure(rate, margin),
        "hand_win_rate": figure(0.2222, margin),
        "opener_win_rate": figure(0.5811, margin),
        "win_rate_by_distance": [figure(0.5 - seat / 100, margin) for seat in range(players)],
        "fives_per_hand": figure(3.21, 0.05),
        **{key: figure(10.11 * (1 + place), 0.05) for place, key in enumerate(SCORING)},
    }


def summary(bots, rules=None, **changes):
    rules = rules or Rules()
    return {
        "rules": rules.to_dict(),
        "seed": 7,
        "format": "shared",
        "field": None,
        "lineup": None,
        "par": 1 / rules.players,
        "deals": 500,
        "hands": 1000,
        "matches": None,
        "seconds": 0.5,
        "hands_per_second": 2000,
        "workers": 1,
        "game": {"tiles_played": figure(24.156, 0.004), "blocked": figure(0.0039, 0.0002)},
        "bots": bots,
        "ratings": [{"bot": each["name"], "elo": figure(0, 1), "rank": 1, "tied_with": []} for each in bots],
        "league": [],
        "differences": [],
        **changes,
    }


def tournament_text(summary):
    return as_text(blocks(summary, points_table=None))


def table(*parts):
    return as_text([Table("table", *parts)])


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (figure(17.1234, 0.08), "17.12 ± 0.08"),
        (figure(17.1234, 0.014), "17.123 ± 0.014"),
        (figure(1234.5678, 31), "1,235 ± 31"),
        (figure(-0.001, 0.5), "0.0 ± 0.5"),
        (figure(0, 0), "0.00 ± 0.00"),
        (figure(0.25, 1e-16), "0.25 ± 0.00"),
        (figure(3.5), "3.50 ± ?"),
        (figure(None), "-"),
        ({"mean": 0.0, "se": 0.0, "low": 0.0, "high": 0.3}, "0.0 ± 0.3"),
    ],
)
def test_a_figure_has_the_digits_that_its_error_supports(value, written):
    assert with_margin(value) == written


def test_no_margin_in_a_column_is_rounded_to_nothing():
    assert figure_cells([figure(50, 4), figure(1, 0.003)]) == ["50.000 ± 4.000", "1.000 ± 0.003"]


def test_each_figure_stands_in_its_own_row_and_column():
    lines = rows(tournament_text(summary([bot("weak", 0.24), bot("strong", 0.26)])))
    assert "Win rates, % per seat (par 25.00)" in lines
    best = lines.index("strong 26.00 25.92 to 26.08 +1.00 58.11 ± 0.08")
    assert lines[best + 1] == "weak 24.00 23.92 to 24.08 -1.00 58.11 ± 0.08"
    assert "3 after 47.00 ± 0.08 47.00 ± 0.08" in lines
    assert "weak 10.11 ± 0.05 20.22 ± 0.05 30.33 ± 0.05 40.44 ± 0.05 50.55 ± 0.05" in lines
    assert "hands blocked, % 0.39 ± 0.02" in lines


def test_matches_show_hands_won_too_and_fives_show_only_where_they_score():
    text = tournament_text(summary([bot("a", 0.26)], Rules("scoring"), matches=80))
    assert "Played 80 matches to 100 (1,000 hands), from 500 deals" in rows(text)
    assert "a 26.00 25.92 to 26.08 +1.00 22.22 ± 0.08 58.11 ± 0.08" in rows(text)
    assert "3.21 ± 0.05" in text
    assert "fives" not in tournament_text(summary([bot("a", 0.26)]))


def test_the_clock_and_the_workers_stay_out_of_the_tables(capsys):
    slow = summary([bot("a", 0.25)], seconds=8, hands_per_second=125, workers=2)
    assert tournament_text(slow) == tournament_text(summary([bot("a", 0.25)]))
    timed_answer(SimpleNamespace(_text=str, _summary=slow), wants_json=False)
    assert capsys.readouterr().err == "Played 1,000 hands in 8.00 s with 2 workers: 125 hands a second.\n"


def test_a_run_too_small_for_intervals_says_so():
    small = {**bot("a", 0.25, margin=None), "points_per_win": figure(None)}
    text = tournament_text(summary([small]))
    assert "too few deals for an interval" in text
    assert "never came up" in text
    assert "too few" not in tournament_text(summary([bot("a", 0.25)]))


def test_ten_players_and_long_names_fit_the_width_with_nothing_cut():
    names = ["a", "x" * 28, "長い名前" * 5, "long(" + "weight=1.25, " * 9 + "last=7)"]
    bots = [bot(name, 0.1, players=10, margin=0.00001) for name in names]
    text = tournament_text(summary(bots, Rules("scoring", players=10), matches=10**9))
    assert max(map(cell_len, text.splitlines())) <= WIDTH
    assert all(name in text.replace("\n", "") for name in names)
    assert text.count("41.0000 ± 0.0010") == len(names)


def test_a_name_cannot_steer_the_terminal():
    text = table("Title", "bot", ["a\x1b[2J\nb"], [(["\x07"], ["1"])])
    assert rows(text)[1::2] == ["bot \\x07", "a\\x1b[2J b 1"]


def test_a_long_name_stays_in_its_row_if_there_is_room():
    name = "A  doubles-tuned(bonus=12.074, follow=3)"
    assert rows(table("Title", "bot", [name, "B  x"], [(["mean"], ["1", "2"])]))[-2:] == [
        " ".join([*name.split(), "1"]),
        "B x 2",
    ]


@pytest.mark.parametrize(("players", "par", "lead"), [(6, "16.67", "+0.7"), (8, "12.5", "+4.8")])
def test_a_par_that_is_not_whole_is_shown_with_its_fraction(players, par, lead):
    bots = [bot("a", 0.1733, players=players, margin=0.021)]
    text = tournament_text(summary(bots, Rules(players=players)))
    assert f"(par {par})" in text
    assert any(row.startswith(f"a 17.3 15.2 to 19.4 {lead} ") for row in rows(text))
