"""Whole matches through standard input, checked against the same match on a `Game`."""

import io
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

import cyprus_sim as cy
from cyprus_sim._game.presets import PRESETS
from tests.cli.test_process import CYPRUS, PATIENCE
from tests.pages import read_page, run_page
from tests.playing.scripts import first_position, flat, tiles_in, whole_match

RULES = [
    *(f"--rules {preset}" for preset in PRESETS),
    "--rules team+scoring+blind --players 10",
    "--rules block --players 2",
    "--players 5 --set fives=sum-of-ends --set draw=one",
    "--players 5 --set double_again=true --set draw=3",
    "--players 6 --set opening=draw-for-double",
    "--rules team --set opening=last-winner --set tally=penalty",
]


def rules_of(flags, **more):
    options = dict(re.findall(r"--set (\w+)=(\S+)", flags) + re.findall(r"--(players) (\d+)", flags))
    return cy.Rules(*re.findall(r"--rules (\S+)", flags), **options, **more)


def announced(text, you):
    """The events that the lines tell of, as (seat, kind, tile)."""
    events = []
    for who, rest in re.findall(r"^(You|Seat \d)(?: \(partner\))? (.*)", text, re.MULTILINE):
        seat = you if who == "You" else int(who[-1])
        if re.match("plays? |leads? ", rest):
            events.append((seat, "play", tiles_in(rest)[0]))
        elif re.match("(has|have) no|draws? ", rest):
            count = re.search(r"draws (\d+) tile", rest)
            events += [(seat, "draw", None)] * (int(count[1]) if count else len(tiles_in(rest)))
            events += [(seat, "pass", None)] * ("pass" in rest)
    return events


@pytest.mark.slow
def test_a_whole_match_in_a_real_process_with_slips(tmp_path):
    lines, hands = whole_match(cy.Rules(), seed=1)
    slips = ["pass", "9-9", "banana", "3-", "help", "score"]
    typed = "\r\n".join([*slips, *lines]).encode() + b"\r\n"
    done = subprocess.run(
        [*CYPRUS, "play", "heavy-first", "--seed", "1", "--samples", "100"],
        input=b"\xef\xbb\xbf" + typed.replace(b"banana", b"\xff\x1b[2J"),
        capture_output=True,
        cwd=tmp_path,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        timeout=PATIENCE,
    )
    out, last = flat(done.stdout.decode()), hands[-1]
    assert done.returncode == 0
    assert done.stderr.replace(b"Compiling; later runs start at once.", b"").strip() == b""
    assert "You cannot pass: a player who can play may neither draw nor pass" in out
    assert "a double-six set has no 9-9" in out
    assert '"3-" is not a move' in out
    assert "\x1b" not in out
    assert len(hands) > 2
    assert f"Final score after {len(hands)} hands" in out
    assert f"total {' '.join(map(str, last.scores))}" in out
    assert out.endswith("--seed 1")


