import os
import socket
import sys
import threading

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._cli.main import run
from cyprus_sim._stats.sums import Sums
from cyprus_sim._tournament import cluster as pool
from cyprus_sim._tournament import worker
from cyprus_sim._tournament.job import play_deals
from cyprus_sim._tournament.runner import Runner
from tests.cluster.conftest import wait_until
from tests.tournament.helpers import figures, plan_for, play

BOT_FILE = """
import cyprus_sim as cy
from neighbour import bonus

@cy.strategy
def mine(view, move, weight=3.0):
    return move.pips + weight * bonus(move)
"""


class Remembers:
    """Its moves depend on its memory of each seat, so a player shared between threads would show."""

    turns = None

    def choose(self, views):
        if self.turns is None:
            self.turns = np.zeros(views.tables, int)
        self.turns[views.table] = np.where(views.new_hand, 0, self.turns[views.table] + 1)
        sign = np.where(self.turns[views.table] % 2, 1, -1)
        return views.best(sign[:, None] * views.features("pips")[..., 0])


def on(scheduler, bots=None, **settings):
    return play(bots, workers=None, scheduler=scheduler, **settings)


def refusal(scheduler, bots="heavy-first", kind=cy.InputError):
    with pytest.raises(kind) as caught:
        on(scheduler, bots, hands=100)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.slow
def test_workers_that_come_and_go_and_cannot_import_a_bot_give_the_same_sums(bare_cluster, tmp_path):
    (tmp_path / "mine.py").write_text(BOT_FILE)
    (tmp_path / "neighbour.py").write_text("def bonus(move):\n    return move.is_double\n")
    bots, deals = [f"{tmp_path / 'mine.py'}:mine", "random"], range(150_000)
    plan = plan_for(bots)
    bare_cluster.add_workers(2)
    sums, sizes = Sums.empty(plan.design.layout), []
    with Runner(scheduler=bare_cluster.address) as runner:
        for number, (_, part) in enumerate(
            runner.play(plan, [deals[i : i + 5000] for i in range(0, len(deals), 5000)])
        ):
            sums += part
            sizes.append(runner.workers)
            if number == 3:
                bare_cluster.kill(bare_cluster.workers[0])
            if number == 12:  # the last worker that had the plan
                bare_cluster.kill(bare_cluster.workers[0])
                bare_cluster.add_workers(threads=3)
    assert (sizes[0], sizes[-1]) == (2, 3)
    assert sums == play(bots, hands=2 * len(deals), workers=2)._sums


@pytest.mark.slow
def test_threads_of_one_worker_do_not_share_a_player(cluster):
    settings = {"bots": [Remembers, Remembers(), "random"], "hands": 60_000}
    result = on(cluster.client, **settings)
    assert result.to_dict()["workers"] == 3
    assert figures(result) == figures(play(**settings))
    assert cluster.client.status == "running"


def test_a_comparison_a_sweep_and_a_tuning_are_the_same_on_a_cluster(cluster):
    here, there = (
        {"seed": 1, "progress": False} | each for each in ({"workers": 1}, {"scheduler": cluster.client})
    )
    first, second = (cy.compare("heavy-first", "random", **each).to_dict() for each in (here, there))
    assert (first["difference"], first["hands"]) == (second["difference"], second["hands"])
    first, second = (cy.sweep("random", players=[4, 5], hands=500, **each) for each in (here, there))
    assert first.equals(second)
    first, second = (cy.tune({"pips": 1.0, "is_double": 1.0}, hands=40_000, **each) for each in (here, there))
    assert first.bot.parameters == second.bot.parameters


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["heavy-first", Remembers])
def test_an_explanation_is_the_same_on_a_cluster_and_is_made_there(cluster, monkeypatch, bot):
    settings = {"hands": 100, "why_hands": 3000, "seed": 1, "progress": False}
    here = cy.compare(bot, "random", workers=1, **settings)
    monkeypatch.setattr("cyprus_sim._why.explain.examine", None)
    there = cy.compare(bot, "random", scheduler=cluster.client, **settings)
    assert there.to_dict()["why"] == here.to_dict()["why"]


def test_any_job_has_the_four_arguments_with_which_every_release_can_refuse_it(cluster, monkeypatch):
    def on_cluster_of_first_release(wanted, packed, start, stop):
        raise cy.InputError(f"this machine has {wanted.get('cyprus-sim')}")

    def submit(_eval, _text, scope, key):
        on_cluster_of_first_release(*scope["arguments"])

    with Runner(scheduler=cluster.client) as runner:
        plan = plan_for("random")
        runner.total(plan, range(1))
        monkeypatch.setattr(runner._pool._executor, "submit", submit)
        with pytest.raises(cy.InputError, match=f"this machine has {cy.__version__}"):
            next(runner.run(max, plan, [range(1)]))


def test_the_command_line_takes_an_address(cluster, capsys):
    line = ["tournament", "heavy-first", "random", "--hands", "2000", "--seed", "1"]
    shown = []
    for place in (["--workers", "1"], ["--scheduler", cluster.address.removeprefix("tcp://")]):
        assert run([*line, *place]) == 0
        shown.append(capsys.readouterr().out)
    assert shown[0] == shown[1]


