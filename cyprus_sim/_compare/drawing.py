"""The plot of a comparison: the interval of the difference, narrowing as hands are played."""

import math

import numpy as np

from cyprus_sim._document import canvas
from cyprus_sim._document.colors import GREY, own_color
from cyprus_sim._document.figures import Summary, decimals, gap_interval
from cyprus_sim._document.labels import labels
from cyprus_sim._stats.objective import WINS, objective_of

_MOST_LINEAR = 12  # times the last interval's reach from zero: a first one wider than that bends the scale
_VERDICTS = {"a": "{a} is better", "b": "{b} is better", "equal": "Equal", "unsettled": "Unsettled"}


def comparison(ax: "canvas.Axes", summary: Summary) -> "canvas.Axes":
    objective = objective_of(summary)
    names = [bot["name"] for bot in summary["bots"]]
    color = own_color(names[0])
    hands = [row["hands"] for row in summary["checkpoints"]]
    mean, low, high = canvas.figure_arrays(summary["checkpoints"], objective.scale)
    band = ax.fill_between(hands, low, high, color=color, alpha=0.2, linewidth=0)
    (line,) = ax.plot(hands, mean, ".-", color=color, markersize=4, linewidth=1.3, label="A minus B")
    canvas.whiskers(ax, hands[-1], low[-1], high[-1], color)
    ax.plot(hands[-1], mean[-1], "o", color=color, markersize=5)
    entries: canvas.Entries = [((band, line), "difference")]
    entries.append((ax.axhline(0, label="zero", **canvas.PAR), "no difference"))
    if margin := summary["margin"]:
        entries.append((ax.axhspan(-margin, margin, color=GREY, alpha=0.2, lw=0), f"equal: ±{margin:g}"))
    _count_axis(ax, hands[0], hands[-1])
    unit = f"{WINS.unit}\nof {canvas.won(summary)}" if objective == WINS else objective.unit
    if objective.fewer_is_better:
        unit += "\n(below 0, the first is better)"
    last = max(abs(low[-1]), abs(high[-1]), margin)
    widest = np.nan_to_num(np.abs([low, high])).max()
    if widest > _MOST_LINEAR * last > 0:
        _bend(ax, last, float(np.nanmin(low)), float(np.nanmax(high)))
        unit += " (log scale away from 0)"
    ax.set_ylabel(f"difference, {unit}")
    canvas.legend(ax, entries)
    a, b = labels(names, 28)
    outcome = "too few deals for an interval"
    if not math.isnan(low[-1]):
        places = max(decimals([summary["difference"]], objective.scale), 2)
        outcome = f"95% interval {gap_interval(summary['difference'], places, objective.scale)}"
    verdict = _VERDICTS[summary["verdict"]].format(a=a, b=b)
    title = f"{a} minus {b}\n{verdict}: {outcome}\n{canvas.setting(summary)}"
    return canvas.finish(ax, title, "y")


def _count_axis(ax: "canvas.Axes", first: int, last: int) -> None:
    ax.set_xscale("log")
    ax.set_xlim(first / 1.15, max(last * 1.15, first * 3))
    ax.locator_params(axis="x", subs=(1,) if last > 300 * first else (1, 2, 5))
    ax.xaxis.set_major_formatter(_short_count)
    ax.xaxis.set_minor_formatter("")
    ax.set_xlabel("hands played (log scale)")


def _short_count(count: float, _: object) -> str:
    power = min(int(math.log10(max(count, 1)) + 1e-9) // 3, 4)
    return f"{count / 1000**power:g}{('', 'k', 'M', 'B', 'T')[power]}"


def _bend(ax: "canvas.Axes", linear: float, bottom: float, top: float) -> None:
    """Makes the scale linear near zero and logarithmic far from it, so that every interval shows."""
    ax.set_yscale("asinh", linear_width=linear)
    sizes = [float(f"{digit}e{power}") for power in range(-8, 4) for digit in (1, 3)]
    ticks = [sign * size for size in sizes for sign in (-1, 1) if size >= 0.8 * linear]
    ax.set_yticks(sorted(tick for tick in [0, *ticks] if min(bottom, 0) <= tick <= max(top, 0)))
    ax.yaxis.set_major_formatter(lambda value, _: f"{value:g}".replace("-", "\N{MINUS SIGN}"))
    ax.yaxis.minorticks_off()
