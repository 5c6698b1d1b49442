"""Plots of results. Each draws on the matplotlib axes `ax`, or on a new figure, and returns the axes.

Bars and bands are 95% intervals. Matplotlib is imported by the first plot.
"""

from typing import TYPE_CHECKING, Any

from cyprus_sim._base.errors import InputError as _InputError
from cyprus_sim._document.colors import own_color as _own_color

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from cyprus_sim._compare.result import Comparison
    from cyprus_sim._tournament.result import Result
    from cyprus_sim._tuning.result import Tuning

__all__ = ["color", "comparison", "league", "points", "seats", "sweep", "tuning", "win_rates"]

_MAKERS = {"Result": "tournament", "Comparison": "compare", "Tuning": "tune", "DataFrame": "sweep"}
_PLOTS = {"Result": "win_rates", "Comparison": "comparison", "Tuning": "tuning", "DataFrame": "sweep"}


def win_rates(result: "Result", *, ax: "Axes | None" = None) -> "Axes":
    """Each bot's win rate beside par, best first."""
    from cyprus_sim._tournament.drawing import rates

    _expect("win_rates", result, "Result")
    return rates.win_rates(_axes(ax), result._summary)


def league(result: "Result", *, ax: "Axes | None" = None) -> "Axes":
    """The matrix of a league: each bot's win rate against a table of each other."""
    from cyprus_sim._tournament.drawing import league

    _expect("league", result, "Result")
    if not result._summary["league"]:
        raise _InputError("this result is not of a league; play the tournament with league=True")
    return league.league(_axes(ax), result._summary)


def points(result: "Result", *, ax: "Axes | None" = None) -> "Axes":
    """How each bot's points in a hand are distributed: as histograms, or as boxes for over six bots."""
    from cyprus_sim._tournament.drawing import points

    _expect("points", result, "Result")
    return points.points(_axes(ax), result._summary, result.points)


def seats(result: "Result", *, ax: "Axes | None" = None) -> "Axes":
    """Each bot's share of hands won, by its distance from the opener."""
    from cyprus_sim._tournament.drawing import rates

    _expect("seats", result, "Result")
    return rates.seats(_axes(ax), result._summary)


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
    from cyprus_sim._sweep import drawing as sweeps

    _expect("sweep", table, "DataFrame")
    lines = sweeps.checked(table, x, percent, against_par)
    return sweeps.sweep(_axes(ax), table, lines, percent, against_par)


def tuning(tuning: "Tuning", *, ax: "Axes | None" = None) -> "Axes":
    """The score of each generation, between those of the start and the result on held-out deals."""
    from cyprus_sim._tuning import drawing as courses

    _expect("tuning", tuning, "Tuning")
    return courses.tuning(_axes(ax), tuning.to_dict())


def comparison(comparison: "Comparison", *, ax: "Axes | None" = None) -> "Axes":
    """The difference between two bots, and its interval narrowing as hands are played."""
    from cyprus_sim._compare import drawing as courses

    _expect("comparison", comparison, "Comparison")
    return courses.comparison(_axes(ax), comparison.to_dict())


def color(bot_name: str) -> str:
    """A bot's colour, as "#rrggbb". Where two of your own bots would share one, a plot changes the second."""
    if not isinstance(bot_name, str):
        raise _InputError(f"plots.color takes a bot's name, not {_kind(bot_name)}; for a bot, give its .name")
    return _own_color(bot_name)


def _expect(plot: str, thing: object, wanted: str) -> None:
    import pandas as pd

    from cyprus_sim._compare.result import Comparison
    from cyprus_sim._tournament.result import Result
    from cyprus_sim._tuning.result import Tuning

    kinds = (Result, Comparison, Tuning, pd.DataFrame)
    found = next((each.__name__ for each in kinds if isinstance(thing, each)), None)
    if found == wanted:
        return
    way_out = f"give it what cy.{_MAKERS[wanted]} returns, or what cy.load reads from its folder"
    if (found, wanted) == ("Comparison", "Result"):
        way_out = "give it the comparison's .result, or use plots.comparison"
    elif (found, wanted) == ("DataFrame", "Result"):
        way_out = "give it the result itself, or use plots.sweep"
    elif found:
        way_out = f"use plots.{_PLOTS[found]}"
    raise _InputError(
        f"plots.{plot} takes a {wanted}, not {f'a {found}' if found else _kind(thing)}; {way_out}"
    )


def _kind(thing: object) -> str:
    return "None" if thing is None else f"a value of type {type(thing).__name__}"


def _axes(ax: Any) -> "Axes":
    from matplotlib.axes import Axes

    from cyprus_sim._document.canvas import new_axes

    if ax is None:
        return new_axes()
    if not isinstance(ax, Axes):
        raise _InputError(
            f"ax must be one matplotlib Axes, not {_kind(ax)}; of several, give one such as axes[0]"
        )
    return ax


def __dir__() -> list[str]:
    return __all__
