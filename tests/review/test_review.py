"""What `review` takes, and what it gives."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._base import limits
from tests.cli.conftest import cyprus  # noqa: F401
from tests.pages import read_page, run_page
from tests.review.helpers import CHEAP_FLAGS, named, played, review


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_game_its_text_and_its_file_give_one_review_which_a_seed_repeats():
    game = played()
    Path("hand.txt").write_bytes(game.to_record().replace("\n", "\r\n").encode("utf-16"))
    first, *others = (
        review(given).players for given in (game, game.to_record(), "hand.txt", [Path("hand.txt")])
    )
    assert all(other.equals(first) for other in others)
    assert not review(game, seed=1).players.equals(first)


def test_hands_are_added_up_by_name_and_else_by_seat():
    records = [
        named(played(seed=1), "Ann, Bob, Cy, Dee"),
        named(played(seed=2), "Dee, Eve, ANN, Bob"),
        played(seed=3),
    ]
    found = review(records)
    players = found.players.set_index("player")
    assert players.hands.to_dict() == {"Ann": 2, "Bob": 2, "Cy": 1, "Dee": 2, "Eve": 1} | {
        f"seat {n}": 1 for n in range(4)
    }
    first, second = review(records[0]).players.iloc[0], review(records[1]).players.iloc[2]
    for figure in ("cost_mean", "luck_mean", "result", "remainder"):
        assert players.loc["Ann", figure] == pytest.approx((first[figure] + second[figure]) / 2)
    assert review(records, only=["ann", 3]).hands.player.tolist() == ["Ann", "Dee", "ANN", "Bob", "seat 3"]


def test_whoever_writes_i_or_me_is_one_player_in_any_seat():
    game = played(plays=6)
    records = [named(game, "me, Bob, Cy, Dee", seat=0), named(game, "Ann, Bob, I, Dee", seat=2)]
    assert review(records, only="me").players[["player", "hands"]].values.tolist() == [["you", 2]]


def test_a_folder_gives_its_records_in_order_and_each_file_once():
    for name in ("match-10/hand-00.txt", "match-2/hand-00.txt", "match-2/hand-01.TXT"):
        Path("games", name).parent.mkdir(parents=True, exist_ok=True)
        Path("games", name).write_text(played(plays=2).to_record())
    for name in ("notes.md", "._hand.txt"):
        Path("games", name).write_text("no record")
    hands = review("games", "games/match-2/hand-00.txt").to_dict()["hands"]
    assert [Path(hand["record"]).as_posix() for hand in hands] == [
        "games/match-2/hand-00.txt",
        "games/match-2/hand-01.TXT",
        "games/match-10/hand-00.txt",
    ]


def test_a_hand_with_no_move_yet_has_the_luck_of_its_deal():
    found = review(cy.Game(seed=1))
    assert (len(found.moves), len(found.slips)) == (0, 0)
    assert "cost_mean" in found.moves
    assert "Nobody's moves had a clear cost" in str(found)


def test_a_whole_record_may_stop_before_a_draw_that_it_cannot_tell():
    record = "hand_size 2\n0 holds 6-6 0-1\n1 holds 1-1 2-2\n2 holds 4-6 3-3\n3 holds 5-6 4-4\n6-6"
    record = re.sub(r"(?m)^(\d holds)", r"seat \1", record)
    assert (review(record).players.draws_mean == 0).all()


def test_each_choice_names_its_line_and_what_was_held():
    record = played(cy.Rules(players=5)).to_record()
    for row in review(record).moves.itertuples():
        assert re.fullmatch(f"seat {row.seat} .*plays {row.move}", record.split("\n")[row.line - 1])
        assert row.move[:3] in row.held


def test_the_command_prints_the_review_or_its_json(cyprus, monkeypatch):  # noqa: F811
    record = named(played(seed=3), "Ann, Bob, Cy, Dee")
    Path("hand.txt").write_text(record)
    found = review("hand.txt", only="Cy", samples=100)
    assert cyprus(f"review hand.txt --only Cy {CHEAP_FLAGS}").out == f"{found}\n"
    assert json.loads(cyprus(f"review hand.txt --only Cy {CHEAP_FLAGS} --json").out) == found.to_dict()
    worst = found.slips.iloc[0]
    assert f"At play {worst.play}, Cy played {worst.move}" in " ".join(str(found).split())
    assert max(map(len, str(found).splitlines())) <= 80
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(record.encode())))
    assert "Dee" in cyprus(f"review - {CHEAP_FLAGS}").out


def test_a_report_shows_it_with_a_command_that_repeats_it(cyprus):  # noqa: F811
    for seed, name in enumerate(("a <b>.txt", "-x.txt")):
        Path(name).write_text(named(played(seed=seed), "O'Neil, Bob, Cy, Dee"))
    found = review("a <b>.txt", "-x.txt", only="O'Neil", objective="points", seed=5)
    page = cy.report(found, "page.md", tables=True).read_text()
    command = re.search("^cyprus (review .*)", page, re.MULTILINE)[1]
    again = json.loads(cyprus(f"{command} --json").out)
    assert again["players"] == found.to_dict()["players"]
    assert shlex.split(command)[1:3] == ["a <b>.txt", "./-x.txt"]
    assert "a <b>" not in cy.report(found, "page.html").read_text() + found._repr_html_()
    assert Path("page-tables/moves.csv").read_text().count("O'Neil") == len(found.moves)


@pytest.mark.parametrize(
    ("records", "settings", "cause"),
    [
        ([], {}, "nothing to review"),
        ([7], {}, "not 7"),
        (["missing.txt"], {}, "there is no such file"),
        ([Path(__file__).parents[1] / "samples/table-v1.txt"], {}, "table as it stands"),
        (["."], {}, "holds no record"),
        (["hand", "I hold 6-6\n"], {}, "record 2: line 1"),
        (["hand"], {"only": "Ann"}, 'no record gives the tiles of "Ann"; use seat 0'),
        (["hand"], {"only": []}, "names nobody"),
        (["hand"], {"samples": 5}, "samples must be at least"),
        (["hand"], {"objective": "luck"}, "unknown objective"),
        (["hand", "penalty"], {"objective": "points"}, "review them apart"),
        (["hand"] * (limits.RECORDS + 1), {}, "at most 10,000 records"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_with_its_cause(records, settings, cause):
    games = {"hand": cy.Game(seed=1), "penalty": cy.Game(cy.Rules(tally="penalty"), seed=1)}
    with pytest.raises(cy.InputError, match=cause):
        review([games.get(record, record) for record in records], **settings)


def test_the_manual_s_examples_run_and_print_what_it_shows(tmp_path, monkeypatch, capsys):
    record, *screens = re.findall(r"```text\n(.+?)```", read_page("guides/reviewing.md"), re.DOTALL)
    Path("hand.txt").write_text(record)
    run_page("guides/reviewing.md", tmp_path, monkeypatch)
    out = capsys.readouterr().out
    assert screens
    assert [screen for screen in screens if screen not in out] == []
