"""A sweep in a report."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from cyprus_sim._base.words import listed, plural
from cyprus_sim._bots.about import About
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.reportable import Chapter, some_of
from cyprus_sim._document.blocks import Block
from cyprus_sim._document.figures import (
    Figure,
    Summary,
    decimals,
    games,
    gap_interval,
    hides_its_side,
    margin,
    number,
    percent,
    side_of,
    with_margin,
)
from cyprus_sim._stats.estimates import ALPHA
from cyprus_sim._stats.objective import PERCENT
from cyprus_sim._sweep.brief import brief
from cyprus_sim._sweep.point_labels import Labels, by_verdict, settings_text, short_name
from cyprus_sim._tournament import chapter as tournament
from cyprus_sim._tournament.display import format_text
from cyprus_sim._tournament.result import Result

_MOST_GROUPS = 4
_SWEPT_FORMATS = {"field": "each bot against a table of each field", "lineup": "each line-up, rotated"}
_METHOD = (
    "Each point is a tournament, and all start from the same seed. What is said of one point makes no "
    "allowance for the number of points. Two points are told apart only if their intervals, widened for the "
    "number of pairs, do not overlap."
)


def chapter(
    summary: Summary,
    blocks: Sequence[Block],
    labels: Sequence[Labels],
    results: Sequence[Result],
    is_finished: bool,
    bots: BotArguments,
) -> Chapter:
    names = dict.fromkeys(str(cells["bot"]) for point in labels for cells in point.bots)
    who = tournament.bots_in_title(list(names))
    over = f" over {listed(summary['swept'], 'and')}" if summary["swept"] else ""
    formats = {format_text(point) for point in summary["points"]}
    facts = {
        "Format": formats.pop() if len(formats) == 1 else _SWEPT_FORMATS[summary["points"][0]["format"]],
        "Played": f"{plural(summary['hands'], 'hand')}, at {plural(len(results), 'point')}",
        "Seed": str(summary["seed"]),
    }
    method = dict.fromkeys(paragraph for result in results for paragraph in tournament.method(result._design))
    return Chapter(
        f"{'Sweep' if is_finished else 'Unfinished sweep'} of {who}{over}",
        blocks,
        abstract(summary["points"], labels, "" if is_finished else " so far"),
        list(dict.fromkeys(result.rules for result in results)),
        facts,
        [*method, _METHOD],
        [result._command(bots) for result in results],
        results[0]._cast.version,
        bots=_bots(results),
        brief=brief(summary, labels),
    )


def _bots(results: Sequence[Result]) -> list[About]:
    """Of a bot whose parameters are swept, only the first setting."""
    by_name: dict[str, list[About]] = defaultdict(list)
    for result in results:
        for about in result._cast.described(result._design):
            by_name[about.name.partition("(")[0]].append(about)
    return [
        About(name, first.plain, is_known=first.is_known) if _differ_only_in_detail(first, others) else first
        for name, (first, *others) in by_name.items()
    ]


def _differ_only_in_detail(first: About, others: Sequence[About]) -> bool:
    return {about.plain for about in others} == {first.plain} and set(others) != {first}


def abstract(points: Sequence[Summary], labels: Sequence[Labels], so_far: str) -> str:
    """A sentence or two for each verdict that some points share, the commonest first."""
    if len(points) == 1:
        settings = settings_text(points[0]["settings"])
        which = f"The only point{so_far} is {settings}. " if settings else ""
        return which + tournament.abstract(points[0])
    groups = by_verdict(map(_verdict, points, labels), points)
    sentences = [
        f"{verdict} {_where(group, len(points), so_far)}.{_sizes(group)}"
        for verdict, group in groups[:_MOST_GROUPS]
    ]
    if len(groups) > _MOST_GROUPS:
        sentences.append("The table has the other points.")
    return " ".join(sentences) + _best_point(points, so_far)


def _verdict(point: Summary, labels: Labels) -> str:
    if not tournament.has_intervals(point):
        return "There are too few deals to tell"
    top = point["ratings"][0]
    name = short_name(top["bot"], point, labels)
    if len(point["bots"]) > 1:
        return "No bot is shown to be best" if top["tied_with"] else f"{name} wins most"
    if point["field"] is None:
        return f"{name} has every seat, and so wins at par,"
    return f"{name} {tournament.against_par(point)}"


def _where(group: Sequence[Summary], count: int, so_far: str) -> str:
    named = f": {some_of([_label(point) for point in group])}"
    if len(group) == count:
        return f"at each of the {count:,} points{so_far}{named if so_far else ''}"
    which = named if len(group) <= _MOST_GROUPS else ""
    return f"at {len(group):,} of {plural(count, 'point')}{so_far}{which}"


def _sizes(group: Sequence[Summary]) -> str:
    """The smallest and the largest gap among points of one verdict, if they are clear."""
    first = group[0]
    is_alone = len(first["bots"]) == 1
    if is_alone and side_of(first["bots"][0]["win_rate"], first["par"]):
        what, gap_at = "Its win rate less par", _above_par
    elif not is_alone and tournament.has_intervals(first) and not first["ratings"][0]["tied_with"]:
        what, gap_at = "Its lead over the next bot", tournament.lead
    else:
        return ""
    if len(group) == 1:
        return f" {what} there is {_size(gap_at(first))} percentage points."
    least, *_, most = sorted(group, key=lambda point: gap_at(point)["mean"])
    span = f"from {_size(gap_at(least))} at {_label(least)} to {_size(gap_at(most))} at {_label(most)}"
    return f" {what}, in percentage points, goes {span}."


def _above_par(summary: Summary) -> Figure:
    return {key: summary["bots"][0]["win_rate"][key] - summary["par"] for key in ("mean", "low", "high")}


def _size(gap: Figure) -> str:
    places = decimals([gap], PERCENT)
    if hides_its_side(gap, places, PERCENT):
        interval = gap_interval(gap, places, PERCENT)
        return f"{number(gap['mean'], places, PERCENT)} (95% interval {interval})"
    return with_margin(gap, PERCENT)


def _label(point: Summary) -> str:
    text = settings_text(point["settings"])
    return f"({text})" if len(point["settings"]) > 1 or "lineup" in point["settings"] else text


def _best_point(points: Sequence[Summary], so_far: str) -> str:
    """Where one bot does best, among tables with the same par.

    However the errors of two points are related, their sum bounds the error of their difference.
    """
    is_one_challenger = len(points[0]["bots"]) == 1 and points[0]["field"] is not None
    has_one_par = len({point["par"] for point in points}) == 1
    if not (is_one_challenger and has_one_par and all(map(tournament.has_intervals, points))):
        return ""
    pairs = len(points) * (len(points) - 1) / 2
    widening = NormalDist().inv_cdf(1 - ALPHA / 2 / pairs) / NormalDist().inv_cdf(1 - ALPHA / 2)
    best = max(points, key=lambda point: point["bots"][0]["win_rate"]["mean"])
    highest = best["bots"][0]["win_rate"]
    close = []
    for point in points:
        rate = point["bots"][0]["win_rate"]
        reach = widening * ((margin(highest) or 0) + (margin(rate) or 0))
        if point is not best and highest["mean"] - rate["mean"] <= reach:
            close.append(_label(point))
    rest = "clear of every other point"
    if close:
        rest = f"but is not shown to be above that at {some_of(close, 'or')}"
    top = f"{_label(best)}, with {percent(highest)} of {games(best)}"
    return f" Its win rate is highest{so_far} at {top}, {rest}."
