"""The batched environment."""

import sys
import time
from functools import partial

from benchmarks import markdown
from benchmarks.bench import Bench, interleaved, run

_TARGET = 2.0  # millions of steps a second
_TABLES = (1024, 4096)


def measure(bench: Bench) -> str:
    rows, steps = [], 4 * bench.hands
    for players in bench.table_sizes:
        rates = interleaved([partial(_rate, players, tables, steps) for tables in _TABLES], bench.rounds)
        for tables, rate in zip(_TABLES, rates, strict=True):
            rows.append([players, f"{tables:,}", f"{rate / 1e6:.2f}", markdown.at_least(rate / 1e6, _TARGET)])
    return markdown.table(
        ["Players", "Tables", "Million steps/s", "Target"],
        rows,
        f"`BatchEnv` against `heavy-first` on one core, about {steps:,} steps a run. A step is one move of "
        "the learner at one table. The time includes the bots' moves, deals, observations, masks, and the "
        f"learner's `argmax` of the mask. {markdown.medians(bench.rounds)}",
    )


def _rate(players: int, tables: int, steps: int) -> float:
    return float(run([sys.executable, "-m", __name__, players, tables, steps]).output)


def _steps_per_second(players: int, tables: int, steps: int) -> float:
    from cyprus_sim.adapters.batched import BatchEnv

    env, calls = BatchEnv(tables, players=players, seed=1), -(-steps // tables)
    _, info = env.reset()

    def seconds_for(count: int) -> float:
        nonlocal info
        started = time.perf_counter()
        for _ in range(count):
            *_, info = env.step(info["action_mask"].argmax(axis=1))
        return time.perf_counter() - started

    seconds_for(20)  # loads the code, and spreads the tables over all stages of a hand
    return calls * tables / seconds_for(calls)


if __name__ == "__main__":
    print(_steps_per_second(*map(int, sys.argv[1:])))
