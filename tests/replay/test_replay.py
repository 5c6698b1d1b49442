"""A replay is the game that was played, and shows what its viewer may see."""

import itertools
import json
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import cyprus_sim as cy
from cyprus_sim._replay.played_game import slides_of
from tests.pages import DOCS, run_page
from tests.replay.conftest import BOTS
from tests.store.helpers import contents
from tests.tournament.helpers import play

pytestmark = pytest.mark.filterwarnings("error:the run was made", "error:hand .* is not the one")
QUIETLY = {"seed": 1, "workers": 1, "progress": False}
REMEMBERING = """
import numpy as np

class Mine:
    turns = None

    def choose(self, views):
        if self.turns is None:
            self.turns = np.zeros(views.tables, int)
        self.turns[views.table[views.new_match]] = 0
        self.turns[views.table] += 1
        wanted = self.turns[views.table] % views.legal.sum(axis=1)
        return (views.legal.cumsum(axis=1) > wanted[:, None]).argmax(axis=1)
"""


def rows_of(replay):
    """A replay in the terms of the kept hands."""
    played = replay._played
    for hand in played.hands:
        end = hand.after(len(hand.moves))
        for seat, held in enumerate(end.held):
            events = [event.kind for event in end.history if event.seat == seat]
            yield {
                "deal": end.deal,
                "hand": end.hand,
                "seat": seat,
                "bot": replay.bots[seat],
                "is_field": played.in_field[seat],
                "opened": seat == end.opener,
                "went_out": not held,
                "points": end.points[seat],
                "score": end.scores[seat],
                "pips_left": sum(tile.pips for tile in held),
                "draws": events.count("draw"),
                "passes": events.count("pass"),
                "tiles_played": len(hand.moves),
                "blocked": end.blocked,
            }


