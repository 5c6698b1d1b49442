"""Tables of measurements beside their targets."""

from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], method: str) -> str:
    """A Markdown table, and under it how the figures were taken."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines) + f"\n\n{method}"


def at_least(value: float, target: float) -> str:
    return f"at least {target:g}: {_verdict(value >= target)}"


def at_most(value: float, target: float, unit: str) -> str:
    return f"at most {target:g}{unit}: {_verdict(value <= target)}"


def medians(rounds: int) -> str:
    return "One run each." if rounds == 1 else f"Medians of {rounds} interleaved runs."


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"
