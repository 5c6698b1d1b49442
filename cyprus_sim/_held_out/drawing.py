"""A learning curve, between the held-out scores of the start and the result."""

from cyprus_sim._base.words import listed
from cyprus_sim._document import canvas
from cyprus_sim._document.colors import own_color
from cyprus_sim._document.figures import Summary
from cyprus_sim._document.labels import label
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._stats.objective import PERCENT, WINS, objective_of


def curve(ax: "canvas.Axes", summary: Summary, activity: str, deals: str) -> "canvas.Axes":
    """`activity` begins the title, and `deals` says which the curve's scores are from."""
    from matplotlib.ticker import MaxNLocator

    objective = objective_of(summary)
    color = own_color(summary["bot"])
    x = [row["generation"] for row in summary["curve"]]
    mean, low, high = canvas.figure_arrays(summary["curve"], objective.scale)
    band = ax.fill_between(x, low, high, color=color, alpha=0.2, linewidth=0)
    (line,) = ax.plot(x, mean, ".-", color=color, markersize=4, linewidth=1.3, label="training")
    entries: canvas.Entries = [((band, line), deals)]
    step = max(x[-1] / 20, 1)
    for key, place, face in (("start", 1 - step, "white"), ("result", x[-1] + step, color)):
        value, bottom, top = canvas.figure_arrays([summary["held_out"][key]], objective.scale)
        canvas.whiskers(ax, place, bottom, top, color)
        (dot,) = ax.plot(place, value, "D", color=color, markerfacecolor=face, markersize=6, label=key)
        entries.append((dot, f"{key}, held out"))
    ax.set_ylabel(objective.unit)
    if objective == WINS:
        ax.set_ylabel(f"{canvas.won(summary)}, % per {canvas.side(summary)}")
        par = PERCENT / sides(Rules(**summary["rules"]))
        entries.append((ax.axhline(par, label="par", **canvas.PAR), "par"))
    ticks = MaxNLocator(integer=True, steps=[1, 2, 5, 10]).tick_values(1, x[-1])
    ax.set_xticks([int(tick) for tick in ticks if 1 <= tick <= x[-1]] or [1])
    ax.set_xlabel("generation")
    ax.ticklabel_format(axis="y", useOffset=False)
    canvas.legend(ax, entries)
    setting = canvas.setting({**summary, "field": listed(summary["fields"], "and")})
    title = f"{activity} {label(summary['bot'])}, {canvas.interval_note(mean, low)}\n{setting}"
    return canvas.finish(ax, title, "y")
