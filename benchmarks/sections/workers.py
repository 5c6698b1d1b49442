"""Two workers beside one."""

from benchmarks import markdown
from benchmarks.bench import THREE_BOTS, Bench, interleaved, rate_of, tournament

_TARGET = 1.7
_SECONDS = 20


def measure(bench: Bench) -> str:
    seconds = 0.2 if bench.quick else _SECONDS
    hands = round(tournament(THREE_BOTS, hands=bench.hands).rate * seconds)
    rounds = (bench.rounds + 1) // 2  # long runs vary less
    one, two = interleaved([rate_of(THREE_BOTS, hands=hands, workers=count) for count in (1, 2)], rounds)
    return markdown.table(
        ["Two workers, hands/s", "One worker, hands/s", "Ratio", "Target"],
        [[f"{two:,.0f}", f"{one:,.0f}", f"{two / one:.2f}", markdown.at_least(two / one, _TARGET)]],
        f"`{' '.join(THREE_BOTS)}`, 6 players, {hands:,} hands: {hands / one:.0f} s for one worker. "
        f"{markdown.medians(rounds)}",
    )
