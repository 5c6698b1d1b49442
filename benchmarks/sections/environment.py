"""The batched environment."""

import time
from functools import partial

from benchmarks import markdown
from benchmarks.bench import Bench, interleaved

_TABLES = (1024, 4096)
_WARMING_CALLS = 20  # they load the code, and spread the tables over all stages of a hand


def measure(bench: Bench) -> str:
    rows, steps = [], bench.hands
    for players in bench.table_sizes:
        runs = [partial(bench.call, _steps_per_second, players, tables, steps) for tables in _TABLES]
        rates = interleaved(runs, bench.rounds)
        for tables, rate in zip(_TABLES, rates, strict=True):
            rows.append([players, f"{tables:,}", f"{rate / 1e6:.2f}"])
    return markdown.table(
        ["Players", "Tables", "Million steps/s"],
        rows,
        f"`BatchEnv` against `heavy-first` on one core, about {steps:,} steps a run. A step is one move of "
        "the learner at one table. The time is that of `step`: the bots' moves, deals, rewards, masks and "
        f"observations, but not the learner's own choice. {markdown.medians(bench.rounds)}",
    )


def _steps_per_second(players: int, tables: int, steps: int) -> float:
    from cyprus_sim.adapters.batched import BatchEnv

    env, calls = BatchEnv(tables, players=players, seed=1), -(-steps // tables)
    info = env.reset()[1]
    seconds = []
    for _ in range(_WARMING_CALLS + calls):
        actions = info["action_mask"].argmax(axis=1)
        started = time.perf_counter()
        info = env.step(actions)[-1]
        seconds.append(time.perf_counter() - started)
    return calls * tables / sum(seconds[_WARMING_CALLS:])
