"""A result for a reader who knows the game and no statistics, and the words that all kinds share."""

from collections.abc import Mapping
from typing import NamedTuple

from cyprus_sim._document.bars import Bars
from cyprus_sim._document.figures import Figure, Summary, decimals, games, margin, number, with_margin
from cyprus_sim._game.rules import Rules, set_options, sides
from cyprus_sim._stats.objective import PERCENT, WINS, Objective

KEY = (
    "A bot is a computer player. Luck blurs every figure a little, and ± says how much: 30% ± 2% means that "
    "the true figure very likely lies between 28% and 32%. The thin lines in a plot show the same. A gap "
    "between two shares is in percentage points: 30% is 5 percentage points more than 25%."
)


class Brief(NamedTuple):
    title: str
    finding: str
    bars: Bars | None = None


def table_text(rules: Rules) -> str:
    """Such as "6 players, team rules with changes"."""
    return f"{rules.players} players, {rules_text(rules)}"


def rules_text(rules: Rules) -> str:
    changes = " with changes" if len(set_options(rules)) > 1 else ""
    return f"{rules.preset.replace('+', ' and ')} rules{changes}"


def too_few(summary: Summary) -> str:
    return f"Too few {games(summary)} were played to tell anything."


def even_share(summary: Summary) -> float:
    return 1 / sides(Rules(**summary["rules"]))


def among_equals(summary: Summary) -> str:
    side = "pair" if summary["rules"]["teams"] else "player"
    return f"Among equals, each {side} would win {PERCENT * even_share(summary):.3g}%."


def amount(figure: Figure, objective: Objective) -> str:
    """The size of a difference, whatever its sign: "2.4 ± 0.3 percentage points"."""
    if (reach := margin(figure)) is None:
        return f"{number(abs(figure['mean']), 1, objective.scale)} {objective.unit}"
    size = abs(figure["mean"])
    places = max(decimals([figure], objective.scale), 1)
    shown = with_margin({"mean": size, "low": size - reach, "high": size + reach}, objective.scale, places)
    return f"{shown} {objective.unit}"


def deed(score: Figure, objective: Objective, summary: Summary) -> str:
    """Such as "wins 27.1% of its hands"."""
    size = number(score["mean"], 1, objective.scale)
    return f"wins {size}% of its {games(summary)}" if objective == WINS else f"scores {size} {objective.unit}"


def score_bars(
    title: str, scores: Mapping[str, Figure], colors: list[str], objective: Objective, summary: Summary
) -> Bars:
    if objective != WINS:
        axis = objective.unit + (" (fewer are better)" if objective.fewer_is_better else "")
        return Bars(title, axis, list(scores), list(scores.values()), colors, scale=1)
    evens = [even_share(summary)] * len(scores)
    return Bars(title, f"{games(summary)} won, %", list(scores), list(scores.values()), colors, evens)