def test_ctrl_c_at_a_flushed_prompt_gives_the_score_and_the_seed(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command, shown = [*CYPRUS, "play", "heavy-first", "--seed", "1"], b""
    with subprocess.Popen(
        command, cwd=tmp_path, env={**os.environ, "PYTHONIOENCODING": "ascii"}, **pipes
    ) as process:
        while not shown.endswith(b"> "):
            shown += (more := os.read(process.stdout.fileno(), 4096))
            assert more
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
        out, err = process.communicate()
    assert process.returncode == 130
    assert shown.isascii()
    assert b"\\u" not in shown
    assert out.decode().split("\n")[-3:] == [
        "Score in hand 0: 0 for you, 0 for seat 1, 0 for seat 2, 0 for seat 3.",
        "For the same deals: --seed 1",
        "",
    ]
    assert err.splitlines()[-1] == b"interrupted"
    assert b"Traceback" not in err


@pytest.mark.mostly_slow
@pytest.mark.parametrize("flags", RULES)
def test_every_event_is_told_in_order_and_no_hidden_tile_is_shown(play, flags):
    lines, hands = whole_match(rules_of(flags, rounds=2), seed=5, seat=1)
    lines = [each for line in lines for each in (["table", line] if line else [line])]
    outcome = play(f"heavy-first {flags} --set rounds=2 --seed 5 --seat 1", ["hint", *lines])
    assert outcome.status == 0
    welcome, *texts = re.split(r"── Hand \d+", outcome.out)
    assert "seed" not in welcome
    for text, game in zip(texts, hands, strict=True):
        during, after = re.split(r"(?:goes|go|going) out\.|The hand is blocked", text)
        events = [(e.seat, e.kind, e.move.tile if e.is_play else None) for e in game.history]
        assert announced(during, 1) == events
        known = {*game.held[1], *(tile for seat, kind, tile in events if (seat, kind) == (1, "play"))}
        for line in during.splitlines():
            if re.match(r"Seat \d.* (plays|leads)", line):
                known.add(tiles_in(line)[0])
            assert set(tiles_in(line)) <= known, line
        for seat, held in enumerate(game.held):
            row = re.search(rf"^{'you' if seat == 1 else f'seat {seat}'} .*", after, re.MULTILINE)[0]
            figures = re.findall(r" (\d+)(?= |$)", row[6:])
            assert (figures[0], figures[-1]) == (str(sum(t.pips for t in held)), str(game.points[seat]))
        assert set(tiles_in(after)) >= {tile for held in game.held for tile in held}
    sides = hands[-1].scores[: game.rules.players // (1 + game.rules.teams)]
    assert f"total {' '.join(map(str, sides))}" in flat(texts[-1])
    assert re.search(r"wins? the match", texts[-1])


def test_your_draws_name_the_tiles_that_you_drew(play):
    seed, lines, game = first_position(cy.Rules(players=6), lambda view: view.seats[0].draws > 1)
    dealt = cy.Game(players=6, seed=seed).held[0]
    told = re.findall(
        r"^You have no .* draw (.*)", play(f"heavy-first --players 6 --seed {seed}", lines).out, re.M
    )
    own = {*game.held[0], *(e.move.tile for e in game.history if e.is_play and e.seat == 0)}
    assert sorted(tiles_in(" ".join(told))) == sorted(own - set(dealt))


@pytest.mark.parametrize("fives", ["single-end", "sum-of-ends"])
def test_fives_are_announced_as_they_score(play, fives):
    seed, lines, game = first_position(
        cy.Rules(fives=fives), lambda view: sum(s.score > 0 for s in view.seats) > 1
    )
    out = play(f"heavy-first --set fives={fives} --seed {seed}", [*lines, "score"]).out
    told = [0] * 4
    for who, points in re.findall(r"^(You|Seat \d) .*scoring (\d+)", out, re.MULTILINE):
        told[0 if who == "You" else int(who[-1])] += int(points)
    assert tuple(told) == game.scores
    assert f"this hand {' '.join(str(each or '-') for each in told)}" in flat(out)


def first_turn_of_seat_1(game):
    if game.opener:
        return "passed over" if game.opener > 1 else "lead"
    game = game.copy()
    game.play(game.legal_moves()[0])
    return "play" if len(game.history) == 1 else game.history[1].kind


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("passed over", "You hold no double"),
        ("lead", ".*Your lead"),
        ("play", ".*Your move"),
        ("draw", r"You have no ., and draw"),
        ("pass", r"You have no ., and pass"),
    ],
)
def test_under_blind_your_tiles_appear_just_before_your_first_turn(play, first, then):
    preset = "blind" if first == "pass" else "blind+double-nine"
    games = (cy.Game(preset, seed=seed) for seed in range(1000))
    game = next(game for game in games if first_turn_of_seat_1(game) == first)
    out = play(f"heavy-first --rules {preset} --seat 1 --seed {game.seed}").out
    before, look, after = re.split(r"(You look at your tiles.*)", out.split("Hand 0")[1])
    assert before.splitlines()[-1].startswith("Seat 0")
    assert not set(tiles_in(before)) & set(game.held[1])
    assert set(tiles_in(look)) == set(game.held[1])
    assert re.match(then, flat(after))


def test_the_partner_is_named_and_bots_fill_the_seats_in_turn(play):
    out = flat(play("heavy-first random --rules team --seat 4 --seed 1").out)
    assert "You are seat 4, and seat 1 is your partner" in out
    assert "heavy-first in seats 5, 1 and 3; random in seats 0 and 2" in out


