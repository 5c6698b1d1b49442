"""Functions as users write them: what compiles, what falls back, and that no edit is missed."""

import functools
import math
import re
import subprocess
import sys
from collections import namedtuple

import numba
import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._engine.table import BELIEFS, PLAYS
from cyprus_sim._native.outline import outline
from cyprus_sim.strategies.end_tracking import end_tracking
from tests.bots.helpers import assert_compiled_as_in_python
from tests.tournament.helpers import play

BY_SUIT = [1, 2.5, 3, 0, 0, 7, 1, 1, 2, 4]
TABLE = np.arange(100.0).reshape(10, 10) % 7
LIMITS = namedtuple("Limits", "low high")(2, 5)


def scaled(value, by=2.0, *, shift=1):
    return by * value + shift


@numba.njit
def jitted(value):
    return value % 3


def make_bot(offset):
    def inner(move):
        return (move.exposes + offset) % 4

    def many_ways(view, move, weight=1.5, count=2, on=True, *, suits=(1, 3), mode="sum"):
        total = scaled(move.pips, shift=count) + BY_SUIT[move.covers] + TABLE[move.covers, move.exposes]
        total += weight * on * (move.exposes in suits) + jitted(move.pips) + inner(move) + LIMITS.high
        return total + math.sqrt(end_tracking(view, move)) * (mode == "sum")

    return cy.strategy(many_ways)


def test_helpers_closures_constants_parameters_and_other_bots_compile():
    bot = make_bot(1)
    assert_compiled_as_in_python(bot)
    assert_compiled_as_in_python(bot(weight=-40, count=5, on=False))


def test_new_numbers_as_parameters_need_no_compiling():
    bot, rules = make_bot(1), cy.Rules()
    assert bot._entrant(rules).decider() == bot(weight=0, count=7, on=False)._entrant(rules).decider()


def triangle(count):
    if count == 0:
        return 0
    return count + triangle(count - 1)


def test_lists_and_recursion_compile_on_the_second_try():
    def builds_a_list(view):
        moves = [move for move in view.moves if triangle(move.exposes) % 2 == 0]
        return moves[-1] if moves else view.heaviest_move

    assert_compiled_as_in_python(builds_a_list)


def reduces(view, move, spare=2):
    kept = view.held_after(move)
    pairs = sum(1 for tile in kept for suit in view.ends if tile.has(suit) if tile.pips > spare)
    longest = max((len(kept.suit(suit)) for suit in kept.suits), default=0)
    covered = all(any(tile.has(suit) for tile in kept) for suit in view.open)
    rival = min(view.seats, key=lambda seat: (seat.number == view.seat, seat.size))
    heavy = len([tile for tile in kept if tile.pips > move.pips]) + sum([0.5 * tile.low for tile in kept])
    return (
        pairs + 3 * longest + 5 * covered + (move.exposes in rival.lacks) - heavy + max(kept.suits, default=0)
    )


def picks_by_key(view):
    return max(view.moves, key=lambda move: sum(move.exposes == suit for suit in view.ends) - move.is_double)


@pytest.mark.parametrize("function", [reduces, picks_by_key])
def test_sums_over_generators_and_keys_run_in_lanes(function):
    assert_compiled_as_in_python(function, cy.Rules(players=6))
    assert cy.bot(function)._entrant(cy.Rules()).not_in_lanes is None


@pytest.mark.parametrize("name", ["random", "heavy-first", "end-tracking", "draw-counting"])
def test_a_built_in_bot_plays_the_same_as_plain_python(name):
    assert_compiled_as_in_python(name, cy.Rules(players=6))


def test_equal_scores_go_to_the_move_that_heavy_first_prefers():
    rules = cy.Rules(players=6, fives="sum-of-ends")
    indifferent = play(lambda view, move: 0, field="random", rules=rules, hands=3000)
    assert indifferent._sums == play("heavy-first", field="random", rules=rules, hands=3000)._sums


@functools.cache
def remembered(pips):
    return pips


def test_what_cannot_be_compiled_runs_as_python_with_one_warning_that_names_the_line():
    def slow(view, move):
        pips = move.pips
        return remembered(pips)

    with pytest.warns(cy.SlowBotWarning, match=re.escape("(`return remembered(pips)`)")) as warned:
        result = play([slow, "random"], hands=100, workers=2)
    assert len(warned) == 1
    assert result._sums == play(["heavy-first", "random"], hands=100)._sums


def test_the_engine_keeps_only_what_a_bot_reads():
    def echo(view, move):
        return move.exposes == view.last_play(view.previous_seat).exposes

    extras = [cy.bot(each)._entrant(cy.Rules()).extras for each in ("end-tracking", "draw-counting", echo)]
    assert extras == [0, BELIEFS, PLAYS]
    assert_compiled_as_in_python(echo)


def test_any_change_that_could_alter_a_move_alters_the_fingerprint(monkeypatch):
    def fingerprint(offset=1):
        return outline(make_bot(offset)).fingerprint

    seen = [fingerprint(), fingerprint(2), fingerprint(1.0)]
    assert seen[0] == fingerprint()
    changes = {"BY_SUIT": [0] * 10, "TABLE": TABLE.T, "scaled": triangle, "LIMITS": LIMITS._replace(high=6)}
    for name, value in changes.items():
        monkeypatch.setitem(globals(), name, value)
        seen.append(fingerprint())
    monkeypatch.setattr(triangle, "__defaults__", (3,))
    seen.append(fingerprint())
    assert len(set(seen)) == len(seen)


@pytest.mark.slow
def test_an_edited_helper_file_is_never_stale_in_this_process_its_workers_or_the_next(tmp_path):
    (tmp_path / "mine.py").write_text("import aid\ndef bot(view, move):\n    return aid.worth(move)\n")
    name, found = f"{tmp_path / 'mine.py'}:bot", []
    for sign in "+-":
        (tmp_path / "aid.py").write_text(f"def worth(move):\n    return {sign}move.pips\n")
        found.append(play(name, field="heavy-first", hands=400, workers=2).win_rates["mean"][0])
    assert found[0] == 0.25 != found[1]
    script = f"import cyprus_sim as cy; r = cy.tournament({name!r}, field='heavy-first', hands=400, seed=1)"
    script += "; print(r.to_dict()['bots'][0]['win_rate']['mean'])"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert float(ran.stdout) == found[1]
    assert "Compiling" not in ran.stderr


def test_copies_of_a_bot_share_their_lanes_and_keep_their_own_parameters():
    def leaning(view, move, weight=0.0):
        return weight * move.exposes

    def low(view, move):
        return -move.exposes

    def high(view, move):
        return move.exposes

    copies = [cy.bot(leaning, weight=weight) for weight in (-1.0, 1.0)]
    assert play(copies, hands=4000)._sums == play([low, high], hands=4000)._sums
