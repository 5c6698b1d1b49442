"""Each check catches its culprit, and every built-in bot passes."""

import itertools
import json
import random
import re
import time

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files
from cyprus_sim._checking.probes_kernels import swap_hidden
from cyprus_sim._engine.masks import encode
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.presets import PRESETS
from tests.bots.helpers import positions
from tests.cli.conftest import cyprus  # noqa: F401

CALLS = itertools.count()


def nth_legal(views, numbers):
    place = np.asarray(numbers) % views.legal.sum(axis=1)
    return (views.legal.cumsum(axis=1) > place[:, None]).argmax(axis=1)


class Honest:
    """Has a memory of the hand and of the match, and clears both."""

    turns = None

    def choose(self, views):
        if self.turns is None:
            self.turns = np.zeros((2, views.tables), int)
        self.forget(views)
        self.turns[:, views.table] += 1
        return nth_legal(views, self.turns[:, views.table].sum(axis=0) // 3 + (views.random() < 0.5))

    def forget(self, views):
        self.turns[0, views.table[views.new_hand]] = 0
        self.turns[1, views.table[views.new_match]] = 0


class NeverForgets(Honest):
    def forget(self, views): ...


class GlobalCounter:
    def choose(self, views):
        return nth_legal(views, [next(CALLS) // 7] * len(views))


class OwnChance:
    def choose(self, views):
        return [random.choice(list(view.moves)) for view in views]


def compiled_chance(view, move):
    return random.random()


class ByBatchMean:
    def choose(self, views):
        return views.best(-abs(views.actions.pips - views.played.sum(axis=1).mean()))


class ByTableNumber:
    def choose(self, views):
        return nth_legal(views, views.table // views.rules.players)


class DoubleSixOnly:
    def choose(self, views):
        return views.best(np.arange(49))


class IgnoresEnds:
    """Illegal only under sum-of-ends."""

    def choose(self, views):
        return views.legal.argmax(axis=1) + (views.rules.fives == "sum-of-ends")


def overflows(view, move):
    return (move.pips + 1) * 2**61 * 4 + move.exposes


class Peeker(type(cy.bot(Honest))):
    """No public name leads to hidden tiles, so this one goes round the view."""

    def __init__(self, field):
        super().__init__(Honest, "peeker")
        self._field = field

    def _entrant(self, rules):
        def decide(tables, numbers):
            for number in numbers:
                view = view_of(tables, number)
                place = view.next_seat if self._field == "held" else 0
                tables["move"][number] = encode(
                    view.moves[int(tables[self._field][number, place]) % len(view.moves)]
                )

        entrant = super()._entrant(rules)
        entrant.decide = decide
        return entrant


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("culprit", "check"),
    [
        (DoubleSixOnly, "legal moves"),
        (IgnoresEnds, "legal moves"),
        (GlobalCounter, "same seed"),
        (OwnChance, "same seed"),
        (compiled_chance, "same seed"),
        (Peeker("held"), "hidden tiles"),
        (Peeker("deck"), "hidden tiles"),
        (ByBatchMean, "other tables"),
        (ByTableNumber, "other tables"),
        (NeverForgets, "earlier games"),
        (overflows, "compiled as Python"),
    ],
)
def test_a_culprit_fails_its_check_in_one_line_that_names_the_deal(culprit, check):
    with pytest.raises(cy.BotError) as caught:
        cy.check(culprit, seed=1, deals=64)
    assert re.fullmatch(
        rf'the check "{check}" failed: bot .*seed 1, deal \d+.*; rules: .+', str(caught.value)
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", built_in_files())
def test_every_built_in_bot_passes(name):
    report = cy.check(name, seed=1, deals=3)
    assert {preset for rules in report.rules for preset in rules.preset.split("+")} == set(PRESETS)
    assert len(report.checks) == 5 + report.compiled
    assert min(report.checks.values()) > 0


@pytest.mark.slow
def test_a_memory_that_follows_the_flags_passes_and_the_seed_fixes_the_sample():
    first, second = (cy.check(Honest, seed=2, deals=32) for _ in range(2))
    assert first.checks == second.checks
    assert first.checks["same seed"] > 64  # matches have several hands
    assert str(first).startswith("Honest passes under 15 sets of rules (seed 2, 32 deals)")


def test_a_bot_for_one_set_passes_under_its_own_rules():
    report = cy.check(DoubleSixOnly, rules=["standard", "block"], seed=1, deals=4)
    assert [str(rules) for rules in report.rules] == ["standard, 4 players", "block, 4 players"]
    assert {rules.players for rules in cy.check(Honest, players=7, deals=1, seed=1).rules} == {7}


def test_a_slow_bot_gets_the_smallest_sample():
    class Slow:
        def choose(self, views):
            time.sleep(0.001 * len(views))
            return views.legal.argmax(axis=1)

    assert cy.check(Slow, rules="standard", seed=1).deals == 3


def test_swapping_keeps_the_set_whole_and_the_view_the_same():
    changed = 0
    for game in positions(cy.Rules(players=6), hands=2):
        twin = game.copy()
        swap_hidden(twin._tables, np.zeros(1, np.uint32), np.zeros(55, np.int8))
        assert twin.held[game.turn] == game.held[game.turn]
        assert list(map(len, twin.held)) == list(map(len, game.held))
        assert {*itertools.chain(*twin.held, twin.boneyard)} == {*itertools.chain(*game.held, game.boneyard)}
        changed += twin.held != game.held
    assert changed > 50


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"rules": []}, "empty"), ({"players": 11}, "at most 10"), ({"deals": 0}, "at least 1")],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(cy.InputError, match=words):
        cy.check("random", **settings)


def test_the_command_reports_every_bot_and_exits_with_1_if_any_fails(cyprus):  # noqa: F811
    settings = "--rules team --players 8 --deals 8 --seed 1"
    passed = cyprus(f"check random {settings}")
    assert (passed.status, passed.out.splitlines()[0]) == (
        0,
        "random passes under team, 8 players (seed 1, 8 deals)",
    )
    failed = cyprus(f"check {__name__}:OwnChance {settings}")
    assert failed.status == 1
    assert failed.error.startswith('error: the check "same seed" failed: bot "OwnChance"')
    both = cyprus(f"check {__name__}:OwnChance random --json {settings}")
    summary = json.loads(both.out)
    assert (both.status, summary["passed"]) == (1, False)
    assert [bot["passed"] for bot in summary["bots"]] == [False, True]
    assert cyprus("check nobody").status == cyprus("check").status == 2


def test_the_report_says_that_a_bot_is_vectorised():
    report = cy.check("end-tracking", rules="standard", players=4, deals=2, seed=1)
    assert (report.compiled, report.vectorised, report.obstacle) == (True, True, None)
    assert "Compiled and vectorised" in repr(report)


@pytest.mark.slow
def test_the_report_names_the_line_that_keeps_a_bot_out_of_the_lanes():
    def sorts(view, move):
        halves = sorted([move.covers, move.exposes])
        return halves[0]

    report = cy.check(sorts, rules="standard", players=4, deals=2, seed=1)
    assert (report.compiled, report.vectorised) == (True, False)
    assert report.obstacle.endswith("(`halves = sorted([move.covers, move.exposes])`) calls sorted")
    assert report.obstacle in repr(report)
    assert report.to_dict()["obstacle"] == report.obstacle
