"""`advise`: its figures, what it may look at, and the positions in which there is nothing to decide."""

import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._search.sampler import Sampler
from tests.cli.conftest import cyprus  # noqa: F401
from tests.pages import assert_prints_what_it_shows, read_page

SAMPLE = Path(__file__).parents[1] / "samples" / "record-seat-v1.txt"
SIMPLE = {"rollout": "heavy-first", "opponents": "heavy-first"}
NO_SIX = "I hold 0-0 5-3 5-4 4-3 3-2 2-1 1-0\n"


def position(rules="standard", players=6, seed=1, plays=14):
    game = cy.Game(rules, players=players, seed=seed)
    while len(game.view().played) < plays or len(game.legal_moves()) < 3:
        game.play(game.legal_moves()[0])
    return game


@pytest.mark.parametrize("first", [1, 3], ids=["record", "table"])
def test_the_page_prints_what_it_shows(cyprus, tmp_path, first):  # noqa: F811
    blocks = read_page("guides/advice.md").split("```text\n")[first : first + 2]
    record, shown = (block.split("```")[0] for block in blocks)
    (tmp_path / "hand.txt").write_text(record, encoding="utf-8")
    assert cyprus("advise hand.txt").out == shown
    assert_prints_what_it_shows("guides/advice.md")


def test_every_form_of_a_position_gets_the_same_advice(tmp_path):
    game = position()
    (path := tmp_path / "hand.txt").write_text(game.to_record(game.turn))
    forms = [game, game.view(), game.to_record(), game.to_record(game.turn), path, str(path)]
    first, *others = (cy.advise(form, samples=200).to_dict() for form in forms)
    assert all(other == first for other in others)
    assert cy.advise(game, samples=200, seed=1).to_dict()["moves"] != first["moves"]


def test_the_figures_are_those_of_games_played_on_from_sampled_deals():
    game = position("team+scoring", plays=20)
    seat, advice = game.turn, cy.advise(game, samples=5000, **SIMPLE)
    worst, wins, points, lacks = advice.moves.iloc[-1], [], [], []
    for held, boneyard in Sampler(game.view(), 5).deals(200):
        other = cy.Game(game.rules, held=held, boneyard=boneyard)
        for event in game.history:
            if event.is_play:
                other.play(event.move)
        suits = [{half for tile in tiles for half in (tile.low, tile.high)} for tiles in other.held]
        lacks.append([[suit not in each for suit in range(10)] for each in suits])
        other.play(worst.move)
        while not other.hand_over:
            other.play(other.view().heaviest_move)
        wins.append((seat in other.winners) * 2 / len(other.winners))
        points.append(other.points[seat])
    for figure, values in (("wins", wins), ("points", points)):
        assert worst[f"{figure}_mean"] == pytest.approx(np.mean(values), abs=3.5 * np.std(values) / 200**0.5)
        assert worst[f"{figure}_se"] == pytest.approx(np.std(values) / 5000**0.5, rel=0.2)
    expected = np.delete(np.mean(lacks, axis=0), seat, axis=0).ravel()
    assert advice.lacks["mean"].to_numpy() == pytest.approx(expected, abs=0.13)


@pytest.mark.parametrize("objective", ["wins", "points"])
def test_the_moves_are_ranked_by_the_objective(objective):
    game = position()
    advice = cy.advise(game, samples=1000, objective=objective)
    moves, figure = advice.moves, advice.moves[f"{objective}_mean"]
    assert sorted(moves.move) == sorted(map(str, game.legal_moves()))
    assert str(advice.best) == moves.move[0]
    assert figure.is_monotonic_decreasing
    assert moves.gap_mean.to_numpy() == pytest.approx(figure[0] - figure)
    assert list(moves.is_worse) == list(moves.gap_low > 0)


def test_intervals_cover_a_long_run_and_seldom_call_the_best_move_worse():
    view = position(players=5).view()
    truth = cy.advise(view, samples=40_000, seed=99, **SIMPLE).moves.set_index("move").wins_mean
    covered, gaps_hold = [], []
    for seed in range(60):
        moves = cy.advise(view, samples=200, seed=seed, **SIMPLE).moves.set_index("move")
        wins = truth[moves.index]
        covered.append(wins.between(moves.wins_low, moves.wins_high).mean())
        gaps_hold.append((wins.iloc[0] - wins).between(moves.gap_low, moves.gap_high).all())
    assert 0.9 < np.mean(covered) < 0.99
    assert np.mean(gaps_hold) > 0.9