@pytest.mark.parametrize("count", [0, 1, 4])
def test_the_end_of_input_gives_the_score_and_a_seed_that_repeats_the_match(play, count):
    first = play("random", [""] * count)
    assert (first.status, "Score " in first.out) == (0, True)
    assert play(f"random --seed {first.out.split()[-1]}", [""] * count).out == first.out


def test_a_closed_standard_input_ends_the_match(cyprus, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert cyprus("play heavy-first --seed 2").out.endswith("--seed 2\n")


REMEMBERS = """\
class Remembers:
    def __init__(self):
        print("made")
    def choose(self, views):
        print("asked", views[0].seat, views[0].hand, int(views.new_hand[0]), int(views.new_match[0]))
        return [view.heaviest_move for view in views]
"""


def test_a_batch_bot_is_made_once_and_told_of_each_new_hand(play):
    Path("mine.py").write_text(REMEMBERS)
    lines, _ = whole_match(cy.Rules(rounds=3), seed=2)
    outcome = play("mine.py --set rounds=3 --seed 2", lines)
    calls, seen = [tuple(map(int, call)) for call in re.findall(r"asked (.) (.) (.) (.)", outcome.err)], set()
    for seat, hand, new_hand, new_match in calls:
        assert (new_hand, new_match) == ((seat, hand) not in seen, all(seat != other for other, _ in seen))
        seen.add((seat, hand))
    assert len(seen) >= 9
    assert outcome.err.count("made") == 1
    assert "asked" not in outcome.out


def test_search_and_a_file_of_weights_play(play):
    Path("w.toml").write_text("[weights]\npips = 1.0\n")
    outcome = play("'search(samples=16)' w.toml --seed 1", [f"{a}{b}" for a in range(7) for b in range(7)])
    assert outcome.status == 0
    assert {"Seat 1 plays", "Seat 2 plays"} <= set(re.findall(r"Seat \d plays", outcome.out))


@pytest.mark.parametrize(
    ("body", "deed"),
    [("view.moves[99]", "raised IndexError"), ("cy.Move(7, 8)", "chose the illegal move 7-8")],
)
def test_a_failing_bot_gives_its_one_line(play, body, deed):
    Path("bad.py").write_text(f"import cyprus_sim as cy\ndef bad(view):\n    return {body}\n")
    outcome = play("bad.py:bad --seed 1", whole_match(cy.Rules(), seed=1)[0])
    assert outcome.status == 1
    assert outcome.err.splitlines()[-1].startswith(f'error: bot "bad" {deed}')
    assert "bad.py, line 3" in outcome.err
    assert outcome.out.endswith("--seed 1\n")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seat 4", "seat must be at most 3"),
        ("random random random random", "room for you and 3 bots"),
        ("tunde", 'did you mean "tuned"'),
        ("--samples 5", "samples must be at least"),
        ("--out taken", "taken is a file"),
    ],
)
def test_a_bad_setting_is_refused_before_the_first_tile(play, flags, cause):
    Path("taken").write_text("mine")
    outcome = play(flags)
    assert outcome.status == 2
    assert cause in outcome.error


def test_the_manual_s_commands_run(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run_page("guides/playing.md", tmp_path, monkeypatch)
    assert list(tmp_path.glob("games/match-1/hand-00.txt"))


def test_the_screens_in_the_manual_are_what_the_command_shows(cyprus, monkeypatch):
    page = read_page("guides/playing.md")
    command = re.search(r"`cyprus (play[^`]+)` shows", page)[1]
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    out, screens = cyprus(command).out, re.findall(r"```text\n(.+?)```", page, re.DOTALL)
    assert screens
    assert [screen for screen in screens if screen not in out] == []


def test_bots_move_as_they_do_when_asked_for_one_position(play):
    game, lines, bots = cy.Game(players=5, seed=7), [], [cy.bot("tuned"), cy.bot("random")]
    while not game.hand_over:
        move = bots[(game.turn - 1) % 2].choose(game.view()) if game.turn else game.legal_moves()[0]
        lines += [move] * (game.turn == 0)
        game.play(move)
    told = announced(play("tuned random --players 5 --seed 7", lines).out, 0)
    assert told == [(e.seat, e.kind, e.move.tile if e.is_play else None) for e in game.history]