def assert_replays_as_kept(kept, folder, **options):
    table = pd.read_parquet(kept / "hands")
    games = table.game.unique()
    for game in [*games[:: max(len(games) // 5, 1) | 1], games[-1]]:
        replay = cy.replay(folder, game, **options)
        rows, stored = list(rows_of(replay)), table[table.game == game]
        assert rows == stored[list(rows[0])].to_dict("records")
        assert f"deal {stored.deal.iloc[0]}, seating {stored.seating.iloc[0]}\n" in str(replay)


FORMATS = {
    "shared": {"bots": [*BOTS, "end-tracking"], "players": 5},
    "more bots than seats": {"bots": [*BOTS, *BOTS, "end-tracking"]},
    "field": {"bots": BOTS, "field": "random", "rules": "star"},
    "lineup": {"lineup": "random,heavy-first,random,end-tracking", "rules": "block"},
    "league": {"bots": [*BOTS, "end-tracking"], "league": True},
    "teams": {"bots": BOTS, "rules": cy.Rules("team+blind", fives="sum-of-ends", arms_first=False)},
}


@pytest.mark.mostly_slow
@pytest.mark.parametrize("unit", ["hands", "matches"])
@pytest.mark.parametrize("format_", FORMATS)
def test_a_replay_is_the_very_game_that_the_run_played(tmp_path, format_, unit):
    play(**FORMATS[format_], **{unit: 40}, out=tmp_path, keep_hands=True)
    before = contents(tmp_path)
    assert_replays_as_kept(tmp_path, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_batch_bot_remembers_the_earlier_hands_of_its_match(tmp_path):
    (tmp_path / "mine.py").write_text(REMEMBERING)
    play([f"{tmp_path}/mine.py:Mine", "random"], matches=30, out=(out := tmp_path / "run"), keep_hands=True)
    assert_replays_as_kept(out, out, trust=True)
    whole = list(rows_of(cy.replay(out, 7, trust=True)))
    assert list(rows_of(cy.replay(out, 7, hand=2, trust=True))) == whole[8:12]


def test_all_the_games_of_a_comparison_add_up_to_its_figures(tmp_path):
    comparison = cy.compare("heavy-first", "random", hands=30, out=tmp_path, **QUIETLY).to_dict()
    games = [pd.DataFrame(rows_of(cy.replay(tmp_path, game))) for game in range(comparison["hands"])]
    counted = pd.concat(games).query("not is_field").groupby("bot").points.mean()
    for bot in comparison["bots"]:
        assert counted[bot["name"]] == pytest.approx(bot["points_per_hand"]["mean"])
    with pytest.raises(cy.InputError, match=f"its games are 0 to {len(games) - 1} "):
        cy.replay(tmp_path, len(games))


def test_a_sweeps_point_is_named_by_its_number_in_the_table(tmp_path):
    table = cy.sweep(BOTS, players=[6, 4], hands=20, out=tmp_path, keep_hands=True, **QUIETLY)
    for number, point in enumerate(json.loads((tmp_path / "manifest.json").read_text())["points"]):
        assert_replays_as_kept(tmp_path / point["folder"], tmp_path, point=number)
        assert {len(cy.replay(tmp_path, 0, point=number).bots)} == set(table[table.point == number].players)
    with pytest.raises(cy.InputError, match="choose one of its points, 0 to 1, with --point"):
        cy.replay(tmp_path, 0)
    with pytest.raises(cy.InputError, match="has no point 2; its points are 0 to 1"):
        cy.replay(tmp_path, 0, point=2)


def test_each_step_leaves_the_table_as_the_engine_has_it(matches):
    for hand in cy.replay(matches, 1)._played.hands:
        steps = [slide.position for slide in slides_of(hand, True)]
        before_plays = [a for a, b in itertools.pairwise(steps) if b.layout.plays != a.layout.plays]
        assert len(before_plays) == len(hand.moves)
        for plays, step in [*enumerate(before_plays), (len(hand.moves), steps[-1])]:
            game = hand.after(plays)
            assert (step.held, step.boneyard, step.scores) == (game.held, game.boneyard, game.scores)
            assert step.turn == game.turn


def test_the_text_has_every_play_draw_and_pass(run):
    replay = cy.replay(run, 3)
    game, text = replay.to_game(), str(replay)
    kinds = [event.kind for event in game.history]
    assert text.count(" plays ") + text.count(" leads ") == kinds.count("play")
    assert text.count(" passes.") == kinds.count("pass")
    draws = [line.partition(" draws ")[2] for line in text.splitlines()]
    assert sum(line.count("-") for line in draws) == kinds.count("draw") > 0
    assert f"Hand won by seat {game.winners[0]}." in text
    assert "match" not in text


def blocked_games(rules):
    for deal in range(300):
        game = cy.Game(rules, seed=1, deal=deal)
        while not game.hand_over:
            game.play(game.legal_moves()[0])
        if game.blocked:
            yield game


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "rules",
    [
        cy.Rules(),
        cy.Rules(spinner_pips="zero"),
        cy.Rules("block"),
        cy.Rules("team", team_block="lowest-team"),
    ],
    ids=str,
)
def test_a_block_shows_the_totals_that_decided_it(rules):
    games = list(itertools.islice(blocked_games(rules), 4))
    assert games
    for game in games:
        replay = cy.replay(game.to_record())
        told = str(replay).splitlines()[-1]
        due = [sum(tile.pips for tile in held) for held in game.held]
        spinner = game.history[0].move.pips * (rules.spinner_pips == "opener")
        assert (f"seat {game.opener} ({due[game.opener]} + the spinner's {spinner}," in told) == bool(spinner)
        due[game.opener] += spinner
        assert [int(each) for each in re.findall(r"(\d+) for seat \d", told)] == due
        deciding = [int(each) for each in re.findall(r"(\d+) for seats", told)] * 2 or due
        assert game.winners == tuple(seat for seat, each in enumerate(deciding) if each == min(deciding))
        assert told in str(game)
        for shown in (replay.to_html(), replay.to_svg()):
            assert told in shown.replace("\\u0027", "'").replace("&#x27;", "'")


def test_a_run_replays_though_records_were_saved_in_its_folder(tmp_path):
    play(BOTS, hands=4, out=tmp_path)
    (tmp_path / "hand-00.txt").write_text(cy.Game(seed=1).to_record())
    assert str(cy.replay(tmp_path, 1)).startswith("Game 1 of a tournament")


def test_to_game_gives_a_new_game_at_any_play(run):
    replay = cy.replay(run, 3)
    game = replay.to_game(plays=5)
    assert len(game.view().played) == 5
    game.play(game.legal_moves()[-1])
    assert replay.to_game(0).held == cy.Game(players=6, seed=1, deal=1).held
    with pytest.raises(cy.InputError, match="plays must be at most"):
        replay.to_game(56)


def test_a_record_replays_as_the_hand_that_it_came_from(matches, tmp_path):
    first = cy.replay(matches, 1, hand=2, out=tmp_path / "hand.txt")
    for source in (tmp_path / "hand.txt", first.to_game().to_record()):
        assert str(cy.replay(source)).partition("Hand 2")[2] == str(first).partition("Hand 2")[2] != ""


@pytest.mark.parametrize("plays", [0, 4])
def test_a_record_may_be_unfinished(run, plays):
    game = cy.replay(run, 3).to_game(plays)
    replay = cy.replay(game.to_record())
    for shown in (str(replay), replay.to_html(), replay.to_svg()):
        assert f"The record ends here, with seat {game.turn} to play." in shown


def test_a_seats_replay_does_not_depend_on_what_is_hidden(tmp_path):
    def files(seat, other, boneyard, seed):
        held = ["66 01 02", f"63 {other}", "64 11 12", "13 14 15"]
        drawn = boneyard.split()
        rest = {cy.Tile(a, b) for a in range(7) for b in range(7)}
        rest -= {cy.Tile(*map(int, each)) for each in [*" ".join(held).split(), *drawn]}
        game = cy.Game(cy.Rules(hand_size=3), seed=seed, held=held, boneyard=[*drawn, *sorted(rest)])
        for move in ("66", "63", "64", "65"):
            game.play(move)
        for name in (names := ("a.html", "a.svg", "a.txt")):
            replay = cy.replay(game.to_record(), seat=seat, out=tmp_path / name)
        return [str(replay), replay._repr_html_(), *((tmp_path / name).read_text() for name in names)]

    one, other = ("22 23", "24 65 62", 11), ("55 45", "33 65 62", 12)
    assert files(0, *one) == files(0, *other)
    for seat in (1, 3, None):
        assert all(a != b for a, b in zip(files(seat, *one), files(seat, *other), strict=True))


def test_a_seats_view_of_a_run_has_no_seed(run):
    assert "seed 1" in str(cy.replay(run, 3))
    replay = cy.replay(run, 3, seat=0)
    assert all("seed" not in each for each in (str(replay), replay.to_html(), replay.to_svg()))


def test_a_long_match_is_shown_a_hand_at_a_time(tmp_path):
    play(BOTS, rules=cy.Rules(rounds=101), matches=2, out=tmp_path, keep_hands=True)
    with pytest.raises(cy.InputError, match=r"over 100 hands.*--hand"):
        cy.replay(tmp_path, 1)
    kept = pd.read_parquet(tmp_path / "hands").query("game == 1 and hand == 100")
    assert list(cy.replay(tmp_path, 1, hand=100).to_game().scores) == list(kept.score)


def test_the_picture_names_the_bots(run, tmp_path):
    replay = cy.replay(run, 1, out=tmp_path / "a.svg")
    words = list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert all(f"{seat} {name}" in words for seat, name in enumerate(replay.bots))


def test_the_page_of_the_manual_runs_and_makes_the_picture_in_the_readme(tmp_path, monkeypatch):
    run_page("guides/hands.md", tmp_path, monkeypatch)
    assert (tmp_path / "hand.svg").read_text("utf-8") == (DOCS / "images" / "hand.svg").read_text("utf-8")
