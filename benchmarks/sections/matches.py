"""Matches beside single hands."""

import math

from benchmarks import markdown
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns
from benchmarks.workloads import ONE_BOT, THREE_BOTS


def measure(bench: Bench) -> str:
    rows = []
    for bots in (ONE_BOT, THREE_BOTS):
        for players in bench.table_sizes:
            hands = bench.hands_for(SHORT_SECONDS, bots, players=players)
            trial = bench.summary(bots, players=players, matches=1000)
            matches = math.ceil(hands * trial["matches"] / trial["hands"])
            pair = [
                bench.warm_rate_of(bots, players=players, matches=matches),
                bench.warm_rate_of(bots, players=players, hands=hands),
            ]
            in_matches, single = in_turns(pair, bench.short_rounds)
            rows.append([f"`{' '.join(bots)}`", players, *markdown.compared(in_matches, single)])
    return markdown.table(
        bench,
        ["Bots", "Players", "Hands/s in matches", "Single hands/s", "Ratio"],
        rows,
        f"Matches to 100. {markdown.short_runs(bench)} {markdown.ratios(bench.short_rounds)}",
    )
