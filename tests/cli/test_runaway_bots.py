"""A bot that never answers, or that ends its process, is named."""

import contextlib
import os
import signal
import subprocess
import time

import pytest

import cyprus_sim as cy
from tests.cli.test_process import CYPRUS, PATIENCE, cyprus, wait_until
from tests.snapshot.helpers import rate, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

BOTS = """
    import ctypes, os, pathlib, re
    import numpy as np

    def in_lanes(view, move):
        count = 0
        while len(view.held):
            count += 1
        return count

    def one_by_one(view, move):
        total = 0.0
        for turn in range(10**18):
            total += np.arctan(turn)
        return total

    def with_lists(view, move):
        seen = [move.pips]
        while seen[0] >= 0:
            seen.append(seen.pop())
        return len(seen)

    class Starts:
        def __init__(self):
            pathlib.Path("started").touch()

        def choose(self, views):
            return views.best(views.actions.pips)

    class InALibrary:
        def choose(self, views):
            pathlib.Path("started").touch()
            sum(range(10**18))

    class Exits:
        def choose(self, views):
            os._exit(0)

    class Crashes:
        def __init__(self):
            ctypes.string_at(0)

        def choose(self, views): ...
"""


@pytest.fixture
def bots(tmp_path):
    return write(tmp_path / "mine.py", BOTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["in_lanes", "one_by_one", "with_lists"])
def test_a_signal_gets_through_a_compiled_endless_loop(bots, name):
    bot = cy.bot(f"{bots}:{name}")
    assert bot._entrant(cy.Rules()).is_compiled
    rate("random", 4)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 2.5)
        with pytest.raises(KeyboardInterrupt) as interrupt:
            rate(bot)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert f'bot "{name}" had given no answer' in interrupt.value.__notes__[0]
    assert rate("heavy-first") == 0.25


def test_endless_recursion_is_the_bots_error():
    def down(depth):
        return 1 if depth < 0 else down(depth + 1) * down(depth + 2) + 1

    with pytest.raises(cy.BotError, match="RecursionError"):
        rate(lambda view, move: down(move.pips))


@pytest.mark.slow
@pytest.mark.parametrize(("workers", "stop"), [(1, signal.SIGINT), (2, signal.SIGTERM)])
def test_a_command_that_is_stuck_in_a_library_ends_and_names_the_bot(bots, tmp_path, workers, stop):
    process = subprocess.Popen(
        [*CYPRUS, "tournament", "mine.py:InALibrary", "random", "--workers", str(workers)],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    try:
        wait_until(lambda: (tmp_path / "started").exists() or process.poll() is not None)
        time.sleep(1.1)  # after which it counts as stuck
        process.send_signal(stop)
        said = process.communicate(timeout=PATIENCE)[1]
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 128 + stop
    assert said.splitlines()[-1].startswith('interrupted; bot "InALibrary" had given no answer')


@pytest.mark.slow
@pytest.mark.parametrize(("name", "workers"), [("Exits", 1), ("Exits", 2), ("Crashes", 1)])
def test_a_bot_that_ends_its_process_is_named_in_one_line(bots, tmp_path, name, workers):
    done = cyprus(f"tournament mine.py:Starts mine.py:{name} --workers {workers}", cwd=tmp_path)
    (line,) = [line for line in done.stderr.splitlines() if not line.startswith("Compiling")]
    assert line.startswith(f'error: bot "{name}" ended its process')
    assert (done.returncode, done.stdout) == (1, "")


def test_killing_the_command_ends_the_process_that_plays(bots, tmp_path):
    command = [*CYPRUS, "tournament", "mine.py:Starts", "--hands", "1B", "--workers", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        wait_until(lambda: (tmp_path / "started").exists() or process.poll() is not None)
        process.kill()
        process.communicate(timeout=PATIENCE)  # its stream stays open while any process has it
    assert process.returncode == -signal.SIGKILL
