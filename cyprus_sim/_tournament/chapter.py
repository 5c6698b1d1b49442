"""A tournament in a report. Its abstract claims nothing that the intervals leave open."""

from collections.abc import Sequence

from cyprus_sim._base.words import listed
from cyprus_sim._chapters.command_lines import command_line, run_flags
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.figures import (
    Figure,
    Summary,
    decimals,
    games,
    gap_interval,
    margin,
    number,
    percent,
    side_of,
    with_margin,
)
from cyprus_sim._stats.design import Design
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._tournament.summary import best_first, field_text

_MOST_IN_A_TITLE = 3  # bots
_AGAINST_PAR = {1: "does better than par", -1: "does worse than par", 0: "cannot be told from par"}
_SEATINGS = (
    "Each deal is played in several seatings, so that the luck of the deal cancels out, and the deal is the "
    "unit of every error. A shared win is split. Par is the win rate among equals."
)
_PAIRS = (
    "Bots are told apart by their differences on the same deals, with intervals widened so that those of all "
    "pairs hold together 95% of the time (Bonferroni). A tie means that the run cannot tell two bots apart, "
    "not that they are equal."
)
_MIXED_FIELD = (
    "In each deal, each seat of the field draws one of its bots, in the proportions given; partners draw one "
    "between them. The draw holds for all the seatings of that deal, and throughout a match."
)
_LEAGUE = "A bot's win rate in a league is its mean over the tables of all the other bots."


def title(design: Design) -> str:
    against = "" if design.field is None else f" against {design.field}"
    unit = ", in matches" if design.in_matches else ""
    return f"{'League' if design.league else 'Tournament'} of {bots_in_title(design.names)}{against}{unit}"


def bots_in_title(names: Sequence[str]) -> str:
    return listed(names, "and") if len(names) <= _MOST_IN_A_TITLE else f"{len(names)} bots"


def method(design: Design) -> list[str]:
    paragraphs = [_SEATINGS, *method_of_field(design)]
    if len(design.names) > 1:
        paragraphs.append(f"{_PAIRS} {_LEAGUE}" if design.league else _PAIRS)
    return paragraphs


def method_of_field(design: Design) -> list[str]:
    return [_MIXED_FIELD] if design.mixed_field else []


def command(design: Design, summary: Summary, entrants: Sequence[str]) -> str:
    return command_line("tournament", *who_plays(design, entrants), *run_flags(summary))


def who_plays(design: Design, entrants: Sequence[str]) -> list[str]:
    """A command's words for the bots and the format. `entrants` has the argument that names each one."""
    if design.lineup:
        return ["--lineup", ",".join(entrants[bot] for bot in design.lineup)]
    bots = len(design.names)
    words = list(entrants[:bots])
    for place in design.field_draws:
        words += ["--field", entrants[bots + place]]
    return [*words, "--league"] if design.league else words


def abstract(summary: Summary) -> str:
    """Bots are told apart by their paired differences, which allow for the number of pairs."""
    bots = best_first(summary)
    if not has_intervals(summary):
        deals = "1 deal gives" if summary["deals"] == 1 else f"{summary['deals']:,} deals give"
        return f"Too small to tell: {deals} no interval. Play more {games(summary)}."
    if len(bots) == 1 and summary["field"] is None:
        return _alone(summary)
    name = bots[0]["name"]
    where = _where(summary)
    par = f"{PERCENT * summary['par']:.4g}%"
    rate = f"{percent(bots[0]['win_rate'])} of its {games(summary)}, where par is {par}"
    if len(bots) == 1:
        return f"{name} {against_par(summary)}{where}: it wins {rate}."
    top, *others = summary["ratings"]
    if top["tied_with"]:
        behind = [row["bot"] for row in others if row["bot"] not in top["tied_with"]]
        ahead = f", and is ahead of {some_of(behind)}" if behind else ""
        tie = f"this run cannot tell {name} from {some_of(top['tied_with'], 'or')}"
        return f"No bot is shown to be best{where}: {tie}. {name} wins {rate}{ahead}."
    text = f"{name} wins most{where}: {rate}. {_lead_sentence(summary)}"
    return f"{text} {_other_places(others)}" if len(others) > 1 else text


def has_intervals(summary: Summary) -> bool:
    return all(margin(bot["win_rate"]) is not None for bot in summary["bots"])


def against_par(summary: Summary) -> str:
    """How the only bot does."""
    return _AGAINST_PAR[side_of(summary["bots"][0]["win_rate"], summary["par"])]


def lead(summary: Summary) -> Figure:
    """The win rate of the first bot less that of the second, by rank."""
    first, second = (row["bot"] for row in summary["ratings"][:2])
    pair = next(pair for pair in summary["differences"] if {pair["a"], pair["b"]} == {first, second})
    gap: Figure = pair["win_rate"]
    return gap if pair["a"] == first else {"mean": -gap["mean"], "low": -gap["high"], "high": -gap["low"]}


def _where(summary: Summary) -> str:
    places = {
        "field": f" against {field_text(summary)}",
        "league": " in this league",
        "lineup": " in this line-up",
        "shared": " at this table",
    }
    return places[summary["format"]]


def _lead_sentence(summary: Summary) -> str:
    gap = lead(summary)
    places = max(decimals([gap], PERCENT), 1)
    second = summary["ratings"][1]["bot"]
    return (
        f"It leads {second} by {number(gap['mean'], places, PERCENT)} percentage points "
        f"(95% interval {gap_interval(gap, places, PERCENT)})."
    )


def _other_places(ratings: Sequence[Summary]) -> str:
    tied = [row["bot"] for row in ratings if row["tied_with"]]
    if tied:
        return f"Behind it, the places of {some_of(tied)} are not settled."
    return f"Every other place is settled too, with {ratings[-1]['bot']} last."


def _alone(summary: Summary) -> str:
    game = summary["game"]
    return (
        f"With {summary['bots'][0]['name']} in every seat, the opener goes out in "
        f"{percent(game['opener_goes_out'])} of hands, and {percent(game['blocked'])} are blocked. "
        f"A hand lasts {with_margin(game['tiles_played'])} tiles."
    )
