"""What a tournament shows, from its summary. The best bot comes first in every table."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from cyprus_sim._base.words import plural
from cyprus_sim._document.blocks import Appendix, Block, Facts, Intervals, Lines, Plot, Section, Table
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import (
    Figure,
    Summary,
    decimals,
    figure_cells,
    games,
    interval,
    margin,
    number,
    with_margin,
)
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament import frames
from cyprus_sim._tournament.drawing import league, points, rates
from cyprus_sim._tournament.summary import best_first, field_text, has_penalties, points_word

if TYPE_CHECKING:
    import pandas as pd

_MOST_RUNS = 4
_SCORING = {
    "points_per_hand": ("points", "per hand"),
    "points_per_win": ("points", "per win"),
    "pips_left_when_losing": ("pips left", "when losing"),
    "draws_per_hand": ("draws", "per hand"),
    "passes_per_hand": ("passes", "per hand"),
    "fives_per_hand": ("fives", "per hand"),
}
_GAME = {
    "tiles_played": ("tiles played per hand", 1),
    "draws": ("tiles drawn per hand", 1),
    "passes": ("passes per hand", 1),
    "points": ("points per hand", 1),
    "blocked": ("hands blocked, %", PERCENT),
    "opener_goes_out": ("opener goes out, %", PERCENT),
    "hands_per_match": ("hands per match", 1),
}


def blocks(summary: Summary, points_table: "Callable[[], pd.DataFrame]") -> Iterator[Block]:
    bots = best_first(summary)
    yield facts(summary)
    if len(bots) == 1 and summary["field"] is None:  # it is at par, which needs no plot
        yield Section("Win rates", [_win_rates(summary, bots)])
    else:
        rates_plot = Plot("win-rates", lambda ax: rates.win_rates(ax, summary))
        yield Section("Win rates", [rates_plot, _win_rates(summary, bots)])
    if len(bots) > 1:
        yield Section("Ratings", [_ratings(summary), _differences(summary)], is_folded=True)
    if summary["format"] == "league":
        draw = partial(league.league, summary=summary)
        matrix = Plot("league", draw, draw_narrow=partial(draw, is_narrow=True))
        yield Section("The league", [matrix, _league(summary, bots)], is_folded=True)
    seats_plot = Plot("seats", lambda ax: rates.seats(ax, summary))
    yield Section("Seats", [seats_plot, _by_distance(summary, bots)], is_folded=True)
    points_plot = Plot("points", lambda ax: points.points(ax, summary, points_table()))
    play: list[Block] = [points_plot, _scoring(summary, bots), _game(summary), _footnote(summary)]
    yield Section("Points and play", play, is_folded=True)


def facts(summary: Summary) -> Facts:
    rules = Rules(**summary["rules"])
    played = played_text(summary, rules)
    seed = str(summary["seed"])
    return Facts({"Rules": str(rules), "Format": format_text(summary), "Played": played, "Seed": seed})


def format_text(summary: Summary) -> str:
    if summary["format"] == "field":
        return f"each bot against {field_text(summary)}"
    if summary["format"] == "league":
        return "a league: each bot against a table of each other"
    if summary["format"] == "lineup":
        return f"the line-up {', '.join(summary['lineup'])}, rotated"
    return "the bots share the table" if len(summary["bots"]) > 1 else "one bot in every seat"


def played_text(summary: Summary, rules: Rules) -> str:
    hands, deals = plural(summary["hands"], "hand"), plural(summary["deals"], "deal")
    if summary["matches"] is None:
        return f"{hands}, from {deals}"
    length = f"of {plural(rules.rounds, 'round')}" if rules.rounds else f"to {rules.target:,}"
    if rules.tally == "penalty":
        length += ", won by the lowest score"
    return f"{plural(summary['matches'], 'match')} {length} ({hands}), from {deals}"


def _win_rates(summary: Summary, bots: Sequence[Summary]) -> Table:
    names = [bot["name"] for bot in bots]
    won = [bot["win_rate"] for bot in bots]
    par = summary["par"]
    places = max(decimals(won, PERCENT), 0 if _is_exact(par, 0) else 1)
    leads = [None if rate["mean"] is None else rate["mean"] - par for rate in won]
    columns = [
        ((games(summary), "won"), [number(rate["mean"], places, PERCENT) for rate in won]),
        (("95%", "interval"), [interval(rate, places, PERCENT) for rate in won]),
        (("against", "par"), [number(lead, places, PERCENT, sign="+") for lead in leads]),
    ]
    if summary["matches"] is not None:
        columns.append((("hands", "won"), _cells(bots, "hand_win_rate", PERCENT)))
    columns.append((("hands won", "as opener"), _cells(bots, "opener_win_rate", PERCENT)))
    par_text = number(par, places if _is_exact(par, places) else max(places, 2), PERCENT)
    title = f"Win rates, % per {'pair' if summary['rules']['teams'] else 'seat'} (par {par_text})"
    color = colors(names)
    intervals = Intervals("the line is par", won, [color[name] for name in names], [par] * len(bots))
    return Table("win_rates", title, "bot", names, columns, partial(frames.win_rates, summary), intervals)


def _cells(rows: Sequence[Summary], figure: str, scale: float = 1) -> list[str]:
    return figure_cells([row[figure] for row in rows], scale)


def _is_exact(share: float, places: int) -> bool:
    return math.isclose(round(share * PERCENT, places), share * PERCENT)


def _ratings(summary: Summary) -> Table:
    ratings = summary["ratings"]
    elos = [row["elo"] for row in ratings]
    ranks = {row["bot"]: row["rank"] for row in ratings}
    places = decimals(elos)
    ties = [_ranks_text({ranks[bot] for bot in row["tied_with"]}) for row in ratings]
    columns = [
        (["rank"], [str(rank) for rank in ranks.values()]),
        (["Elo"], [number(elo["mean"], places, sign="+") for elo in elos]),
        (["95%", "interval"], [interval(elo, places) for elo in elos]),
        (["statistically", "tied with ranks"], ties),
    ]
    return Table("ratings", "Ratings (par 0)", "bot", list(ranks), columns, partial(frames.ratings, summary))


def _ranks_text(ranks: set[int]) -> str:
    """Such as "1, 3-5". Very many runs of ranks are shown by their span."""
    firsts = sorted(rank for rank in ranks if rank - 1 not in ranks)
    lasts = sorted(rank for rank in ranks if rank + 1 not in ranks)
    if len(firsts) > _MOST_RUNS:
        return f"some of {firsts[0]}-{lasts[-1]}"
    ends = zip(firsts, lasts, strict=True)
    runs = [str(first) if first == last else f"{first}-{last}" for first, last in ends]
    return ", ".join(runs) or "none"


def _differences(summary: Summary) -> Appendix:
    pairs = summary["differences"]
    columns = [
        (["B"], [pair["b"] for pair in pairs]),
        (["win rate, percentage points"], _cells(pairs, "win_rate", PERCENT)),
        ([f"{points_word(summary)} per hand"], _cells(pairs, "points_per_hand")),
    ]
    title = "A minus B, with intervals that hold together for all pairs"
    labels = [pair["a"] for pair in pairs]
    table = Table("differences", title, "A", labels, columns, partial(frames.differences, summary))
    return Appendix(f"The differences of {plural(len(pairs), 'pair')}", [table])


def _league(summary: Summary, bots: Sequence[Summary]) -> Table:
    names = [bot["name"] for bot in bots]
    meetings = [(row["bot"], row["field"]) for row in summary["league"]]
    cells = dict(zip(meetings, _cells(summary["league"], "win_rate", PERCENT), strict=True))
    columns = [([field], [cells.get((bot, field), "par") for bot in names]) for field in names]
    title = "Win rates against a table of each other bot, %"
    return Table("league", title, "bot", names, columns, partial(frames.league, summary))


def _by_distance(summary: Summary, bots: Sequence[Summary]) -> Table:
    labels = ["opener", *(f"{distance} after" for distance in range(1, summary["rules"]["players"]))]
    won = {bot["name"]: bot["win_rate_by_distance"] for bot in bots}
    places = decimals([rate for by_seat in won.values() for rate in by_seat], PERCENT)
    columns = [([bot], [with_margin(rate, PERCENT, places) for rate in won[bot]]) for bot in won]
    title = "Hands won by distance from the opener, %"
    data = partial(frames.win_rates_by_distance, summary)
    return Table("win_rates_by_distance", title, "seat", labels, columns, data)


def _scoring(summary: Summary, bots: Sequence[Summary]) -> Table:
    shown = [key for key in _SCORING if key != "fives_per_hand" or summary["rules"]["fives"] != "off"]
    title, headings = "Scoring", _SCORING
    if has_penalties(summary):
        shown.remove("points_per_win")  # a winner scores nothing
        title = "Scoring: fewer points are better"
        headings = _SCORING | {"points_per_hand": ("penalty points", "per hand")}
    columns = [(headings[key], _cells(bots, key)) for key in shown]
    names = [bot["name"] for bot in bots]
    return Table("scoring", title, "bot", names, columns, partial(frames.scoring, summary))


def _game(summary: Summary) -> Table:
    game = summary["game"]
    shown = _GAME | {"points": (f"{points_word(summary)} per hand", 1)}
    cells = {label: with_margin(game[key], scale) for key, (label, scale) in shown.items() if key in game}
    columns = [(["mean"], list(cells.values()))]
    return Table("game", "The game", "figure", list(cells), columns, partial(frames.game, summary))


def _footnote(summary: Summary) -> Lines:
    shown = list(_figures(summary))
    notes = ["± gives a 95% interval."]
    if any(figure["mean"] is not None and margin(figure) is None for figure in shown):
        notes.append(f"? marks a rare case, or too few deals for an interval: play more {games(summary)}.")
    if any(figure["mean"] is None for figure in shown):
        notes.append("- marks a case that never came up.")
    return Lines(notes)


def _figures(summary: Summary) -> Iterator[Figure]:
    yield from summary["game"].values()
    yield from (row["win_rate"] for row in summary["league"])
    for bot in summary["bots"]:
        yield from (value for value in bot.values() if isinstance(value, Mapping))
        yield from bot["win_rate_by_distance"]
