import re
from pathlib import Path

import pytest

import cyprus_sim as cy

RUN = "--hands 200 --seed 9 --workers 1"
BOTS = """\
from cyprus_sim import strategy

@strategy
def divides(view, move):
    return move.pips // (len(view.held) - 3)

@strategy
def repeats(view):
    last = view.last_play(view.previous_seat)
    if last.exists:
        return last.move
    return view.heaviest_move

@strategy
def slow(view, move):
    import fractions
    return float(fractions.Fraction(move.pips))
"""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tournament heavy-frist", 'unknown bot "heavy-frist"; did you mean "heavy-first"?'),
        ("tournament --players 5 --set top_pip=6", "5 players x 7 tiles need 35"),
        ("tournament --rules team --players 5", "teams need 6, 8 or 10 players"),
        ("tournament --hands 0", "hands must be at least 1"),
        ("tournament --hands -5", "hands must be at least 1"),
        ("tournament --hands many", "hands must be a whole number"),
        ("tournament --hands 10 --matches 10", "matches"),
        ("tournament --workers 2000", "at most 1,024"),
        ("tournament missing.py:bot --json", "missing.py"),
        ("tournamnet", 'unknown command "tournamnet"; did you mean "tournament"?'),
        ("tournament --player 6", 'unknown flag "--player"; did you mean "--players"?'),
        ("rules --debgu", 'did you mean "--debug"?'),
        ("tournament --seed", "'--seed' requires an argument"),
        ("rules team blind", "see cyprus rules --help"),
        ("rules teem", 'did you mean "team"?'),
        ("rules --set target", "--set takes KEY=VALUE"),
        ("rules --set traget=5", 'did you mean "target"?'),
        ("rules --players 6 --set Players=8", "given twice"),
        ("rules --set draw=one --set draw=never", "given twice"),
        ("rules team --list", "without other rules"),
        ("rules '\x1b[2Jx'", "\\x1b[2Jx"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(cyprus, line, words):
    outcome = cyprus(line)
    assert words in outcome.error
    assert outcome.status == 2


@pytest.mark.parametrize(("bot", "words", "line"), [("divides", "ZeroDivisionError", 5), ("repeats", "", 11)])
def test_a_failing_bot_is_named_with_seed_deal_and_line(cyprus, bot, words, line):
    Path("mine.py").write_text(BOTS)
    outcome = cyprus(f"tournament mine.py:{bot} random {RUN}")
    assert re.search(rf'bot "{bot}".*{words}.*mine\.py, line {line}\b.*seed 9, deal \d+', outcome.error)
    assert outcome.status == 1


@pytest.mark.parametrize("line", ["--debug tournament {}", "tournament {} --debug"])
def test_debug_shows_the_bots_traceback(cyprus, line):
    Path("mine.py").write_text(BOTS)
    outcome = cyprus(line.format(f"mine.py:divides {RUN}"))
    assert "Traceback" in outcome.err
    assert 'mine.py", line 5, in divides' in outcome.err
    assert outcome.err.splitlines()[-1].startswith('error: bot "divides"')
    assert outcome.status == 1


@pytest.mark.filterwarnings("default")
def test_a_warning_is_one_line(cyprus):
    Path("mine.py").write_text(BOTS)
    outcome = cyprus(f"tournament mine.py:slow {RUN}")
    (warning,) = (line for line in outcome.err.splitlines() if "slow" in line)
    assert warning.startswith("warning: ")
    assert outcome.status == 0


def test_a_fault_of_our_own_is_one_line_too(cyprus, monkeypatch):
    def broken(*_, **__):
        raise RuntimeError("two\nlines")

    monkeypatch.setattr(cy, "tournament", broken)
    outcome = cyprus("tournament")
    assert outcome.error == "error: unexpected RuntimeError: two lines; --debug shows where"
    assert outcome.status == 1
