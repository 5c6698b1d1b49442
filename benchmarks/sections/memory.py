"""Peak memory."""

from benchmarks import markdown
from benchmarks.bench import THREE_BOTS, Bench, tournament

_MOST_MEGABYTES = 500
_MOST_PERCENT = 10


def measure(bench: Bench) -> str:
    tournament(THREE_BOTS, hands=100)  # fills the compile cache
    sizes = (bench.hands, 10 * bench.hands)
    rows = []
    for workers in (1, 2):
        short, long = (
            tournament(THREE_BOTS, hands=hands, workers=workers).peak_bytes / 1e6 for hands in sizes
        )
        growth = 100 * (long / short - 1)
        peaks = [
            f"{short:.0f} MB",
            f"{long:.0f} MB",
            markdown.at_most(max(short, long), _MOST_MEGABYTES, " MB"),
        ]
        rows.append([workers, *peaks, f"{growth:+.1f}%", markdown.at_most(growth, _MOST_PERCENT, "%")])
    return markdown.table(
        ["Workers", *(f"{hands:,} hands" for hands in sizes), "Target", "Growth", "Target"],
        rows,
        f"Peak resident memory of the largest process, with a warm cache: "
        f"`{' '.join(THREE_BOTS)}`, 6 players. {markdown.medians(1)}",
    )
