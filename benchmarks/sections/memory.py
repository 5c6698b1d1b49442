"""Peak memory."""

from benchmarks import markdown
from benchmarks.bench import Bench, tournament
from benchmarks.workloads import THREE_BOTS


def measure(bench: Bench) -> str:
    tournament(THREE_BOTS, hands=100)  # fills the compile cache
    sizes = (bench.hands, 10 * bench.hands)
    rows = []
    for workers in (1, 2):
        short, long = (
            tournament(THREE_BOTS, hands=hands, workers=workers).peak_bytes / 1e6 for hands in sizes
        )
        growth = 100 * (long / short - 1)
        rows.append([workers, f"{short:.0f} MB", f"{long:.0f} MB", f"{growth:+.1f}%"])
    return markdown.table(
        bench,
        ["Workers", *(f"{hands:,} hands" for hands in sizes), "Growth"],
        rows,
        f"Peak resident memory of the largest process, with a warm cache: "
        f"`{' '.join(THREE_BOTS)}`, 6 players. {markdown.medians(1)}",
    )