def test_a_pass_proves_a_lack():
    advice = cy.advise("I hold 6-6 6-5 6-0 4-3 3-2 2-1 1-0\n66 pass 64 63", samples=200)
    lacks = advice.lacks.set_index(["seat", "suit"])
    assert list(lacks[lacks.is_proven].index) == [(1, 6)]
    assert list(lacks.loc[1, 6][["mean", "se", "low", "high"]]) == [1, 0, 1, 1]
    assert list(lacks.index) == [(seat, suit) for seat in (1, 2, 3) for suit in range(7)]


def test_the_players_are_called_by_their_names():
    record = read_page("reference/records.md").split("```text\n")[1].split("```")[0]
    advice = cy.advise(record, samples=100, **SIMPLE)
    assert (advice.to_dict()["names"], advice.to_dict()["sampled"]) == (
        ["Ann", "Bob", "Mary Ann", "Dee"],
        None,
    )
    assert str(advice).startswith("Bob: play ")
    assert "\nMary Ann " in str(advice)
    with pytest.raises(cy.InputError, match="line 6: it is Ann's turn, not Dee's"):
        cy.advise(record.replace("3. Ann", "3. Dee"))


def test_a_last_tile_wins_for_certain():
    game = cy.Game(cy.Rules(hand_size=1), held=["6-6", "0-1", "0-2", "0-3"], seed=0)
    advice = cy.advise(game, samples=100)
    assert (advice.best, advice.moves.wins_mean[0]) == (cy.Move(6, 6), 1)
    assert repr(advice).startswith("Seat 0: play 6-6, your only legal move. You win the hand 100.0% of")


def test_a_lead_is_named_by_its_tile():
    game = cy.Game("block", players=2, seed=1)
    advice = cy.advise(game, samples=100)
    assert advice.best in game.legal_moves()
    assert sorted(advice.moves.move) == sorted(map(str, game.held[0]))


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (NO_SIX + "1: 66", "it is seat 2's turn"),
        (NO_SIX + "1: 66 64 63", "seat 0 has no 6, and passes; then it is seat 1's turn"),
        ("players 5\n" + NO_SIX + "1: 66 64 63 62", "seat 0 has no 6, and must draw"),
        ("hand_size 1\nI hold 66\n66", "the hand is over, as seat 0 went out"),
        (7, "a position is a record's path or text, a Game or a View"),
    ],
)
def test_with_nothing_to_decide_it_says_why(record, cause):
    with pytest.raises(cy.InputError, match=cause):
        cy.advise(record)


def test_a_game_or_view_with_no_move_is_refused():
    game = position()
    with pytest.raises(cy.InputError, match="another seat's turn"):
        cy.advise(game.view(game.view().next_seat))
    while not game.hand_over:
        game.play(game.legal_moves()[0])
    for form in (game, game.view(), game.to_record(), game.to_record(0)):
        with pytest.raises(cy.InputError, match="the hand is over"):
            cy.advise(form)


def test_the_command_takes_the_same_names_and_standard_input(cyprus, monkeypatch):  # noqa: F811
    given = {
        "samples": 300,
        "rollout": "random",
        "opponents": "heavy-first",
        "objective": "points",
        "seed": 4,
    }
    advice, flags = cy.advise(SAMPLE, **given), " ".join(f"--{name} {value}" for name, value in given.items())
    assert json.loads(cyprus(f"advise '{SAMPLE}' {flags} --json").out) == advice.to_dict()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAMPLE.read_text().encode("utf-16"))))
    assert cyprus(f"advise - {flags}").out == f"{advice!r}\n"
    assert "the others play as heavy-first" in repr(advice)


@pytest.mark.parametrize(
    ("line", "given", "cause"),
    [
        ("advise -", b"", "nobody's tiles"),
        ("advise -", b"hand.txt", "line 1: "),
        ("advise -", b"\x89PNG\0\0\x81", "not text"),
        ("advise -", b" " * 1_000_001, "limit of 1 MB"),
        ("advise missing.txt", b"", "no such file"),
        (f"advise '{SAMPLE}' --samples 5", b"", "at least 100"),
        (f"advise '{SAMPLE}' --objective win", b"", 'did you mean "wins"'),
        (f"advise '{SAMPLE}' --players 6", b"", 'put a line such as "players 6" in the file'),
        (f"advise '{SAMPLE}' --rules team", b"", 'such as "rules team+scoring" in the file'),
        (f"advise '{SAMPLE}' --set target=50 --set draw=one", b"", 'such as "target 200" in the file'),
    ],
    ids=range(10),
)
def test_a_mistake_gets_one_line(cyprus, monkeypatch, line, given, cause):  # noqa: F811
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
    outcome = cyprus(line)
    assert outcome.status == 2
    assert cause in outcome.error
