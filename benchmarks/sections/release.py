"""Today's code beside an earlier commit."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from benchmarks import earlier, markdown, workloads
from benchmarks.bench import Bench, size_for
from benchmarks.processes import BenchmarkError, WarmProcess
from benchmarks.workloads import THREE_BOTS, Reading

ROWS = [
    *["heavy-first", "three-bots", "function", "tuned", "expert", "search", "master"],
    *["tune", "environment", "matches", "team", "scoring", "star"],
]

_ROUND_SECONDS = 0.6  # for both sides together
_TABLES = 1024
_SEARCH_HANDS = 240  # so many that the decisions of different deals can share a batch
_TUNING_HANDS = 2_000_000  # in a much smaller budget, setting up is half the time
_TEAM_SIZES = (6, 10)


@dataclass(frozen=True)
class Row:
    """One kind of work, which both sides do at each table size."""

    title: str
    work: Callable[..., Reading]  # takes `players`, and its size under the name of `unit`
    unit: str = "hands"
    forerunner: Callable[..., Reading] | None = None  # what the earlier side does, if it lacks this work
    least: int = 1  # the size of the run that warms a process
    size: int | None = None  # by default, what fills a round
    is_long: bool = False  # if so, it gets fewer rounds
    table_sizes: tuple[int, ...] | None = None  # by default, any


def measure(bench: Bench) -> str:
    commit = earlier.find_commit(bench.against)
    rows, lines = _rows(bench), []
    with closing(WarmProcess(earlier.install(commit, bench.scratch))) as before:
        for name in bench.rows or ROWS:
            row = rows[name]
            for players in bench.table_sizes:
                if row.table_sizes is None or players in row.table_sizes:
                    cells = _compare(bench, before, row, players)
                    lines.append([row.title, players, *cells])
                    print(f"  {name}, {players} players: {cells[-1]}", file=sys.stderr)
    return markdown.table(
        bench,
        ["Work", "Players", "A run", "Rounds", "Today, a second", f"`{commit}`, a second", "Ratio"],
        lines,
        "Each side has one worker in a warm process of its own. Unless a row names two bots, both do the "
        "same work from the same seed, and gave the same figures. "
        "Rates are of hands, and for `BatchEnv` of steps. The three bots are "
        f"`{' '.join(THREE_BOTS)}`. The sides take turns, and a ratio is the median of each round's ratio.",
    )


def _rows(bench: Bench) -> dict[str, Row]:
    lineups = workloads.lineups(bench.scratch)
    rows = {name: Row(title, partial(workloads.play, bots)) for name, (title, bots) in lineups.items()}
    rows["search"] = Row(
        "`search`, as one challenger against `tuned`",
        partial(workloads.play, ["search"], field="tuned"),
        size=1 if bench.quick else _SEARCH_HANDS,
        is_long=True,
    )
    rows["expert"] = Row(
        "`expert` today, `tuned` then", partial(workloads.play, ["expert"]), forerunner=rows["tuned"].work
    )
    rows["master"] = replace(
        rows["search"],
        title="`master` today, `search` then, against `tuned`",
        work=partial(workloads.play, ["master"], field="tuned"),
        forerunner=rows["search"].work,
    )
    rows["tune"] = Row(
        "`tune textbook`",
        partial(workloads.tune, "textbook"),
        least=10_000,
        size=10_000 if bench.quick else _TUNING_HANDS,
    )
    rows["environment"] = Row(f"`BatchEnv` of {_TABLES:,} tables", partial(workloads.step, _TABLES), "steps")
    three_bots = partial(workloads.play, THREE_BOTS)
    rows["matches"] = Row("Matches, three bots", three_bots, "matches")
    rows["team"] = Row("`team`, three bots", partial(three_bots, rules="team"), table_sizes=_TEAM_SIZES)
    rows["scoring"] = Row("`scoring`, three bots", partial(three_bots, rules="scoring"))
    rows["star"] = Row("`star`, three bots", partial(three_bots, rules="star"))
    return rows


def _compare(bench: Bench, before: WarmProcess, row: Row, players: int) -> list[str]:
    """The cells from the size of a run to the ratio."""

    def one_round(size: int) -> tuple[Reading, Reading]:
        settings = {"players": players, row.unit: size}
        now = bench.call(row.work, **settings)
        then = before.call(row.forerunner or row.work, **settings)
        if not row.forerunner and (difference := next(differences(now.figures, then.figures), None)):
            raise BenchmarkError(
                f"{row.title}, {players} players, {size:,} {row.unit}: the two sides differ in {difference}"
            )
        return now, then

    def pace(size: int) -> float:
        """In units a second. A run may be rounded up, so a small one gives too low a pace."""
        return size / sum(reading.seconds for reading in one_round(size))

    one_round(row.least)  # compiles
    size = row.size or size_for(bench.seconds(_ROUND_SECONDS), pace)
    count = bench.long_rounds if row.is_long else bench.rounds
    rounds = [one_round(size) for _ in range(count)]
    rates_now = [now.rate for now, _ in rounds]
    rates_then = [then.rate for _, then in rounds]
    return [f"{size:,} {row.unit}", str(count), *markdown.compared(rates_now, rates_then)]


def differences(now: Any, then: Any, place: str = "figures") -> Iterator[str]:
    """Each earlier figure that today's code does not repeat. Figures that are new today do not count."""
    if isinstance(now, Mapping) and isinstance(then, Mapping):
        for key in then:
            yield from differences(now.get(key, "missing"), then[key], f"{place}.{key}")
    elif isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            yield from differences(pair[0], pair[1], f"{place}[{index}]")
    elif now != then:
        yield f"{place}: {json.dumps(now)} today, {json.dumps(then)} before"
