"""A tournament in a brief report."""

from cyprus_sim._chapters import brief as words
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.colors import colors, own_color
from cyprus_sim._document.figures import Summary, games, percent, side_of
from cyprus_sim._stats.objective import WINS
from cyprus_sim._tournament.chapter import bots_in_title, has_intervals, lead
from cyprus_sim._tournament.summary import best_first

_AGAINST_EQUALS = {
    1: "wins more than its share",
    -1: "wins less than its share",
    0: "wins about its share, as far as these games can tell",
}


def brief(summary: Summary) -> Brief:
    bots = best_first(summary)
    names = [bot["name"] for bot in summary["bots"]]
    is_alone = len(bots) == 1 and summary["field"] is None
    if is_alone:
        return _alone(summary)
    rates = {bot["name"]: bot["win_rate"] for bot in bots}
    color = colors(rates)
    bars = words.score_bars("How often each bot wins", rates, [color[name] for name in rates], WINS, summary)
    played = "single hands" if summary["matches"] is None else "whole matches"
    title = f"How {bots_in_title(names)} {'does' if len(names) == 1 else 'do'} in {played}"
    if not has_intervals(summary):
        return Brief(title, words.too_few(summary), bars)
    return Brief(title, f"{_finding(summary)} {words.among_equals(summary)} {seating(summary)}", bars)


def against_equals(summary: Summary) -> str:
    """How the only bot does."""
    return _AGAINST_EQUALS[side_of(summary["bots"][0]["win_rate"], summary["par"])]


def seating(summary: Summary) -> str:
    """Who sat with whom, as a sentence."""
    if summary["format"] == "league":
        return "Each bot played alone against a whole table of each other bot."
    if summary["format"] != "field":
        return "The bots sat at one table, and took turns in each seat."
    others = summary["field"]
    if "mixed_field" in summary:
        others = f"a mix of {some_of(list(dict.fromkeys(summary['mixed_field'])))}"
    who = "It" if len(summary["bots"]) == 1 else "Each"
    side = "as one pair" if summary["rules"]["teams"] else "in one seat"
    return f"{who} played {side}, with {others} in all the other seats."


def _finding(summary: Summary) -> str:
    best = best_first(summary)[0]
    name, rate = best["name"], f"{percent(best['win_rate'])} of its {games(summary)}"
    if len(summary["bots"]) == 1:
        return f"{name} {against_equals(summary)}: {rate}."
    top, second, *_ = summary["ratings"]
    if top["tied_with"]:
        close = some_of(top["tied_with"])
        return f"There is no clear winner. {name} wins {rate}, but its lead over {close} may be luck."
    gap = words.amount(lead(summary), WINS)
    return f"{name} wins most: {rate}. That is {gap} more than {second['bot']}, too much to be luck."


def _alone(summary: Summary) -> Brief:
    (bot,) = summary["bots"]
    by_seat = {
        f"{distance} after the opener" if distance else "the opener": rate
        for distance, rate in enumerate(bot["win_rate_by_distance"])
    }
    of_hands = {**summary, "matches": None}
    color = [own_color(bot["name"])] * len(by_seat)
    bars = words.score_bars("How often each seat wins", by_seat, color, WINS, of_hands)
    game = summary["game"]
    finding = words.too_few(summary)
    if has_intervals(summary):
        finding = (
            f"With {bot['name']} in every seat, the opener goes out in {percent(game['opener_goes_out'])} of "
            f"hands, and {percent(game['blocked'])} of hands end with nobody able to play."
        )
    return Brief(f"A whole table of {bot['name']}", finding, bars)
