"""Matches beside single hands."""

import math

from benchmarks import markdown
from benchmarks.bench import ONE_BOT, THREE_BOTS, Bench, interleaved, rate_of, tournament

_TARGET = 0.6


def measure(bench: Bench) -> str:
    rows = []
    for players in bench.table_sizes:
        trial = tournament(THREE_BOTS, players=players, matches=1000).summary
        matches = math.ceil(bench.hands * trial["matches"] / trial["hands"])
        for bots in (ONE_BOT, THREE_BOTS):
            pair = [
                rate_of(bots, players=players, hands=bench.hands),
                rate_of(bots, players=players, matches=matches),
            ]
            single, in_matches = interleaved(pair, bench.rounds)
            ratio = in_matches / single
            figures = [f"{in_matches:,.0f}", f"{single:,.0f}", f"{ratio:.2f}"]
            rows.append([f"`{' '.join(bots)}`", players, *figures, markdown.at_least(ratio, _TARGET)])
    return markdown.table(
        ["Bots", "Players", "Hands/s in matches", "Single hands/s", "Ratio", "Target"],
        sorted(rows, key=lambda row: len(str(row[0]))),
        f"One worker, matches to 100, about {bench.hands:,} hands a run. {markdown.medians(bench.rounds)}",
    )
