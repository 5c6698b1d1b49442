"""Two workers beside one."""

from statistics import median

from benchmarks import markdown
from benchmarks.bench import THREE_BOTS, Bench, in_turns, rate_of

_SECONDS = 20


def measure(bench: Bench) -> str:
    hands = _SECONDS * bench.hands_for(1, THREE_BOTS)
    rounds = max(bench.rounds // 2, 1)  # long runs vary less
    one, two = in_turns([rate_of(THREE_BOTS, hands=hands, workers=count) for count in (1, 2)], rounds)
    return markdown.table(
        ["Two workers, hands/s", "One worker, hands/s", "Ratio"],
        [markdown.compared(two, one)],
        f"`{' '.join(THREE_BOTS)}`, 6 players, {hands:,} hands: {hands / median(one):.0f} s for one worker. "
        f"{markdown.ratios(rounds)}",
    )
