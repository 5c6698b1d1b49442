"""A run plays with the code and data that its bots had when it began."""

import functools
import gc
import tracemalloc
import types
import weakref

import numba
import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._base.progress import Progress
from cyprus_sim.adapters.batched import BatchEnv
from tests.snapshot.helpers import heavy, light, rate
from tests.tournament.helpers import play

pytestmark = pytest.mark.filterwarnings("ignore::cyprus_sim.SlowBotWarning")

ARRAYS = {
    "large": lambda: np.arange(200_000.0),
    "a column": lambda: np.arange(38.0).reshape(19, 2)[:, 0],
    "small": lambda: np.arange(19, dtype=np.float32),
}


def reader_of(table):
    return cy.strategy(lambda view, move: table[move.pips])


@pytest.mark.parametrize("make", ARRAYS.values(), ids=ARRAYS)
def test_machine_code_does_not_point_into_an_array_that_has_since_changed(make):
    table = make()
    assert rate(reader_of(table)) == heavy()
    table *= -1
    assert rate(reader_of(make())) == heavy()
    assert rate(reader_of(table)) == light()


def test_an_environment_keeps_the_array_that_its_field_was_compiled_with():
    def rewards(field, spoil):
        environment = BatchEnv(64, field=field, seed=1)
        spoil()
        _, info = environment.reset()
        for _ in range(20):
            _, reward, *_, info = environment.step(info["action_mask"].argmax(axis=1))
            yield reward.tolist()

    table = ARRAYS["large"]()
    assert list(rewards(reader_of(table), lambda: table.fill(0) or np.put(table, 0, 9))) == list(
        rewards("heavy-first", int)
    )


class Model:
    def __init__(self, weight):
        self.weight = weight

    def choose(self, views):
        return views.best(self.weight[0] * views.actions.pips)


def class_with_a_closure(weight):
    class Reader:
        def choose(self, views):
            return views.best(weight[0] * views.actions.pips)

    return Reader


def class_with_a_variable(weight):
    return type("Holder", (), {"weight": weight, "choose": Model.choose})


def function_with_an_object(weight):
    model = types.SimpleNamespace(inner={"model": Model(weight)})
    return lambda view, move: model.inner["model"].weight[0] * move.pips


def class_with_a_jitted_helper(weight):
    scale = numba.njit(lambda pips: weight[0] * pips)

    class Jitted:
        def choose(self, views):
            return views.best(scale(views.actions.pips))

    return Jitted


BOTS = [
    Model,
    class_with_a_closure,
    class_with_a_variable,
    class_with_a_jitted_helper,
    function_with_an_object,
    lambda weight: functools.partial(lambda view, move, weight=None: weight[0] * move.pips, weight=weight),
    lambda weight: lambda view, move: weight[0] * move.pips,
]


@pytest.mark.mostly_slow
@pytest.mark.parametrize("bot_with", BOTS)
def test_training_that_goes_on_during_a_sweep_changes_no_point(bot_with, monkeypatch):
    weight = np.ones(1)
    monkeypatch.setattr(Progress, "advance", lambda *_: weight.fill(-1))
    settings = {"field": "heavy-first", "players": [4, 5], "hands": 200, "seed": 1, "workers": 1}
    table = cy.sweep([bot_with(weight)], **settings)
    assert weight[0] == -1
    assert list(table["mean"]) == list(cy.sweep("heavy-first", **settings)["mean"])


def test_a_jitted_helper_reads_its_globals_afresh_in_each_run():
    weight = np.ones(1)
    bot = class_with_a_jitted_helper(weight)
    assert rate(bot) == heavy()
    weight *= -1
    assert rate(bot) == light()


CALLS = 0


def test_what_a_bot_writes_reaches_the_caller():
    in_an_array, in_a_list, in_a_dict, in_a_cell, log = np.zeros(1), [0], {"calls": 0}, 0, ["first"]
    counter, before = Model(0), CALLS

    class Spy:
        calls = 0

        def choose(self, views):
            global CALLS
            nonlocal in_a_cell
            CALLS, in_a_cell = CALLS + 1, in_a_cell + 1
            in_an_array[0] += 1
            in_a_list[0] += 1
            in_a_dict["calls"] += 1
            counter.weight += 1
            type(self).calls += 1
            log.append(counter)
            return views.best(views.actions.pips)

    play([Spy, "random"], hands=8)
    counts = [CALLS - before, in_an_array[0], in_a_list[0], in_a_dict["calls"], counter.weight, Spy.calls]
    assert in_a_cell > 0
    assert counts == [in_a_cell] * 6
    assert log == ["first", *[counter] * in_a_cell]


@pytest.mark.slow
@pytest.mark.parametrize("bot_with", [reader_of, function_with_an_object, class_with_a_closure, Model])
def test_a_discarded_bot_is_freed(bot_with):
    def played(number):
        table = np.full(500_000, number + 1.0)  # 4 MB
        play([bot_with(table), "random"], hands=4)
        return weakref.ref(table)

    played(0)
    tracemalloc.start()
    try:
        tables = [played(number) for number in range(1, 4)]
        gc.collect()
        domain = tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)
        held = sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces([domain]).traces)
    finally:
        tracemalloc.stop()
    assert not any(table() is not None for table in tables)
    assert held < 5_000_000  # the last one that machine code points at


def test_a_folder_takes_one_copy_of_a_large_array_and_notices_a_change_in_it(tmp_path):
    model = Model(np.ones(4_000_000))  # 32 MB
    bot = cy.strategy(lambda view, move: model.weight[0] * move.pips)
    rate("random", 4, out=tmp_path / "for the imports")
    rate(bot, 4)
    tracemalloc.start()
    try:
        rate(bot, 4, out=tmp_path / "run")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.3 * model.weight.nbytes
    model.weight[-1] = 2
    with pytest.raises(cy.InputError, match="another version"):
        rate(bot, 8, out=tmp_path / "run")


def test_a_class_is_stored_with_the_variables_that_it_played_with(tmp_path):
    class Scaled:
        weight = 1.0

        def choose(self, views):
            return views.best(self.weight * views.actions.pips)

    Scaled.weight = -1.0
    assert rate(Scaled, out=tmp_path) == light()
    assert cy.verify(tmp_path, trust=True, workers=1).passed


SIGN = -1.0


class Signed:
    sign = SIGN

    def __init__(self, scale=SIGN):
        self.scale = scale

    def choose(self, views):
        return views.best((self.sign + self.scale + 1) * views.actions.pips)


def test_a_class_is_stored_with_the_values_that_globals_had_when_it_was_made(tmp_path, monkeypatch):
    monkeypatch.setitem(globals(), "SIGN", 1.0)
    assert rate(Signed, out=tmp_path) == light()
    assert cy.verify(tmp_path, trust=True, workers=1).passed
