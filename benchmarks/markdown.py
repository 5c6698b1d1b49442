"""Tables of measurements."""

from collections.abc import Iterable, Sequence
from statistics import median

from benchmarks import processors
from benchmarks.bench import SHORT_SECONDS, Bench, median_ratio


def table(bench: Bench, headings: Sequence[str], rows: Iterable[Sequence[object]], method: str) -> str:
    """A Markdown table, and under it how and on what the figures were taken."""
    lines = [headings, ["---"] * len(headings), *rows]
    grid = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    return f"{grid}\n\n{method} Processor: {processors.describe(bench.processor)}."


def compared(tops: Sequence[float], bottoms: Sequence[float]) -> list[str]:
    """Three cells: two median rates, and the median of each round's ratio."""
    return [rate(median(tops)), rate(median(bottoms)), f"{median_ratio(tops, bottoms):.2f}"]


def rate(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def medians(rounds: int) -> str:
    return "One run each." if rounds == 1 else f"Medians of {rounds} interleaved runs."


def ratios(rounds: int) -> str:
    return medians(rounds) + (" A ratio is the median of each round's ratio." if rounds > 1 else "")


def short_runs(bench: Bench) -> str:
    return f"One worker in a warm process, about {bench.seconds(SHORT_SECONDS):g} s a run."
