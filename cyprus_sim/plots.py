"""Plots of results. Each draws on the matplotlib axes `ax`, or on a new figure, and returns the axes.

Bars and bands are 95% intervals. Matplotlib is imported by the first plot.
"""

from typing import TYPE_CHECKING, Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._breakdown import drawing as breakdown_drawing
from cyprus_sim._breakdown.result import Breakdown
from cyprus_sim._compare import drawing as compare_drawing
from cyprus_sim._compare.result import Comparison
from cyprus_sim._document.canvas import new_axes
from cyprus_sim._document.colors import own_color
from cyprus_sim._metagame import drawing as metagame_drawing
from cyprus_sim._metagame.result import Metagame
from cyprus_sim._tournament.drawing import league as league_drawing
from cyprus_sim._tournament.drawing import points as points_drawing
from cyprus_sim._tournament.drawing import rates
from cyprus_sim._tournament.result import Result
from cyprus_sim._training import drawing as training_drawing
from cyprus_sim._training.result import Training
from cyprus_sim._tuning import drawing as tuning_drawing
from cyprus_sim._tuning.result import Tuning

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

__all__ = [
    "breakdown",
    "color",
    "comparison",
    "league",
    "metagame",
    "points",
    "seats",
    "sweep",
    "training",
    "tuning",
    "win_rates",
]

_MAKERS = {
    "Result": "tournament",
    "Comparison": "compare",
    "Breakdown": "breakdown",
    "Tuning": "tune",
    "Training": "train",
    "Metagame": "metagame",
    "DataFrame": "sweep",
}
_PLOTS = {
    "Result": "win_rates",
    "Comparison": "comparison",
    "Breakdown": "breakdown",
    "Tuning": "tuning",
    "Training": "training",
    "Metagame": "metagame",
    "DataFrame": "sweep",
}


def win_rates(result: Result, *, ax: "Axes | None" = None) -> "Axes":
    """Each bot's win rate beside par, best first."""
    _expect("win_rates", result, Result)
    return rates.win_rates(_axes(ax), result._summary)


def league(result: Result, *, ax: "Axes | None" = None) -> "Axes":
    """The matrix of a league: each bot's win rate against a table of each other."""
    _expect("league", result, Result)
    if not result._summary["league"]:
        raise InputError("this result is not of a league; play the tournament with league=True")
    return league_drawing.league(_axes(ax), result._summary)


def points(result: Result, *, ax: "Axes | None" = None) -> "Axes":
    """How each bot's points in a hand are distributed: as histograms, or as boxes for over six bots."""
    _expect("points", result, Result)
    return points_drawing.points(_axes(ax), result._summary, result.points)


def seats(result: Result, *, ax: "Axes | None" = None) -> "Axes":
    """Each bot's share of hands won, by its distance from the opener."""
    _expect("seats", result, Result)
    return rates.seats(_axes(ax), result._summary)


def training(training: Training, *, ax: "Axes | None" = None) -> "Axes":
    """A network's score as it learnt, between the held-out scores of its start and of the result."""
    _expect("training", training, Training)
    return training_drawing.training(_axes(ax), training.to_dict())


def sweep(
    table: "pd.DataFrame",
    x: str | None = None,
    *,
    ax: "Axes | None" = None,
    against_par: bool = False,
    percent: bool = True,
) -> "Axes":
    """Win rates along one setting, with a line for each bot and each combination of the other settings.

    Args:
        table: What `sweep` returned, or any table with `bot`, `mean`, `low`, `high` and perhaps `par`.
        x: The column along the x axis. By default the numeric setting with the most values.
        ax: The axes to draw on.
        against_par: Whether to subtract par, so that tables of different sizes can be compared.
        percent: Whether the figures are shares, to be shown in percent.
    """
    import pandas as pd

    from cyprus_sim._sweep import drawing as sweep_drawing

    _expect("sweep", table, pd.DataFrame)
    lines = sweep_drawing.checked(table, x, percent, against_par)
    return sweep_drawing.sweep(_axes(ax), table, lines, percent, against_par)


def tuning(tuning: Tuning, *, ax: "Axes | None" = None) -> "Axes":
    """The score of each generation, between those of the start and the result on held-out deals."""
    _expect("tuning", tuning, Tuning)
    return tuning_drawing.tuning(_axes(ax), tuning.to_dict())


def comparison(comparison: Comparison, *, ax: "Axes | None" = None) -> "Axes":
    """The difference between two bots, and its interval narrowing as hands are played."""
    _expect("comparison", comparison, Comparison)
    return compare_drawing.comparison(_axes(ax), comparison._summary)


def breakdown(
    breakdown: Breakdown, x: str | None = None, *, ax: "Axes | None" = None, points: bool = False
) -> "Axes":
    """Win rates, or `points`, along the key `x`, with a line for each bot and each value of the other keys.

    By default `x` is the key with the most values. Rows too rare for an interval are left out.
    """
    _expect("breakdown", breakdown, Breakdown)
    lines = breakdown_drawing.lines_of(breakdown._summary, x, points)
    return breakdown_drawing.breakdown(_axes(ax), breakdown._summary, lines)


def metagame(metagame: Metagame, *, ax: "Axes | None" = None) -> "Axes":
    """Replicator dynamics: for three bots their flow and the equilibria, and otherwise shares over time."""
    _expect("metagame", metagame, Metagame)
    return metagame_drawing.metagame(_axes(ax), metagame._summary)


def color(bot_name: str) -> str:
    """A bot's colour, as "#rrggbb". A plot changes that of your own bot, if another there is like it."""
    if not isinstance(bot_name, str):
        raise InputError(f"plots.color takes a bot's name, not {_kind(bot_name)}; for a bot, give its .name")
    return own_color(bot_name)


def _expect(plot: str, thing: object, kind: type) -> None:
    if isinstance(thing, kind):
        return
    import pandas as pd

    wanted = kind.__name__
    kinds = (Result, Comparison, Breakdown, Tuning, Training, Metagame, pd.DataFrame)
    found = next((other.__name__ for other in kinds if isinstance(thing, other)), None)
    way_out = f"give it what cy.{_MAKERS[wanted]} returns, or what cy.load reads from its folder"
    if (found, wanted) == ("Comparison", "Result"):
        way_out = "give it the comparison's .result, or use plots.comparison"
    elif (found, wanted) == ("DataFrame", "Result"):
        way_out = "give it the result itself, or use plots.sweep"
    elif found:
        way_out = f"use plots.{_PLOTS[found]}"
    given = f"a {found}" if found else _kind(thing)
    raise InputError(f"plots.{plot} takes a {wanted}, not {given}; {way_out}")


def _kind(thing: object) -> str:
    return "None" if thing is None else f"a value of type {type(thing).__name__}"


def _axes(ax: Any) -> "Axes":
    from matplotlib.axes import Axes

    if ax is None:
        return new_axes()
    if not isinstance(ax, Axes):
        raise InputError(
            f"ax must be one matplotlib Axes, not {_kind(ax)}; of several, give one such as axes[0]"
        )
    return ax


def __dir__() -> list[str]:
    return __all__
