"""Speed beside the C baseline."""

from benchmarks import markdown, workloads
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns


def measure(bench: Bench) -> str:
    baselines = {players: bench.baseline_rate_of(players, SHORT_SECONDS) for players in bench.table_sizes}
    rows = []
    for title, bots in workloads.lineups(bench.scratch).values():
        for players, baseline in baselines.items():
            hands = bench.hands_for(SHORT_SECONDS, bots, players=players)
            ours = bench.warm_rate_of(bots, players=players, hands=hands)
            rates, rates_of_c = in_turns([ours, baseline], bench.short_rounds)
            rows.append([title, players, *markdown.compared(rates, rates_of_c)])
    return markdown.table(
        bench,
        ["Bots", "Players", "Hands/s", "C, hands/s", "Ratio"],
        rows,
        "A tournament's `hands_per_second`, over that of `benchmarks/baseline.c`, which has `heavy-first` "
        "built in. A bot named alone has every seat. The user's function adds up `suits_held` and "
        f"`is_double`. {markdown.short_runs(bench)} {markdown.ratios(bench.short_rounds)}",
    )
