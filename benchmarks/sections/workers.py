"""Two workers beside one."""

from statistics import median

from benchmarks import markdown
from benchmarks.bench import Bench, in_turns, rate_of
from benchmarks.workloads import THREE_BOTS

_SECONDS = 20


def measure(bench: Bench) -> str:
    hands = _SECONDS * bench.hands_for(1, THREE_BOTS)
    rounds = bench.long_rounds
    one, two = in_turns([rate_of(THREE_BOTS, hands=hands, workers=count) for count in (1, 2)], rounds)
    return markdown.table(
        bench,
        ["Two workers, hands/s", "One worker, hands/s", "Ratio"],
        [markdown.compared(two, one)],
        f"`{' '.join(THREE_BOTS)}`, 6 players, {hands:,} hands: {hands / median(one):.0f} s for one worker. "
        f"{markdown.ratios(rounds)}",
    )
