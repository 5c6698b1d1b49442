"""A tournament's summary, the object that `--json` prints, as tables for a terminal."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from cyprus_sim._base.words import plural
from cyprus_sim._document.as_text import Column, Table, aligned, figure_cells, paragraph
from cyprus_sim._document.figures import Figure, Summary, decimals, interval, margin, number, with_margin
from cyprus_sim._game.rules import Rules
from cyprus_sim._tournament.summary import best_first

_PERCENT = 100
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
    "blocked": ("hands blocked, %", _PERCENT),
    "opener_goes_out": ("opener goes out, %", _PERCENT),
    "hands_per_match": ("hands per match", 1),
}


def tournament_text(summary: Summary) -> str:
    """Every table, best bot first. Nothing in it depends on the clock or on the number of workers."""
    rules = Rules(**summary["rules"])
    tables = map(str, tournament_tables(summary, rules))
    return "\n\n".join([heading(summary, rules), *tables, footnote(summary)])


def tournament_tables(summary: Summary, rules: Rules, with_league: bool = True) -> list[Table]:
    """The win rates come first."""
    bots = best_first(summary)
    return [
        _win_rates(summary, rules, bots),
        *([_ratings(summary["ratings"])] if len(bots) > 1 else []),
        *([_league(summary, bots)] if summary["format"] == "league" and with_league else []),
        _by_distance(bots),
        _scoring(rules, bots),
        _game(summary["game"]),
    ]


def speed_text(summary: Summary) -> str:
    """How long the play took, on one line."""
    return (
        f"Played {plural(summary['hands'], 'hand')} in {summary['seconds']:,.2f} s "
        f"with {plural(summary['workers'], 'worker')}: {summary['hands_per_second']:,.0f} hands a second."
    )


def heading(summary: Summary, rules: Rules) -> str:
    return "\n".join(paragraph(text, label, indent=8) for label, text in facts(summary, rules).items())


def facts(summary: Summary, rules: Rules) -> dict[str, str]:
    return {
        "Rules": str(rules),
        "Format": _format(summary),
        "Played": _played(summary, rules),
        "Seed": str(summary["seed"]),
    }


def _format(summary: Summary) -> str:
    if summary["format"] == "field":
        return f"each bot against a table of {summary['field']}"
    if summary["format"] == "league":
        return "a league: each bot against a table of each other"
    if summary["format"] == "lineup":
        return f"the line-up {', '.join(summary['lineup'])}, rotated"
    return "the bots share the table" if len(summary["bots"]) > 1 else "one bot in every seat"


def _played(summary: Summary, rules: Rules) -> str:
    hands, deals = plural(summary["hands"], "hand"), plural(summary["deals"], "deal")
    if summary["matches"] is None:
        return f"{hands}, from {deals}"
    length = f"of {plural(rules.rounds, 'round')}" if rules.rounds else f"to {rules.target:,}"
    return f"{plural(summary['matches'], 'match')} {length} ({hands}), from {deals}"


def _column(heading: Sequence[str], bots: Sequence[Summary], key: str, scale: float = 1) -> Column:
    return heading, figure_cells([bot[key] for bot in bots], scale)


def _win_rates(summary: Summary, rules: Rules, bots: Sequence[Summary]) -> Table:
    rates, par = [bot["win_rate"] for bot in bots], summary["par"]
    places = max(decimals(rates, _PERCENT), 0 if _is_exact(par, 0) else 1)
    par_text = number(par, places if _is_exact(par, places) else max(places, 2), _PERCENT)
    leads = [None if rate["mean"] is None else rate["mean"] - par for rate in rates]
    unit = "hands" if summary["matches"] is None else "matches"
    columns: list[Column] = [
        ((unit, "won"), [number(rate["mean"], places, _PERCENT) for rate in rates]),
        (("95%", "interval"), aligned([interval(rate, places, _PERCENT) for rate in rates], on=" to ")),
        (("against", "par"), [number(lead, places, _PERCENT, sign="+") for lead in leads]),
    ]
    if summary["matches"] is not None:
        columns.append(_column(("hands", "won"), bots, "hand_win_rate", _PERCENT))
    columns.append(_column(("hands won", "as opener"), bots, "opener_win_rate", _PERCENT))
    title = f"Win rates, % per {'pair' if rules.teams else 'seat'} (par {par_text})"
    return Table(title, "bot", [bot["name"] for bot in bots], columns)


def _is_exact(share: float, places: int) -> bool:
    return math.isclose(round(share * _PERCENT, places), share * _PERCENT)


def _ratings(ratings: Sequence[Summary]) -> Table:
    elos, ranks = [row["elo"] for row in ratings], {row["bot"]: row["rank"] for row in ratings}
    places = decimals(elos)
    columns: list[Column] = [
        (["rank"], [str(row["rank"]) for row in ratings]),
        (["Elo"], [number(elo["mean"], places, sign="+") for elo in elos]),
        (("95%", "interval"), aligned([interval(elo, places) for elo in elos], on=" to ")),
        (("statistically", "tied with ranks"), [_runs(map(ranks.get, row["tied_with"])) for row in ratings]),
    ]
    return Table("Ratings (par 0)", "bot", [row["bot"] for row in ratings], columns)


def _runs(ranks: Iterable[Any]) -> str:
    """Such as "1, 3-5". Very many runs are shown by their span."""
    places = enumerate(sorted(set(ranks)))
    runs = [[rank for _, rank in run] for _, run in groupby(places, lambda place: place[1] - place[0])]
    text = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return text or "none" if len(runs) <= _MOST_RUNS else f"some of {runs[0][0]}-{runs[-1][-1]}"


def _league(summary: Summary, bots: Sequence[Summary]) -> Table:
    names = [bot["name"] for bot in bots]
    rates = {(row["bot"], row["field"]): row["win_rate"] for row in summary["league"]}
    places = decimals(rates.values(), _PERCENT)
    cells = {pair: with_margin(rate, _PERCENT, places) for pair, rate in rates.items()}
    columns = [([field], aligned([cells.get((bot, field), "par") for bot in names])) for field in names]
    return Table("Win rates against a table of each other bot, %", "bot", names, columns)


def _by_distance(bots: Sequence[Summary]) -> Table:
    seats = len(bots[0]["win_rate_by_distance"])
    labels = ["opener", *(f"{distance} after" for distance in range(1, seats))]
    places = decimals([rate for bot in bots for rate in bot["win_rate_by_distance"]], _PERCENT)
    columns = [
        (
            [bot["name"]],
            aligned([with_margin(rate, _PERCENT, places) for rate in bot["win_rate_by_distance"]]),
        )
        for bot in bots
    ]
    return Table("Hands won by distance from the opener, %", "seat", labels, columns)


def _scoring(rules: Rules, bots: Sequence[Summary]) -> Table:
    shown = [key for key in _SCORING if key != "fives_per_hand" or rules.fives != "off"]
    columns = [_column(_SCORING[key], bots, key) for key in shown]
    return Table("Scoring", "bot", [bot["name"] for bot in bots], columns)


def _game(game: Mapping[str, Figure]) -> Table:
    rows = {label: with_margin(game[key], scale) for key, (label, scale) in _GAME.items() if key in game}
    return Table("The game", "figure", list(rows), [(["mean"], aligned(list(rows.values())))])


def footnote(summary: Summary) -> str:
    figures = list(_figures(summary))
    notes = ["± gives a 95% interval."]
    if any(figure["mean"] is not None and margin(figure) is None for figure in figures):
        more = "hands" if summary["matches"] is None else "matches"
        notes.append(f"? marks a rare case, or too few deals for an interval: play more {more}.")
    if any(figure["mean"] is None for figure in figures):
        notes.append("- marks a case that never came up.")
    return "\n".join(notes)


def _figures(summary: Summary) -> Iterator[Figure]:
    yield from summary["game"].values()
    yield from (row["win_rate"] for row in summary["league"])
    for bot in summary["bots"]:
        yield from (value for value in bot.values() if isinstance(value, Mapping))
        yield from bot["win_rate_by_distance"]
