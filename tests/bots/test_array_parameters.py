"""Arrays as parameters: new values of the same shape and type need no compiling."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._bots import deciding
from tests.bots.helpers import assert_compiled_as_in_python
from tests.tournament.helpers import play

RULES = cy.Rules()
ROW, GRID, WIDE = np.zeros(10), np.zeros((10, 10)), np.zeros((400, 1000))


def by_suit(view, move, table=ROW, weight=1.0):
    return weight * table[move.exposes] + table[-1] * move.pips / len(table)


def by_both_suits(view, move, *, table=GRID):
    row = table[move.covers]
    return table[move.covers, move.exposes] + sum(row[suit] for suit in view.ends) / table.shape[1]


def picks(view, table=ROW):
    return view.heaviest_move if table[len(view.held) % 10] > 0 else view.moves[-1]


def layer(view, move, table=WIDE):
    total = 0.0
    for unit in range(len(table)):
        total += max(table[unit, move.pips] + table[unit, 999 - move.covers], 0.0)
    return total


def by_methods(view, move, table=GRID):
    return table[move.covers].sum() + table[:, move.exposes].max()


def by_methods_of_a_layer(view, move, table=WIDE):
    return table[move.pips, :5].sum()


def random_like(function, dtype, seed):
    shape = cy.bot(function).parameters["table"].shape
    values = np.random.default_rng(seed).integers(-9, 9, shape)
    return values > 0 if dtype is bool else values.astype(dtype)


@pytest.fixture
def compilations(monkeypatch):
    made, compile_one = [], deciding._compile
    monkeypatch.setattr(deciding, "_recent", {})
    monkeypatch.setattr(deciding, "_compile", lambda *given: made.append(given) or compile_one(*given))
    return made


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("function", "dtype", "in_lanes"),
    [
        (by_suit, np.float64, True),
        (by_suit, np.int32, True),
        (by_both_suits, np.int64, True),
        (picks, bool, True),
        (layer, np.float64, True),
        (by_suit, np.float32, False),
        (by_methods, np.float64, False),
    ],
)
def test_new_values_play_as_in_python_on_the_same_machine_code(function, dtype, in_lanes, compilations):
    for seed in range(3):
        table = random_like(function, dtype, seed)
        bot = cy.bot(function, table=np.asfortranarray(table) if seed == 2 else table)
        assert (bot._entrant(RULES).not_in_lanes is None) == in_lanes
        assert_compiled_as_in_python(bot, deals=3)
    assert len(compilations) == 2  # the other is of its opponent


def test_another_shape_or_type_is_compiled_for(compilations):
    for table in (np.arange(10.0), np.arange(11.0), np.arange(10)):
        assert_compiled_as_in_python(cy.bot(by_suit, table=table), deals=3)
    assert len(compilations) == 4


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_copies_at_one_table_keep_their_own_arrays_in_workers_too(dtype):
    def low(view, move):
        return -move.exposes

    def high(view, move):
        return move.exposes

    rising = np.arange(11, dtype=dtype) % 10
    copies = [cy.bot(by_suit, table=-rising), cy.bot(by_suit, table=rising)]
    expected = play([low, high], hands=4000)._sums
    assert play(copies, hands=4000)._sums == expected
    assert play(copies, hands=4000, workers=2)._sums == expected


def test_the_candidates_of_a_tuning_share_the_array_and_their_lanes():
    bot = cy.bot(by_suit, table=np.arange(10.0) % 4)

    def fixed(view, move, weight=1.0):
        return weight * (move.exposes % 4) + 1.0 * move.pips / 10

    options = {"hands": 20_000, "seed": 1, "workers": 1, "progress": False}
    tuned, expected = (cy.tune(start, **options).bot for start in (bot, fixed))
    assert tuned.parameters["weight"] == expected.parameters["weight"]
    model = bot._entrant(RULES)
    assert bot(weight=2)._entrant_like(model, RULES).decider() == model.decider()


def test_an_entrant_has_a_copy_of_the_array_and_pickles_no_address():
    table = np.arange(10.0)
    entrant = cy.bot(by_suit, table=table)._entrant(RULES)
    again = pickle.loads(pickle.dumps(entrant))
    assert len({table.ctypes.data, entrant.values[0], again.values[0]}) == 3


@pytest.mark.slow
@pytest.mark.parametrize("function", [layer, by_methods_of_a_layer])
def test_another_process_finds_the_code_on_disk_for_other_values(function):
    cy.bot(function)._entrant(RULES)
    script = f"import cyprus_sim as cy; from {__name__} import WIDE, {function.__name__} as f; WIDE += 1; "
    script += "assert cy.bot(f, table=WIDE + 1)._entrant(cy.Rules()).is_compiled"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "Compiling" not in ran.stderr


def test_an_index_out_of_range_is_the_bots_error():
    with pytest.raises(cy.BotError, match="raised IndexError"):
        play(cy.bot(by_suit, table=np.zeros(3)), hands=100)


def test_a_bot_that_writes_to_its_array_runs_as_python():
    def counting(view, move, calls=ROW):
        calls[0] += 1
        return move.pips

    assert not cy.bot(counting, calls=np.zeros(1))._entrant(RULES).is_compiled
