"""A tuning or a training in a brief report."""

from cyprus_sim._chapters import brief as words
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.colors import GREY, own_color
from cyprus_sim._document.figures import Summary, margin, side_of
from cyprus_sim._stats.objective import WINS, objective_of

_EFFECTS = {1: "made {} better", -1: "made {} worse", 0: "made no clear difference to {}"}


def brief(summary: Summary, title: str, activity: str) -> Brief:
    """`activity` is what was done to the bot, as the subject of a sentence."""
    objective, trial = objective_of(summary), summary["held_out"]
    scores = {"before": trial["start"], "after": trial["result"]}
    colors = [GREY, own_color(summary["bot"])]
    bars = words.score_bars(f"{summary['bot']}, before and after", scores, colors, objective, summary)
    if margin(trial["difference"]) is None:
        return Brief(title, words.too_few(summary), bars)
    effect = _EFFECTS[objective.sign * side_of(trial["difference"], 0)].format(summary["bot"])
    before, after = (words.deed(score, objective, summary) for score in scores.values())
    finding = (
        f"{activity} {effect}. On fresh deals against {some_of(summary['fields'])}, it now {after}. "
        f"The version from before {before}: a gap of {words.amount(trial['difference'], objective)}."
    )
    return Brief(title, f"{finding} {words.among_equals(summary)}" if objective == WINS else finding, bars)
