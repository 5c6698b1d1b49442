"""Tables of measurements beside their targets."""

from collections.abc import Iterable, Sequence
from statistics import median

from benchmarks.bench import SHORT_SECONDS, Bench, median_ratio


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], method: str) -> str:
    """A Markdown table, and under it how the figures were taken."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines) + f"\n\n{method}"


def compared(tops: Sequence[float], bottoms: Sequence[float], target: float) -> list[str]:
    """Four cells: two median rates, the median of each round's ratio, and the verdict on that."""
    ratio = median_ratio(tops, bottoms)
    return [f"{median(tops):,.0f}", f"{median(bottoms):,.0f}", f"{ratio:.2f}", at_least(ratio, target)]


def at_least(value: float, target: float) -> str:
    return f"at least {target:g}: {_verdict(value >= target)}"


def at_most(value: float, target: float, unit: str) -> str:
    return f"at most {target:g}{unit}: {_verdict(value <= target)}"


def medians(rounds: int) -> str:
    return "One run each." if rounds == 1 else f"Medians of {rounds} interleaved runs."


def ratios(rounds: int) -> str:
    return medians(rounds) + (" A ratio is the median of each round's ratio." if rounds > 1 else "")


def short_runs(bench: Bench) -> str:
    return f"One worker in a warm process, about {bench.seconds(SHORT_SECONDS):g} s a run."


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"
