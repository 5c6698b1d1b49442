"""What `choose` and `explain` take, and how `choose` answers for a batch."""

import copy
import pickle
import types

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots import kept_entrant
from cyprus_sim._bots.function_entrant import FunctionEntrant
from cyprus_sim._native.outline import Outline
from cyprus_sim.adapters.batched import BatchEnv
from tests.tournament.helpers import play


class Asks:
    """A batch bot that leaves its choice to another bot."""

    def __init__(self, other):
        self.other = other

    def choose(self, views):
        return self.other.choose(views)


class Lightest:
    def choose(self, views):
        return views.best(-views.actions.pips)


def leads_turned_round(view):
    move = view.moves[0]
    return move if view.played else cy.Move(move.exposes, move.covers)


@pytest.mark.parametrize("name", ["heavy-first", "random", "textbook", "tuned", Lightest, leads_turned_round])
def test_any_bot_gives_an_action_for_each_row_of_a_batch(name):
    bot, rules = cy.bot(name), cy.Rules("block", fives="sum-of-ends")
    direct, asked = (play([each], field="random", rules=rules, hands=40) for each in (bot, Asks(bot)))
    assert asked._sums.values == direct._sums.values


@pytest.mark.parametrize("name", ["heavy-first", "tuned", Lightest])
@pytest.mark.parametrize("method", ["choose", "explain"])
def test_what_is_no_view_is_refused(name, method):
    game = cy.Game(seed=1)
    for wrong in (game, None, [game.view()]):
        with pytest.raises(cy.InputError, match=f"{method} takes a view"):
            getattr(cy.bot(name), method)(wrong)


def positions(rules=None, tables=24):
    """At several seats, and at different depths of their hands."""
    env = BatchEnv(tables, rules=rules, field="random", seed=1)
    env.reset()
    for _ in range(5):
        env.step(env.views.legal.argmax(axis=1))
    return env.views


def row_by_row(bot, views):
    return views._actions_of([bot.choose(view) for view in views]).tolist()


@pytest.fixture
def calls(monkeypatch):
    """Notes each move chosen in plain Python, and each reading of a function's code."""
    noted = []

    def note(kind, method, word):
        original = getattr(kind, method)
        monkeypatch.setattr(kind, method, lambda *given: noted.append(word) or original(*given))

    note(FunctionEntrant, "choose", "python")
    note(FunctionEntrant, "compiled", "compiled")
    note(Outline, "_add_function", "read")
    return noted


@pytest.mark.parametrize("name", ["heavy-first", "random", "tuned", leads_turned_round])
def test_a_batch_gets_the_moves_of_plain_python_from_code_that_is_read_once(name, calls):
    bot, batches = cy.bot(name), [positions(rules) for rules in ("block", "team+scoring")]
    expected = [row_by_row(bot, views) for views in batches]
    assert [bot.choose(views).tolist() for views in batches] == expected
    calls.clear()
    assert [bot.choose(views).tolist() for views in batches] == expected
    assert calls == []


def test_search_answers_for_a_batch_as_for_each_row():
    bot, views = cy.bot("search", samples=8, rollout="random", opponents="random"), positions(tables=6)
    assert bot.choose(views).tolist() == row_by_row(bot, views)


SOURCE = """
SIGN, SIGNS, ARRAY = 1, [1], np.ones(1)
def helper(move, sign=1):
    return sign * move.pips
def closure(held):
    return lambda view, move: held * SIGN * SIGNS[0] * ARRAY[0] * module.SIGN * helper(move)
function = closure(1)
"""


def editable():
    scope = {"np": np, "module": types.ModuleType("module"), "__name__": "editable"}
    scope["module"].SIGN = 1
    exec(SOURCE, scope)
    return cy.bot(scope["function"]), scope


@pytest.mark.parametrize(
    "edit",
    [
        "SIGN = -1",
        "SIGNS[0] = -1",
        "ARRAY *= -1",
        "module.SIGN = -1",
        "helper = lambda move: -move.pips",
        "helper.__defaults__ = (-1,)",
        "helper.__code__ = (lambda move, sign: -move.pips).__code__",
        "function.__closure__[0].cell_contents = -1",
    ],
)
def test_an_edit_between_calls_is_followed(edit, calls):
    (bot, scope), views = editable(), positions()
    before = bot.choose(views).tolist()
    assert "python" not in calls
    exec(edit, scope)
    assert bot.choose(views).tolist() == row_by_row(bot, views) != before


def test_an_edited_bot_is_compiled_again_only_once_it_stays_as_it_is(calls, monkeypatch):
    (bot, scope), views = editable(), positions()
    monkeypatch.setattr(kept_entrant, "ROWS_BEFORE_COMPILING_AGAIN", len(views))
    bot.choose(views)
    calls.clear()
    for scope["SIGN"] in (-1, -2, -3):
        expected = bot.choose(views).tolist()
    assert "compiled" not in calls
    calls.clear()
    assert bot.choose(views).tolist() == expected
    assert "python" not in calls


def test_new_values_in_an_array_parameter_are_followed_in_compiled_code(calls):
    worths, views = np.arange(13.0), positions()
    bot = cy.bot(lambda view, move, worths=worths: worths[move.pips])
    before = bot.choose(views).tolist()
    worths *= -1
    after = bot.choose(views).tolist()
    assert "python" not in calls
    assert after == row_by_row(bot, views) != before


def test_a_copy_of_a_bot_has_none_of_its_compiled_code():
    bot, views = cy.bot(lambda view, move, sign=1.0: sign * move.pips), positions()
    before = bot.choose(views).tolist()
    assert bot(sign=-1).choose(views).tolist() == row_by_row(bot(sign=-1), views) != before
    for twin in (copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))):
        assert twin.choose(views).tolist() == before


@pytest.mark.slow
def test_a_function_that_cannot_be_compiled_answers_without_a_warning():
    signs, views = types.SimpleNamespace(sign=1), positions()
    bot = cy.bot(lambda view, move: signs.sign * move.pips)
    for signs.sign in (1, -1):
        assert bot.choose(views).tolist() == row_by_row(bot, views)


@pytest.mark.parametrize("function", [lambda view, move: 1 / (view.seat - 2), lambda view: cy.Move(1, 2)])
def test_a_batch_fails_with_the_error_of_its_first_bad_row(function):
    bot, views = cy.bot(function), positions()
    with pytest.raises(cy.BotError) as alone:
        row_by_row(bot, views)
    with pytest.raises(cy.BotError) as together:
        bot.choose(views)
    assert str(together.value) == str(alone.value)
