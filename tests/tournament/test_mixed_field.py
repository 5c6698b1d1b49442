"""A field of several bots, from which each side draws one for each deal."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._cli.main import run
from cyprus_sim._engine.masks import encode
from cyprus_sim._engine.table import new_tables
from cyprus_sim._tournament import planning
from cyprus_sim._tournament.games_kernels import seat_games
from cyprus_sim._tournament.seatings import seatings
from cyprus_sim._why.seated_rollouts import SeatedRollouts
from tests.tournament.helpers import figures, play
from tests.why.helpers import compare

MIX = ["heavy-first", "random"]
SAMPLES = Path(__file__).parents[1] / "samples"


def seated(field, deals, rules=None, seed=1, first_deal=0):
    """The names in the seats, for two challengers, as (deals, seatings, seats)."""
    design, _ = planning.design_for(["keep-arm", "partner"], field, None, rules, None, seed, False)
    plan = seatings(design)
    tables = new_tables(design.rules, deals * len(plan.labels))
    tables["seed"] = seed
    numbers = np.arange(len(tables), dtype=np.uint32)
    seat_games(tables, numbers, first_deal * len(plan.labels), *plan, np.zeros((2, 70), np.int64))
    entrants = tables["entrant"][:, : design.rules.players]
    return np.array(design.entrant_names)[entrants].reshape(deals, len(plan.labels), -1)


def drawn(field, deals, **settings):
    """The bot that each of four seats draws, as (deals, seats)."""
    names = seated(field, deals, **settings)
    return np.column_stack([names[:, 1, 0], names[:, 0, 1:]])


def test_a_seat_keeps_its_draw_in_every_seating_and_against_every_challenger():
    names, draws = seated(MIX, 50), drawn(MIX, 50)
    for seating in range(8):
        expected = draws.copy()
        expected[:, seating % 4] = ["keep-arm", "partner"][seating // 4]
        assert (names[:, seating] == expected).all()


def test_the_draw_follows_from_the_seed_and_the_deal_alone():
    assert (drawn(MIX, 30, first_deal=20) == drawn(MIX, 50)[20:]).all()
    assert (drawn(MIX, 50, seed=2) != drawn(MIX, 50)).any()


def test_seats_draw_independently_and_a_bot_named_twice_twice_as_often():
    is_random = drawn(["random", "heavy-first", "random"], 20_000) == "random"
    counts = np.bincount(is_random @ [1, 2, 4, 8])
    randoms = np.array([table.bit_count() for table in range(16)])
    assert stats.chisquare(counts, 20_000 * 2.0**randoms / 81).pvalue > 0.001


def test_partners_draw_one_bot_between_them():
    names = seated(MIX, 200, cy.Rules("team", players=6))
    assert (names[..., :3] == names[..., 3:]).all()
    assert 0.4 < (names[:, 0, 1] == names[:, 0, 2]).mean() < 0.6


@pytest.mark.parametrize("field", [["random"], ["random", "Random"]])
def test_copies_of_one_bot_are_a_plain_field(field):
    assert figures(play(MIX, field=field, hands=800)) == figures(play(MIX, field="random", hands=800))


def test_a_bot_is_not_at_par_in_a_field_that_merely_includes_it():
    rate = play("heavy-first", field=MIX, hands=40_000).win_rates.iloc[0]
    assert 0.25 < rate.low < rate.high < play("heavy-first", field="random", hands=40_000).win_rates.low[0]
    duel = compare("random", "heavy-first", field=MIX, hands=800)
    assert duel.result.hands == 8 * duel.result.deals


def test_the_bots_that_the_kept_hands_name_are_those_that_played(tmp_path):
    bots = {name: cy.bot(name) for name in ("heavy-first", "end-tracking", "keep-arm")}
    play("keep-arm", field=["heavy-first", "end-tracking"], hands=40, out=tmp_path, keep_hands=True)
    kept = pd.read_parquet(tmp_path / "hands")
    assert set(kept.bot[kept.is_field]) == {"heavy-first", "end-tracking"}
    for _, seats in kept.groupby("game"):
        game = cy.Game(seed=1, deal=seats.deal.iloc[0])
        while not game.hand_over:
            game.play(bots[seats.bot.iloc[game.turn]].choose(game.view()))
        assert [sum(tile.pips for tile in held) for held in game.held] == list(seats.pips_left)


def test_a_seat_keeps_its_bot_throughout_a_match(tmp_path):
    play("keep-arm", field=MIX, matches=40, out=tmp_path, keep_hands=True)
    kept = pd.read_parquet(tmp_path / "hands")
    assert kept.hand.max() > 1
    assert (kept.groupby(["game", "seat"]).bot.nunique() == 1).all()


def test_it_is_stored_resumed_verified_and_replayed(tmp_path):
    settings = {"field": [*MIX, "random"], "out": tmp_path, "keep_hands": True}
    play("keep-arm", hands=400, **settings)
    whole = play("keep-arm", field=settings["field"], hands=1200)
    assert figures(play("keep-arm", hands=1200, **settings)) == figures(whole) == figures(cy.load(tmp_path))
    assert cy.verify(tmp_path, full=True, workers=1).differences == []
    seats = pd.read_parquet(tmp_path / "hands").query("game == 7")
    shown = " ".join(str(cy.replay(tmp_path, 7)).split())
    for seat in seats[seats.is_field].itertuples():
        assert f"seat {seat.seat}: {seat.bot} (field)" in shown
    with pytest.raises(
        cy.InputError, match=r'field "heavy-first \+ 2 x random" \(now "heavy-first \+ random"\);'
    ):
        play("keep-arm", hands=1200, **settings | {"field": MIX})


def test_only_a_mixed_field_needs_the_second_format(tmp_path):
    for name, field in (("plain", "random"), ("mixed", MIX)):
        play("keep-arm", field=field, hands=40, out=tmp_path / name)
    plain, mixed = (
        json.loads((tmp_path / name / "manifest.json").read_text()) for name in ("plain", "mixed")
    )
    first = json.loads((SAMPLES / "comparison-why-v1" / "manifest.json").read_text())
    assert (plain["format"], mixed["format"]) == (1, 2)
    assert (set(plain), set(plain["finish"])) == (set(first), set(first["finish"]))
    assert list(plain["design"]) == list(first["design"])


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize("function", [lambda **settings: play(MIX, **settings), compare])
def test_its_report_has_the_command_that_repeats_it(function, is_stored, tmp_path, capsys):
    result = function(field=["random", "keep-arm", "random"], hands=800, out=tmp_path if is_stored else None)
    chapter = (cy.load(tmp_path) if is_stored else result)._chapter(BotArguments())
    assert "against a mixed table of 2 x random + keep-arm" in str(result)
    assert any("draws one of its bots" in paragraph for paragraph in chapter.method)
    assert run([*shlex.split(chapter.commands[0])[1:], "--json", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["bots"] == result.to_dict()["bots"]


def test_a_comma_parts_bots_unless_it_is_in_a_path(tmp_path, capsys):
    (path := tmp_path / "a,b.toml").write_text("[weights]\npips = 1\n")
    fields = ["--field", "random, keep-arm", "--field", f"{path}(is_double=1, pips=2)"]
    assert run(["tournament", "random", *fields, "--hands", "4", "--json", "--workers", "1"]) == 0
    assert len(json.loads(capsys.readouterr().out)["mixed_field"]) == 3


@pytest.mark.parametrize("rules", ["standard", cy.Rules("team", players=6)], ids=str)
def test_the_gains_of_an_explanation_add_up_to_the_difference_in_a_mixed_field(rules):
    settings = {"field": ["keep-arm", "end-tracking", "end-tracking"], "rules": rules}
    why = compare("heavy-first", "draw-counting", why_hands=1200, hands=100, **settings).why
    first, second = play(["heavy-first", "draw-counting"], hands=2400, **settings).win_rates["mean"]
    assert why.total["mean"] == pytest.approx(first - second, abs=1e-12)
    assert len(why.examples)


@pytest.mark.parametrize(
    ("field", "cause"),
    [([], "is empty"), (["random", " "], "is empty"), (["random"] * 33, "at most 32 bots")],
)
def test_an_empty_or_huge_field_is_refused(field, cause):
    with pytest.raises(cy.InputError, match=cause):
        play("random", field=field)


def test_an_example_is_valued_against_the_bot_in_each_seat():
    names = ["heavy-first", "keep-arm", "end-tracking"]
    rollouts, view = SeatedRollouts(cy.Rules(), [cy.bot(name) for name in names]), cy.Game(seed=1).view()
    codes = np.array([encode(move) for move in view.moves])

    def points(*others):
        return rollouts.outcomes(view, np.roll([0, *others], view.seat), codes, 200, 1).points.tolist()

    for place in (1, 2):
        alike = cy.Rollouts(names[0], names[place]).play(view, samples=200, seed=1)
        assert points(place, place, place) == alike.points.tolist() != points(1, 2, 1)


@pytest.mark.slow
def test_the_figures_do_not_depend_on_the_workers():
    one, two = (play(MIX, field=MIX, hands=200_000, workers=workers) for workers in (1, 2))
    assert figures(one) == figures(two)


def test_a_text_with_commas_is_a_mixed_field():
    result = cy.tournament("random", field="heavy-first, random", hands=4, workers=1)
    assert result.to_dict()["mixed_field"] == ["heavy-first", "random"]
