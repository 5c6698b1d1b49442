"""Speed beside the C baseline."""

from functools import partial

from benchmarks import markdown
from benchmarks.bench import ONE_BOT, THREE_BOTS, Bench, interleaved, rate_of

# The least ratio that passes, and the one aimed for.
_TARGETS = {ONE_BOT: (0.8, 1.5), THREE_BOTS: (0.25, 0.5)}


def measure(bench: Bench) -> str:
    rows = []
    for players in bench.table_sizes:
        ours = [rate_of(bots, players=players, hands=bench.hands) for bots in _TARGETS]
        baseline, *rates = interleaved([partial(bench.baseline_rate, players), *ours], bench.rounds)
        for (bots, (least, aim)), rate in zip(_TARGETS.items(), rates, strict=True):
            ratio = rate / baseline
            figures = [f"{rate:,.0f}", f"{baseline:,.0f}", f"{ratio:.2f}"]
            rows.append([f"`{' '.join(bots)}`", players, *figures, markdown.at_least(ratio, least), aim])
    return markdown.table(
        ["Bots", "Players", "Hands/s", "C, hands/s", "Ratio", "Target", "Aim"],
        sorted(rows, key=lambda row: len(str(row[0]))),
        f"`hands_per_second` of `cyprus tournament BOTS --players N --hands {bench.hands} "
        "--workers 1 --json`, over that of `benchmarks/baseline.c`, which has `heavy-first` built in. "
        f"{markdown.medians(bench.rounds)}",
    )
