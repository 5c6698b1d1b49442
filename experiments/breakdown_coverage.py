"""How often the intervals of `breakdown` hold the figures of a long run.

python -m experiments.breakdown_coverage [SEEDS]

A seat that plays its last tile always wins, so the interval of that row always holds.
"""

import sys
from collections.abc import Mapping
from typing import Any

import pandas as pd

import cyprus_sim as cy

SEEDS = 1000
LONGER = 2000  # times, that the long run is
CASES: dict[str, dict[str, Any]] = {
    "deal": {"bots": "heavy-first", "by": "doubles", "players": 6, "hands": 2000},
    "deal, field": {
        "bots": ["random", "heavy-first"],
        "field": "heavy-first",
        "by": "distance",
        "hands": 4000,
    },
    "deal, matches": {"bots": "heavy-first", "by": "doubles", "matches": 300},
    "move": {"bots": "heavy-first", "by": "tiles_held", "at": "move", "rules": "team", "hands": 2000},
}
_QUIET: dict[str, Any] = {"workers": 1, "progress": False}


def coverage(settings: Mapping[str, Any], seeds: int) -> pd.DataFrame:
    """For each row that always has an interval for wins, the share of its intervals that hold."""
    unit = "matches" if "matches" in settings else "hands"
    long_run = cy.breakdown(**{**settings, unit: LONGER * settings[unit]}, seed=seeds, **_QUIET)
    runs = [cy.breakdown(**settings, seed=seed, **_QUIET) for seed in range(seeds)]
    names = ["bot", settings["by"]]
    found: dict[str, Any] = {}
    for figure, table in {"wins": "table", "points": "points"}.items():
        truth = getattr(long_run, table)[[*names, "mean"]].rename(columns={"mean": "truth"})
        rows = pd.concat([getattr(run, table) for run in runs]).dropna().merge(truth)
        holds = rows.assign(holds=rows.truth.between(rows.low, rows.high)).groupby(names)
        found |= {figure: holds["holds"].mean(), f"{figure}, intervals": holds.size()}
        found.setdefault("count", holds["count"].mean())
    shares = pd.DataFrame(found)
    return shares[shares["wins, intervals"] == seeds].drop(columns="wins, intervals")


def main() -> None:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else SEEDS
    table = pd.concat({name: coverage(settings, seeds) for name, settings in CASES.items()})
    table[["wins", "points"]] *= 100
    print(f"Intervals that hold, %: {seeds:,} seeds, against a run {LONGER:,} times as long")
    overall = table.groupby(level=0)[["wins", "points"]].agg(["mean", "min", "max"])
    print(table.round(1).to_string(), overall.round(1).to_string(), sep="\n\n")


if __name__ == "__main__":
    main()