def test_jobs_are_bounded_and_share_one_plan_and_an_interrupt_cancels_them(cluster):
    def on_scheduler(dask_scheduler):
        tasks = list(dask_scheduler.tasks.values())
        out = [each for each in tasks if each.dependencies and each.state != "memory"]
        return len(out), sum(not each.dependencies for each in tasks)

    def interrupted():
        plan = plan_for(["heavy-first", "random"])
        with Runner(scheduler=cluster.client) as runner:
            for number, _ in enumerate(runner.play(plan, [range(10**12)])):
                jobs, plans = cluster.client.run_on_scheduler(on_scheduler)
                assert jobs <= runner._pool.most_jobs == 3 * 8
                assert plans == 1
                if number == 8:
                    raise KeyboardInterrupt

    wait_until(lambda: cluster.tasks() == 0)
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    wait_until(lambda: cluster.tasks() == 0)
    assert on(cluster.client, hands=40).hands == 40


def test_an_interrupt_does_not_wait_for_a_scheduler_that_takes_nothing_in(cluster, monkeypatch):
    answers, closed = threading.Event(), threading.Event()

    def close(timeout):
        answers.wait(timeout)
        closed.set()

    runner = Runner(scheduler=cluster.address)
    next(runner.play(plan_for(["heavy-first", "random"]), [range(10**6)]))
    with runner._pool._client as client, monkeypatch.context() as patch:
        patch.setattr(client, "close", close)
        runner.__exit__(KeyboardInterrupt, KeyboardInterrupt(), None)
        assert not closed.is_set()
        answers.set()


def test_a_play_that_is_abandoned_does_not_leak_into_the_next(cluster):
    plan = plan_for(["heavy-first", "random"])
    with Runner(scheduler=cluster.client) as runner:
        next(runner.play(plan, [range(10**6)]))
        assert runner.total(plan, range(700)) == play_deals(plan, range(700))


def test_a_bots_failure_reads_as_it_does_here(cluster):
    class Fails:
        def choose(self, views):
            raise ValueError("no")

    assert refusal(cluster.client, Fails, cy.BotError).startswith('bot "Fails" raised ValueError: no')


@pytest.mark.parametrize("what", ["cyprus-sim", "dealing version", "Python"])
def test_a_worker_of_another_version_is_named(cluster, monkeypatch, what):
    own = worker.versions()
    monkeypatch.setattr(worker, "versions", lambda: own | {what: "99"})
    assert f"has {what} {own[what]}, and this machine 99" in refusal(cluster.client)


def test_a_package_that_only_the_submitter_has_is_named(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "only_here", library := type(sys)("only_here"))
    library.__file__ = np.__file__

    class Imports:
        def choose(self, views):
            return library.best(views)

    assert "cannot load the bots (ModuleNotFoundError: No module named 'only_here')" in refusal(
        cluster.client, Imports
    )


@pytest.mark.slow
def test_no_workers_then_a_worker_without_the_package_then_no_scheduler(bare_cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_SECONDS_FOR_FIRST_WORKER", 0.2)
    assert "has no workers: start some" in refusal(bare_cluster.address)

    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['cyprus_sim'] = None\n")
    bare_cluster.add_workers(PYTHONPATH=str(tmp_path))
    assert "a worker cannot load cyprus-sim" in refusal(bare_cluster.address)

    with Runner(scheduler=bare_cluster.address) as runner:
        bare_cluster.kill(bare_cluster.scheduler)
        with pytest.raises(cy.CyprusError, match="has gone"):
            runner.total(plan_for("random"), range(10))


@pytest.mark.slow
def test_a_bot_that_kills_its_workers_ends_the_run(monkeypatch, request):
    class Crashes:
        def choose(self, views):
            os._exit(1)

    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    cluster = request.getfixturevalue("bare_cluster")
    cluster.add_workers()
    assert "workers keep dying" in refusal(cluster.client, Crashes, cy.BotError)


@pytest.mark.parametrize("listens", [False, True])
def test_a_port_with_no_scheduler_is_an_error(listens, monkeypatch):
    monkeypatch.setattr(pool, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        assert refusal(address).startswith(f"no Dask scheduler answers at {address}")


@pytest.mark.parametrize("scheduler", ["", " ", "8786", "two words:1", "tcp://", 8786, True, object()])
def test_what_is_no_address_is_refused_without_connecting(scheduler):
    assert refusal(scheduler).startswith("scheduler must be an address such as")


def test_a_closed_client_and_both_kinds_of_workers_are_refused(cluster):
    from distributed import Client

    with (
        Client(cluster.address, set_as_default=False) as client,
        pytest.raises(cy.InputError, match="not both"),
    ):
        play(workers=2, scheduler=client)
    assert "is closed" in refusal(client)


def test_the_missing_extra_is_named(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in refusal(cluster.address)
