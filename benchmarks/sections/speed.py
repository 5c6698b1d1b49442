"""Speed beside the C baseline."""

from benchmarks import markdown
from benchmarks.bench import ONE_BOT, THREE_BOTS, Bench, in_turns, rate_of

_BOTS = (ONE_BOT, THREE_BOTS)
_SECONDS = 1


def measure(bench: Bench) -> str:
    rows = []
    for players in bench.table_sizes:
        one, three = (
            rate_of(bots, players=players, hands=bench.hands_for(_SECONDS, bots, players=players))
            for bots in _BOTS
        )
        # C runs between the two, so that it is next to both in time.
        of_one, baseline, of_three = in_turns(
            [one, bench.baseline_rate_of(players, _SECONDS), three], bench.rounds
        )
        for bots, rates in zip(_BOTS, (of_one, of_three), strict=True):
            rows.append([f"`{' '.join(bots)}`", players, *markdown.compared(rates, baseline)])
    return markdown.table(
        ["Bots", "Players", "Hands/s", "C, hands/s", "Ratio"],
        sorted(rows, key=lambda row: len(str(row[0]))),
        "`hands_per_second` of `cyprus tournament BOTS --players N --workers 1 --json`, over that of "
        "`benchmarks/baseline.c`, which has `heavy-first` built in. Each run is a fresh process that plays "
        f"for about {bench.seconds(_SECONDS):g} s. {markdown.ratios(bench.rounds)}",
    )
