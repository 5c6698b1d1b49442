"""What the lanes cannot compile is refused with its line, and a bot that fails in them is named."""

import re

import pytest

import cyprus_sim as cy
from cyprus_sim._bots.deciding import kernel_for
from cyprus_sim._bots.parameter_passing import with_parameters
from cyprus_sim._engine.masks import encode
from cyprus_sim._engine.table import all_of
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._native.lanes.values import NotInLanesError
from cyprus_sim._native.outline import outline
from tests.lanes.running import batches, in_python, load

HEAD = """import math
import numpy as np
SMALL = np.ones(20, np.float32)
BONUS = {0: 1}
def score(view, move):
"""
DEF = 0  # the line of `def`; the body's lines count from 1

# For each: a body, the line in the way, and part of the reason.
REFUSED = {
    "growing list": ("pips = [1]\npips.append(move.pips)\nreturn -pips[1]", 2, "uses .append"),
    "changed list": ("pips = [1, 2]\npips[0] = move.pips\nreturn -pips[0]", 2, "changes an item"),
    "dict": ("bonus = {1: move.pips}\nreturn -bonus[1]", 1, "a dict"),
    "global dict": ("return BONUS[0]", 1, "takes an item of a dict"),
    "recursion": ("if len(view.held) > 30:\n    return score(view, move)\nreturn 1.0", 2, "is recursive"),
    "print": ("print(move.pips)\nreturn 1", 1, "calls print"),
    "try": ("try:\n    raise ValueError\nexcept Exception:\n    return -move.pips", DEF, "has a try"),
    "float32": ("return SMALL[move.pips] * move.exposes", 1, "array of float32"),
    "slice": ("return (1, 2, move.pips)[1:][0] * move.exposes", 1, "slice"),
    "text method": ("return view.last_play(0).kind.startswith('p')", 1, "uses .startswith"),
    "hidden tiles": ("return view._table.held[0]", 1, "reads held, which a view does not have"),
    "hidden deck": ("return view._table.deck[0]", 1, "reads deck, which a view does not have"),
    "changed table": ("view._table.turn = 0\nreturn 1", 1, "changes .turn"),
    "named zip": (
        "pairs = zip((1, 2), (3, 4))\nfor a, b in pairs:\n    break\nreturn sum(a for a, b in pairs)",
        1,
        "gives a name to a zip",
    ),
    "varying step": ("for n in range(0, 9, move.pips):\n    return n\nreturn 0", 1, "step"),
    "int with a base": ("return int(move.pips / 2, 10)", 1, "does not fit"),
    "text for a number": ("return math.pow('2', move.pips)", 1, "takes a str for a number"),
    "call of a tuple": ("pair = BONUS, 1\nreturn pair(move)", 2, "cannot follow"),
    "missing return": ("if move.is_double:\n    return 1", DEF, "at times"),
    "negative power": ("return 2 ** (move.pips - 5)", 1, "make it a float"),
    "deep loops": (
        "".join(f"{' ' * depth}for _ in range(9):\n" for depth in range(8)) + " " * 8 + "pass\nreturn 1",
        DEF,
        "is too long",
    ),
    "list and tuple": ("return [1, move.pips] == (1, 2)", 1, "compares a list with a tuple"),
    "huge constant": ("return move.pips * 10**30", 1, "no plain number of 64 bits"),
}


def function_with(body, folder):
    indented = "".join(f"    {line}\n" for line in body.splitlines())
    return load(HEAD + indented, folder / "bot.py")["score"]


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_line_and_reason(case, tmp_path):
    body, line, reason = REFUSED[case]
    ask = with_parameters(function_with(body, tmp_path), True, {})
    with pytest.raises(NotInLanesError, match=re.escape(reason)) as refusal:
        kernel_for(ask, True, outline(ask)).source()
    assert refusal.value.file == str(tmp_path / "bot.py")
    assert refusal.value.line == HEAD.count("\n") + line


@pytest.mark.mostly_slow
@pytest.mark.parametrize("case", ["growing list", "try", "float32"])
def test_a_refused_bot_plays_its_moves_one_table_at_a_time(case, tmp_path):
    bot = cy.strategy(function_with(REFUSED[case][0], tmp_path))
    entrant = bot._entrant(cy.Rules())
    assert REFUSED[case][2] in entrant.not_in_lanes
    tables = batches()[0]
    entrant.decide(tables, all_of(tables))
    assert tables["move"].tolist() == in_python(lambda view: encode(bot.choose(view)), tables)


def test_a_bot_that_raises_in_one_lane_is_named_with_its_line_seed_and_deal(tmp_path):
    tables = batches()[0]
    number = next(number for number in range(20, len(tables)) if len(view_of(tables, number).moves) > 1)
    held, deal = view_of(tables, number).held._bits, tables["deal"][number]
    bot = cy.strategy(function_with(f"pips = move.pips\nreturn pips / (view.held._bits - {held})", tmp_path))
    entrant = bot._entrant(cy.Rules())
    assert entrant.is_compiled
    assert entrant.not_in_lanes is None
    with pytest.raises(
        cy.BotError, match=rf"ZeroDivisionError.*bot\.py, line 7 .*seed 1, deal {deal}, seat 1"
    ):
        entrant.decide(tables, all_of(tables))
