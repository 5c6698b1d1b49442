"""Running a bot's function in lanes and as plain Python, at the same real positions."""

import functools
import math
import random
import runpy

import numpy as np
from numpy.typing import NDArray

import cyprus_sim as cy
from cyprus_sim._bots.deciding import pick_move_if_asked, score_moves
from cyprus_sim._bots.parameter_passing import with_parameters
from cyprus_sim._engine import passes
from cyprus_sim._engine.masks import decode, encode
from cyprus_sim._engine.table import LAYOUT, Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import view_from
from cyprus_sim._native.jit import inline
from cyprus_sim._native.lanes.kernels import NONE_FAILED, Kernel

SEAT = 1  # to play at every table
_TABLES = 75  # which leaves the last group of lanes part empty
_RULES = (cy.Rules(), cy.Rules(players=5, top_pip=9, fives="sum-of-ends"))
_CHANGING = ("move", "random_place")
_NO_PARAMETERS = np.zeros(1)
_MOST_FAILURES_TRIED = 5

RAISES, UNKNOWN = "raises", "unknown"  # what Python gives, where that is no value


class NoAnswerError(Exception):
    """Plain Python cannot tell what compiled code must give."""


def load(text, path):
    """The names that some source defines. It is kept in a file, where the compiler reads it."""
    path.write_text(text)
    return runpy.run_path(str(path))


@functools.cache
def batches():
    """Tables from random play, a batch for each set of rules."""
    return [_batch(rules) for rules in _RULES]


def _batch(rules):
    tables, chance, count, deal = Tables(_TABLES), random.Random(1), 0, 0
    while count < _TABLES:
        game = cy.Game(rules, seed=1, deal=deal)
        while not game.hand_over and count < _TABLES:
            if game.turn == SEAT:
                for name in LAYOUT.fields:
                    tables[name][count] = game._tables[name][0]
                count += 1
            game.play(chance.choice(game.legal_moves()))
        deal += 1
    return tables


def in_python(ask, tables):
    """For each table: `ask(view)`, or `RAISES`, or `UNKNOWN`."""

    def outcome(number):
        try:
            return ask(view_of(tables, number))
        except (NoAnswerError, UnboundLocalError):
            return UNKNOWN
        except (ArithmeticError, IndexError, ValueError):
            return RAISES

    return [outcome(number) for number in range(len(tables))]


def _assert_same_failures(run, expected):
    """`run(numbers)` gives a table that failed. It is run last on all that do not raise, which are given."""
    sound = [number for number, each in enumerate(expected) if each not in (RAISES, UNKNOWN)]
    raising = [number for number, each in enumerate(expected) if each == RAISES]
    for number in raising[:_MOST_FAILURES_TRIED]:
        assert run([*sound[:5], number, *sound[5:]]) == number, f"table {number} must raise"
    failed = run(sound)
    assert failed == NONE_FAILED, f"table {failed} must not raise"
    return sound


@inline
def _score_one_move(
    table: object, function: object, codes: NDArray[np.int64], scores: NDArray[np.float64]
) -> None:
    scores[table.place] = 1.0 * function(view_from(table, SEAT), decode(codes[table.place] & 1023))


def scoring_kernel(function):
    return Kernel(_score_one_move, LAYOUT, _CHANGING, True, [function], None)


def assert_same_scores(function, twin=None):
    """The score of each table's last move has the bits that `twin`, by default the function, gives."""
    kernel, twin = scoring_kernel(function), twin or function
    for tables in batches():
        _assert_same_scores_at(tables, kernel, twin)


def _assert_same_scores_at(tables, kernel, twin):
    codes = np.array(in_python(lambda view: encode(view.moves[-1]), tables))
    expected = in_python(lambda view: float(twin(view, view.moves[-1])), tables)
    scores = np.zeros(len(tables))

    def run(numbers):
        tables["random_place"] = 0
        return kernel(tables, codes[numbers], scores, numbers=np.array(numbers, np.uint32))

    for number, score in zip(_assert_same_failures(run, expected), scores.tolist(), strict=False):
        assert score.hex() == expected[number].hex(), f"table {number}: {score}, not {expected[number]}"


def _best_move(function, view):
    def score(move):
        value = float(function(view, move))
        if math.isnan(value):
            raise ValueError
        return value

    return max(view.moves, key=score) if len(view.moves) > 1 else view.moves[0]


def assert_same_best_moves(function, twin=None):
    """Through the kernel of a bot that scores moves."""
    kernel = Kernel(score_moves, LAYOUT, _CHANGING, True, [with_parameters(function, True, {})], None)

    def run(tables, numbers):
        tables["asked"] = 0
        tables["asked"][numbers] = 1
        passes.offer_moves.run(tables, SEAT)
        listed = [number for number in numbers if tables["choices"][number] > 1]  # as the engine lists them
        return kernel(tables, SEAT, _NO_PARAMETERS, 0, numbers=np.array(listed, np.uint32))

    _assert_same_moves(run, functools.partial(_best_move, twin or function))


def assert_same_picks(function, twin=None):
    """Through the kernel of a bot that picks a move in the engine's own lanes."""
    ask = with_parameters(function, False, {})
    kernel = Kernel(pick_move_if_asked, LAYOUT, _CHANGING, False, [ask], None)

    def run(tables, numbers):
        tables["asked"] = 2  # another bot's tables
        tables["asked"][numbers] = 1
        return kernel(tables, SEAT, _NO_PARAMETERS, 0)

    _assert_same_moves(run, twin or function)


def _assert_same_moves(run, choose):
    for tables in batches():
        _assert_same_moves_at(tables, run, choose)


def _assert_same_moves_at(tables, run, choose):
    expected = in_python(lambda view: encode(choose(view)), tables)

    def run_afresh(numbers):
        tables["random_place"] = tables["move"] = 0
        return run(tables, numbers)

    sound = _assert_same_failures(run_afresh, expected)
    wanted = [expected[number] if number in sound else 0 for number in range(len(tables))]
    assert tables["move"].tolist() == wanted
