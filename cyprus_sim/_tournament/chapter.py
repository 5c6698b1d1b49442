"""What a run shows, in plain words. Nothing is claimed that its intervals leave open."""

from collections.abc import Sequence
from typing import Any

from cyprus_sim._base.words import listed, plural
from cyprus_sim._compare import display as comparison_text
from cyprus_sim._document.figures import Figure, Summary, decimals, gap_interval, margin, number, with_margin
from cyprus_sim._tournament.summary import best_first
from cyprus_sim._why import display as why_text

PERCENT = 100
_MOST_NAMED = 4


def of_tournament(summary: Summary) -> str:
    """Bots are told apart by their paired differences, which allow for the number of pairs."""
    bots = best_first(summary)
    if any(margin(bot["win_rate"]) is None for bot in bots):
        return (
            f"Too small to tell: {plural(summary['deals'], 'deal')} "
            f"{'gives' if summary['deals'] == 1 else 'give'} no interval. Play more {games(summary)}."
        )
    if len(bots) == 1:
        return _alone(summary) if summary["field"] is None else _against_field(summary)
    (top, *_), name = summary["ratings"], bots[0]["name"]
    rate = f"{percent(bots[0]['win_rate'])} of its {games(summary)}, where par is {par(summary)}"
    if top["tied_with"]:
        behind = [each["bot"] for each in summary["ratings"][1:] if each["bot"] not in top["tied_with"]]
        return (
            f"No bot is shown to be best{_where(summary)}: this run cannot tell {name} from "
            f"{some(top['tied_with'], 'or')}. {name} wins {rate}"
            + (f", and is ahead of {some(behind)}." if behind else ".")
        )
    text = f"{name} wins most{_where(summary)}: {rate}. {_lead_sentence(summary)}"
    return f"{text} {_others(summary['ratings'][1:])}" if len(bots) > 2 else text


def of_comparison(summary: Summary) -> str:
    a, b = (bot["name"] for bot in summary["bots"])
    gap, verdict, is_wins = (
        summary["difference"],
        comparison_text.verdict(summary),
        summary["objective"] == "wins",
    )
    if margin(gap) is None:
        return f"Too small to tell {a} from {b}: the deals give no interval. Allow more {games(summary)}."
    scale, unit = (PERCENT, "percentage points of win rate") if is_wins else (1, "points per hand")
    places = max(_places(gap, scale), 2)
    sentences = [
        verdict if summary["verdict"] == "unsettled" else f"Against a table of {summary['field']}, {verdict}",
        f"The difference, {a} (A) minus {b} (B), is {number(gap['mean'], places, scale, sign='+')} {unit} "
        f"(95% interval {gap_interval(gap, places, scale)}).",
    ]
    if (why := summary.get("why")) and why["disagreements"]:
        reason = next(why_text.finding(summary)).removeprefix("Why: ")
        sentences.append(f"Why, by a separate estimate from {plural(why['hands'], 'hand')}: {reason}")
    elif why:
        sentences.append(why_text.agreement(summary))
    return " ".join(sentences)


def of_tuning(summary: Summary) -> str:
    trial, name, is_wins = summary["held_out"], summary["bot"], summary["objective"] == "wins"
    gain, scale, against = (
        trial["difference"],
        PERCENT if is_wins else 1,
        f"against {some(summary['fields'])}",
    )
    if margin(gain) is None:
        return f"Too small to tell: the held-out deals give no interval for the tuning of {name}."
    verdict = f"Tuning made no clear difference to {name} {against}."
    if side(gain, 0):
        verdict = f"Tuning made {name} {'better' if side(gain, 0) > 0 else 'worse'} {against}."
    places = _places(gain, scale)
    start, result = (number(trial[key]["mean"], places, scale) for key in ("start", "result"))
    scores = f"wins {result}% of its {games(summary)}, and the start {start}%"
    return (
        f"{verdict} On deals never trained on, the result "
        f"{scores if is_wins else f'scores {result} points per hand, and the start {start}'}: a change of "
        f"{number(gain['mean'], places, scale, sign='+')} {'percentage points' if is_wins else 'points'} "
        f"(95% interval {gap_interval(gain, places, scale)})."
    )


def games(summary: Summary) -> str:
    return "hands" if summary["matches"] is None else "matches"


def percent(figure: Figure) -> str:
    return with_margin(figure, PERCENT).replace(" ± ", "% ± ") + "%"


def par(summary: Summary) -> str:
    return f"{PERCENT * summary['par']:.4g}%"


def side(figure: Summary, mark: float) -> int:
    """1 or -1 if the interval lies wholly above or below the mark; otherwise 0."""
    if margin(figure) is None or not figure["se"]:  # a figure without any error is par itself
        return 0
    return 1 if figure["low"] > mark else -1 if figure["high"] < mark else 0


def some(names: Sequence[Any], last: str = "and") -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names, last)
    return listed([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"], last)


def _places(gap: Summary, scale: float) -> int:
    return max(decimals([gap], scale), 1)


def _where(summary: Summary) -> str:
    places = {"field": f" against a table of {summary['field']}", "league": " in this league"}
    return places.get(summary["format"], " in this line-up" if summary["lineup"] else " at this table")


def lead(summary: Summary) -> Summary:
    """The win rate of the first bot less that of the second, by rank."""
    first, second = (each["bot"] for each in summary["ratings"][:2])
    pair = next(each for each in summary["differences"] if {each["a"], each["b"]} == {first, second})
    gap: Summary = pair["win_rate"]
    return gap if pair["a"] == first else {"mean": -gap["mean"], "low": -gap["high"], "high": -gap["low"]}


def _lead_sentence(summary: Summary) -> str:
    gap, second = lead(summary), summary["ratings"][1]["bot"]
    places = _places(gap, PERCENT)
    return (
        f"It leads {second} by {number(gap['mean'], places, PERCENT)} percentage points "
        f"(95% interval {gap_interval(gap, places, PERCENT)})."
    )


def _others(ratings: Sequence[Summary]) -> str:
    tied = [each["bot"] for each in ratings if each["tied_with"]]
    if tied:
        return f"Behind it, the places of {some(tied)} are not settled."
    return f"Every other place is settled too, with {ratings[-1]['bot']} last."


def _against_field(summary: Summary) -> str:
    bot = summary["bots"][0]
    verdict = {1: "does better than", -1: "does worse than", 0: "cannot be told from"}[
        side(bot["win_rate"], summary["par"])
    ]
    return (
        f"{bot['name']} {verdict} par{_where(summary)}: it wins {percent(bot['win_rate'])} of its "
        f"{games(summary)}, where par is {par(summary)}."
    )


def _alone(summary: Summary) -> str:
    game = summary["game"]
    return (
        f"With {summary['bots'][0]['name']} in every seat, the opener goes out in "
        f"{percent(game['opener_goes_out'])} of hands, and {percent(game['blocked'])} are blocked. "
        f"A hand lasts {with_margin(game['tiles_played'])} tiles."
    )
