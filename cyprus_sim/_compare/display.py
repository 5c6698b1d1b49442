"""A comparison's summary, the object that `--json` prints, in plain words."""

from cyprus_sim._document.as_text import Table, paragraph
from cyprus_sim._document.figures import Figure, Summary, decimals, gap_interval, number
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.sequential import FIGURES
from cyprus_sim._tournament.display import heading
from cyprus_sim._why.display import why_text

_SCALES = {"wins": 100, "points": 1}
_UNITS = {"wins": "percentage points of win rate", "points": "points per hand"}


def comparison_text(summary: Summary) -> str:
    """Nothing in it depends on the clock or on the number of workers."""
    parts = [heading(summary, Rules(**summary["rules"])), str(scores(summary)), gap_sentences(summary)]
    return "\n\n".join(
        [*parts, paragraph(verdict(summary)), *([why_text(summary)] if "why" in summary else [])]
    )


def gap_text(gap: Summary, objective: str) -> str:
    """The interval alone, for a progress bar."""
    return gap_interval(gap, _places(gap, _SCALES[objective]), _SCALES[objective])


def _places(gap: Figure, scale: float) -> int:
    return max(decimals([gap], scale), 2)


def _games(summary: Summary) -> str:
    return "hands" if summary["matches"] is None else "matches"


def scores(summary: Summary) -> Table:
    objective, bots = summary["objective"], summary["bots"]
    scale = _SCALES[objective]
    places = _places(summary["difference"], scale)
    cells = [number(bot[FIGURES[objective]]["mean"], places, scale) for bot in bots]
    title = "Points per hand"
    if objective == "wins":
        title = f"{_games(summary).capitalize()} won, % (par {number(summary['par'], places, scale)})"
    labels = [f"{letter}  {bot['name']}" for letter, bot in zip("AB", bots, strict=True)]
    return Table(title, "bot", labels, [(["mean"], cells)])


def gap_sentences(summary: Summary) -> str:
    gap, objective = summary["difference"], summary["objective"]
    scale = _SCALES[objective]
    mean = f"A minus B: {number(gap['mean'], _places(gap, scale), scale, sign='+')} {_UNITS[objective]}."
    if gap["low"] is None:
        return f"{mean}\nThere are too few deals for an interval."
    return f"{mean}\n95% interval, allowing for stopping early: {gap_text(gap, objective)}."


def verdict(summary: Summary) -> str:
    a, b = (bot["name"] for bot in summary["bots"])
    gap, outcome = summary["difference"], summary["verdict"]
    margin = f"{summary['margin']:g} {_UNITS[summary['objective']]}"
    if outcome == "unsettled":
        return (
            f"Unsettled: neither bot is shown to be better, nor the two to be within {margin}. "
            f"Allow more {_games(summary)}, or a wider margin."
        )
    if outcome != "equal":
        return f"{a} is better than {b}." if outcome == "a" else f"{b} is better than {a}."
    leader = a if gap["low"] > 0 else b if gap["high"] < 0 else None
    lead = "" if leader is None else f" {leader} is ahead, but by less than that."
    return f"{a} and {b} are equal, within {margin}.{lead}"
