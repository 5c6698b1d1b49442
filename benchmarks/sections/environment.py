"""The batched environment."""

from functools import partial

from benchmarks import markdown, workloads
from benchmarks.bench import Bench, interleaved

_TABLES = (1024, 4096)


def measure(bench: Bench) -> str:
    rows, steps = [], bench.hands
    for players in bench.table_sizes:
        runs = [partial(_steps_per_second, bench, players, tables, steps) for tables in _TABLES]
        rates = interleaved(runs, bench.rounds)
        for tables, rate in zip(_TABLES, rates, strict=True):
            rows.append([players, f"{tables:,}", f"{rate / 1e6:.2f}"])
    return markdown.table(
        bench,
        ["Players", "Tables", "Million steps/s"],
        rows,
        f"`BatchEnv` against `heavy-first` on one core, about {steps:,} steps a run. A step is one move of "
        "the learner at one table. The time is that of `step`: the bots' moves, deals, rewards, masks and "
        f"observations, but not the learner's own choice. {markdown.medians(bench.rounds)}",
    )


def _steps_per_second(bench: Bench, players: int, tables: int, steps: int) -> float:
    return bench.call(workloads.step, tables, players=players, steps=steps).rate
