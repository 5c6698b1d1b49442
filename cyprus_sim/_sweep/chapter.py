"""What a sweep shows, in plain words."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from cyprus_sim._base.words import plural
from cyprus_sim._document.figures import (
    Summary,
    decimals,
    gap_interval,
    hides_its_side,
    margin,
    number,
    with_margin,
)
from cyprus_sim._stats.estimates import ALPHA
from cyprus_sim._sweep.result import settings_text
from cyprus_sim._tournament.chapter import PERCENT, games, lead, of_tournament, percent, side, some

_MOST_GROUPS = 4


def of_sweep(summary: Summary, names: Sequence[Sequence[str]], is_finished: bool = True) -> str:
    """`names` has, by point, the bots' names without their swept parameters."""
    points, so_far = summary["points"], "" if is_finished else " so far"
    if len(points) == 1:
        which = f"The only point{so_far} is {settings_text(points[0]['settings'])}. "
        return which * bool(points[0]["settings"]) + of_tournament(points[0])
    groups: dict[str, list[Summary]] = defaultdict(list)
    for point, bots in zip(points, names, strict=True):
        groups[_verdict(point, bots)].append(point)
    claims = sorted(groups.items(), key=lambda group: -len(group[1]))
    sentences = [
        f"{claim} {_where(where, len(points), so_far)}.{_sizes(where)}"
        for claim, where in claims[:_MOST_GROUPS]
    ]
    sentences += ["The table has the other points."] * (len(claims) > _MOST_GROUPS)
    return " ".join([*sentences, *_best_point(points, so_far)])


def _verdict(point: Summary, names: Sequence[str]) -> str:
    bots = point["bots"]
    if any(margin(bot["win_rate"]) is None for bot in bots):
        return "There are too few deals to tell"
    if len(bots) > 1:
        top = point["ratings"][0]
        place = [bot["name"] for bot in bots].index(top["bot"])
        return "No bot is shown to be best" if top["tied_with"] else f"{names[place]} wins most"
    if point["field"] is None:
        return f"{names[0]} has every seat, and so wins at par,"
    verdicts = {1: "does better than", -1: "does worse than", 0: "cannot be told from"}
    return f"{names[0]} {verdicts[side(bots[0]['win_rate'], point['par'])]} par"


def _where(points: Sequence[Summary], count: int, so_far: str) -> str:
    if len(points) == count:
        return f"at each of the {count:,} points" + f"{so_far}: {some(_labels(points))}" * bool(so_far)
    share = f"at {len(points):,} of {plural(count, 'point')}{so_far}"
    return f"{share}: {some(_labels(points))}" if len(points) <= _MOST_GROUPS else share


def _sizes(points: Sequence[Summary]) -> str:
    """For points of one verdict: the smallest and the largest gap, if they are clear."""
    first = points[0]
    if any(margin(bot["win_rate"]) is None for bot in first["bots"]):
        return ""
    if len(first["bots"]) > 1:
        if first["ratings"][0]["tied_with"]:
            return ""
        what, gaps = "Its lead over the next bot", [lead(point) for point in points]
    elif side(first["bots"][0]["win_rate"], first["par"]):
        what = "Its win rate less par"
        gaps = [
            {key: each["bots"][0]["win_rate"][key] - each["par"] for key in ("mean", "low", "high")}
            for each in points
        ]
    else:
        return ""
    ordered = sorted(zip(gaps, _labels(points), strict=True), key=lambda pair: pair[0]["mean"])
    least, most = (f"{_size(gap)} at {label}" for gap, label in (ordered[0], ordered[-1]))
    if len(points) == 1:
        return f" {what} there is {_size(gaps[0])} percentage points."
    return f" {what}, in percentage points, goes from {least} to {most}."


def _size(gap: Summary) -> str:
    places = decimals([gap], PERCENT)
    if hides_its_side(gap, places, PERCENT):
        return f"{number(gap['mean'], places, PERCENT)} (95% interval {gap_interval(gap, places, PERCENT)})"
    return with_margin(gap, PERCENT)


def _labels(points: Sequence[Summary]) -> list[str]:
    texts = [settings_text(each["settings"]) for each in points]
    return [f"({each})" for each in texts] if len(points[0]["settings"]) > 1 else texts


def _best_point(points: Sequence[Summary], so_far: str) -> list[str]:
    """Of one bot at tables with the same par. However two points' errors are related, their sum bounds it."""
    rates = [point["bots"][0]["win_rate"] for point in points]
    if len(points[0]["bots"]) > 1 or len({each["par"] for each in points}) > 1 or points[0]["field"] is None:
        return []
    if any(margin(rate) is None for rate in rates):
        return []
    best = max(range(len(points)), key=lambda place: rates[place]["mean"])
    normal, pairs = NormalDist(), len(points) * (len(points) - 1) / 2
    widening = normal.inv_cdf(1 - ALPHA / 2 / pairs) / normal.inv_cdf(1 - ALPHA / 2)
    reach = [widening * (margin(rate) or 0) for rate in rates]
    close = [
        point
        for place, point in enumerate(points)
        if place != best and rates[best]["mean"] - rates[place]["mean"] <= reach[best] + reach[place]
    ]
    rest = (
        f"but is not shown to be above that at {some(_labels(close), 'or')}"
        if close
        else "clear of every other point"
    )
    top = f"{percent(rates[best])} of {games(points[best])}"
    return [f"Its win rate is highest{so_far} at {_labels([points[best]])[0]}, with {top}, {rest}."]
