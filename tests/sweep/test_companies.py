"""Sweeps over lineups and over mixed fields."""

from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._chapters.bot_arguments import BotArguments
from tests.cli.conftest import cyprus as cyprus
from tests.sweep.test_sweep import doubler, sweep
from tests.tournament.helpers import figures, play

LINEUPS = [["heavy-first", "random", "random", "keep-arm"], "random, random, partner, random, random"]
TITLES = ["heavy-first,random,random,keep-arm", "random,random,partner,random,random"]
MIX = ["random", "keep-arm", "random"]


def played(table):
    return [figures(result) for result in table._results]


def test_each_lineup_is_a_tournament_at_a_table_of_its_own_size():
    table = sweep(None, lineup=LINEUPS)
    assert played(table) == [figures(play(lineup=lineup, hands=600)) for lineup in LINEUPS]
    assert list(table.lineup) == [TITLES[0]] * 3 + [TITLES[1]] * 2
    assert list(table.bot) == ["heavy-first", "random", "keep-arm", "random", "partner"]
    assert list(table.par) == [0.25] * 3 + [0.2] * 2


def test_swept_lineups_are_shown_in_letters_and_plotted_seat_by_seat():
    table = sweep(None, lineup=LINEUPS)
    chapter = table._chapter(BotArguments())
    assert chapter.title == "Sweep of 4 bots over lineup"
    assert chapter.facts["Format"] == "each line-up, rotated"
    assert [command.split()[3] for command in chapter.commands] == TITLES
    shown = chapter.blocks[0].blocks[1]
    assert (shown.labels[-1], shown.columns[0][1][-1]) == ("D  partner", "B,B,D,B,B")
    ticks = [label.get_text() for label in cy.plots.sweep(table).get_xticklabels()]
    assert ticks == [title.replace(",", "\n") for title in TITLES]


def test_a_parameter_goes_to_its_bot_in_every_lineup_that_has_it():
    lineups = [["random", doubler, doubler, "random"], ["random"] * 4]
    table = sweep(None, lineup=lineups, parameters={"weight": [1, 20]})
    assert list(table.weight) == [1, 1, 20, 20, 1, 20]
    alone = play(lineup=["random", doubler(weight=20), doubler(weight=20), "random"], hands=600)
    assert played(table)[1] == figures(alone)


def test_two_bots_of_one_name_keep_their_own_rows_across_lineups():
    namesake = cy.bot("keep-arm")._renamed("doubler")
    table = sweep(None, lineup=[[bot, "random", "random", "random"] for bot in (doubler, namesake)])
    assert list(table.bot) == ["doubler", "random", "doubler #2", "random"]


def test_a_stored_sweep_gains_a_lineup(tmp_path):
    sweep(None, lineup=LINEUPS[1:], out=tmp_path)
    assert sweep(None, lineup=LINEUPS, out=tmp_path).equals(sweep(None, lineup=LINEUPS))
    assert cy.load(tmp_path).equals(sweep(None, lineup=LINEUPS))
    assert cy.verify(tmp_path, workers=1).differences == []


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lineup": [LINEUPS[0], "random"]}, '"random" is one bot'),
        ({"lineup": LINEUPS, "players": 4}, f"at lineup={TITLES[1]}: the lineup has 5 seats and the table 4"),
        ({"lineup": [LINEUPS[0], TITLES[0]]}, "twice"),
        ({"lineup": LINEUPS, "field": "random"}, "a lineup names every seat"),
        ({"field": [MIX, []]}, "is empty"),
        ({"field": [MIX, [doubler]], "parameters": {"field.weight": [1]}}, 'unknown parameter "weight"'),
    ],
)
def test_a_mistake_is_refused_with_its_cause(settings, cause):
    with pytest.raises(cy.InputError, match=cause):
        sweep(None, **settings)


def test_a_list_inside_the_list_of_fields_is_a_mixed_one():
    table = sweep(field=["random", MIX])
    assert list(table.field) == ["random", "2 x random + keep-arm"]
    assert played(table) == [
        figures(play("heavy-first", field=field, hands=600)) for field in ("random", MIX)
    ]


def test_a_parameter_of_a_mixed_field_goes_to_its_bots_that_have_it():
    table = sweep(field=[["random", doubler, doubler]], parameters={"field.weight": [1, 20]})
    assert list(table["field.weight"]) == [1, 20]
    assert table._results[1].to_dict()["field"] == "random + 2 x doubler(weight=20)"


def test_draw_is_swept_over_words_and_numbers(tmp_path):
    table = sweep(
        field="random", players=5, options={"draw": [1, "3", "never"], "tally": "penalty"}, out=tmp_path
    )
    assert list(table.draw) == list(cy.load(tmp_path).draw) == ["one", 3, "never"]
    assert table.draws_per_hand[1] > table.draws_per_hand[0] > table.draws_per_hand[2] == 0
    assert [label.get_text() for label in cy.plots.sweep(table).get_xticklabels()] == ["one", "3", "never"]
    assert cy.verify(tmp_path, workers=1).differences == []


def study(text, **settings):
    Path("study.toml").write_text(f"hands = 600\nseed = 1\nworkers = 1\n{text}", encoding="utf-8")
    return cy.run("study.toml", progress=False, **settings)


def test_a_study_takes_a_mixed_field_and_sweeps_fields_and_lineups(cyprus):
    mixed = figures(play("heavy-first", field=MIX, hands=600))
    head = 'bots = "heavy-first"\n'
    assert figures(study(f"{head}field = {MIX}")) == mixed
    assert figures(study(f"{head}field = 'partner'", field=MIX)) == mixed
    assert "2 x random + keep-arm" in cyprus("run study.toml --field random,keep-arm --field random").out
    by_size = study(f"{head}field = {MIX}\n[sweep]\nplayers = [4, 5]")
    assert (played(by_size)[0], "field" in by_size) == (mixed, False)
    assert played(study(f"{head}[sweep]\nfield = ['partner', {MIX}]"))[1] == mixed
    assert played(study(f"[sweep]\nlineup = {LINEUPS}")) == played(sweep(None, lineup=LINEUPS))
    assert list(study(f"[sweep]\nlineup = {LINEUPS[0]}").lineup) == [TITLES[0]] * 3
