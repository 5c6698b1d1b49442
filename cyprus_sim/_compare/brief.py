"""A comparison in a brief report."""

from cyprus_sim._chapters import brief as words
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, margin
from cyprus_sim._stats.objective import objective_of
from cyprus_sim._tournament.brief import seating
from cyprus_sim._why import display as why_display


def brief(summary: Summary) -> Brief:
    """Its bars have no intervals, as only that of the difference allows for stopping early."""
    objective = objective_of(summary)
    scores = {bot["name"]: {**bot[objective.figure], "low": None, "high": None} for bot in summary["bots"]}
    color = colors(scores)
    bars = words.score_bars("How each bot does", scores, [color[name] for name in scores], objective, summary)
    a, b = scores
    title = f"Which is better, {a} or {b}?"
    if margin(summary["difference"]) is None:
        return Brief(title, words.too_few(summary), bars)
    return Brief(title, " ".join(filter(None, [_verdict(summary), seating(summary), _why(summary)])), bars)


def _verdict(summary: Summary) -> str:
    objective, gap = objective_of(summary), summary["difference"]
    ahead, behind = summary["bots"][:: 1 if objective.sign * gap["mean"] >= 0 else -1]
    first, second = (words.deed(bot[objective.figure], objective, summary) for bot in (ahead, behind))
    figures = (
        f"{ahead['name']} {first}, and {behind['name']} {second}: a gap of {words.amount(gap, objective)}"
    )
    if summary["verdict"] == "unsettled":
        return f"It is too close to call. {figures}, which does not settle it."
    if summary["verdict"] == "equal":
        return f"They are about as good as each other. {figures}, too small to matter."
    return f"{ahead['name']} is better. {figures}, too much to be luck."


def _why(summary: Summary) -> str:
    if "why" not in summary:
        return ""
    if not summary["why"]["disagreements"]:
        return "They chose the same move every time."
    return f"As for why: {next(why_display.finding(summary, why_display.by_name(summary)))}"
