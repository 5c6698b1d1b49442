"""A sweep in a brief report."""

from collections.abc import Sequence

from cyprus_sim._base.words import listed
from cyprus_sim._chapters.brief import Brief, rules_text
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.bars import Bars
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, games, percent
from cyprus_sim._game.rules import Rules
from cyprus_sim._sweep.lines import cell_text
from cyprus_sim._sweep.point_labels import Labels, by_verdict, short_name
from cyprus_sim._tournament.brief import against_equals, seating
from cyprus_sim._tournament.chapter import bots_in_title, has_intervals

_MOST_GROUPS = 4
_IN_WORDS = {"players": "{} players", "field": "{} in the other seats", "lineup": "{}"}


def brief(summary: Summary, labels: Sequence[Labels]) -> Brief:
    points = summary["points"]
    names = list(dict.fromkeys(str(cells["bot"]) for point in labels for cells in point.bots))
    cases = [_case(point, points) for point in points]
    groups = by_verdict(map(_verdict, points, labels), cases)
    sentences = [
        f"{'In every case tried' if len(groups) == 1 else f'With {some_of(group)}'}, {verdict}."
        for verdict, group in groups[:_MOST_GROUPS]
    ]
    if len(groups) > _MOST_GROUPS:
        sentences.append("Other cases differ again.")
    if len(names) == 1 and len(points) > 1 and all(map(has_intervals, points)):
        sentences.append(_range(points, cases))
    if len({seating(point) for point in points}) == 1:
        sentences.append(seating(points[0]))
    title = f"Trying {bots_in_title(names)} in {len(points):,} {'case' if len(points) == 1 else 'cases'}"
    return Brief(title, " ".join(sentences), _bars(points, labels, cases, names))


def _verdict(point: Summary, labels: Labels) -> str:
    if not has_intervals(point):
        return f"too few {games(point)} were played to tell"
    top = point["ratings"][0]
    name = short_name(top["bot"], point, labels)
    if len(point["bots"]) > 1:
        return "there is no clear winner" if top["tied_with"] else f"{name} wins most"
    return f"{name} has every seat" if point["field"] is None else f"{name} {against_equals(point)}"


def _range(points: Sequence[Summary], cases: Sequence[str]) -> str:
    rates = [(point["bots"][0]["win_rate"], case) for point, case in zip(points, cases, strict=True)]
    rates.sort(key=lambda rate: rate[0]["mean"])
    least, most = (f"{percent(rate)} with {case}" for rate, case in (rates[0], rates[-1]))
    return f"Its share of {games(points[0])} won goes from {least} to {most}."


def _case(point: Summary, points: Sequence[Summary]) -> str:
    """The settings that tell it from the others."""
    settings = point["settings"]
    varied = [key for key in settings if any(other["settings"][key] != settings[key] for other in points)]
    told = [
        _rules(point, points) if key == "rules" else _setting(key, settings[key])
        for key in varied or settings
        if settings[key] is not None
    ]
    return listed(told, "and") if told else "the usual settings"


def _rules(point: Summary, points: Sequence[Summary]) -> str:
    """Sets that have the same words get numbers."""
    texts = {other["settings"]["rules"]: rules_text(Rules(**other["rules"])) for other in points}
    own = point["settings"]["rules"]
    alike = [key for key, text in texts.items() if text == texts[own]]
    return texts[own] if len(alike) == 1 else f"{texts[own]} (set {alike.index(own) + 1})"


def _setting(key: str, value: object) -> str:
    text = {"true": "on", "false": "off"}.get(cell_text(value), cell_text(value))
    if key in _IN_WORDS:
        return _IN_WORDS[key].format(text)
    return f"{key.replace('_', ' ').replace('.', ' ')} set to {text}"


def _bars(
    points: Sequence[Summary], labels: Sequence[Labels], cases: Sequence[str], names: list[str]
) -> Bars:
    color = colors(names)
    rows = [
        (str(cells["bot"]), case, bot["win_rate"], point["par"])
        for point, of_point, case in zip(points, labels, cases, strict=True)
        for cells, bot in zip(of_point.bots, point["bots"], strict=True)
    ]
    return Bars(
        f"How often {names[0] if len(names) == 1 else 'each bot'} wins",
        f"{games(points[0])} won, %",
        [case if len(names) == 1 else f"{name}, {case}" for name, case, _, _ in rows],
        [rate for _, _, rate, _ in rows],
        [color[name] for name, *_ in rows],
        [par for *_, par in rows],
    )
