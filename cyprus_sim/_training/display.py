"""What a training shows, from its summary."""

from collections.abc import Iterator

from cyprus_sim._base.words import listed, plural
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.blocks import Appendix, Block, Facts, Finding, Note, Plot
from cyprus_sim._document.figures import Summary, decimals, games, interval, margin, number, side_of
from cyprus_sim._game.rules import Rules
from cyprus_sim._held_out import display as held_out
from cyprus_sim._stats.objective import PERCENT, WINS, objective_of
from cyprus_sim._training import drawing

_SIDES_OF_PAR = {1: "above", -1: "below", 0: "too close to tell from"}


def blocks(summary: Summary) -> Iterator[Block]:
    sketch = held_out.sketch(summary, "The network's score as it learnt, in its interval.")
    yield _facts(summary)
    yield Plot("training", lambda ax: drawing.training(ax, summary), sketch)
    yield held_out.table(summary)
    yield Finding(finding(summary))
    yield Note("± gives a 95% interval.")
    yield Appendix("The curve", [held_out.curve_table(summary, "The network as it learnt, on test deals")])


def finding(summary: Summary) -> str:
    objective = objective_of(summary)
    score = summary["held_out"]["result"]
    if margin(score) is None:
        return f"Too small to tell: the held-out deals give no interval for {summary['bot']}."
    places = max(decimals([score], objective.scale), 1)
    mean = number(score["mean"], places, objective.scale)
    within = f"(95% interval {interval(score, places, objective.scale)})"
    if objective == WINS:
        par = (
            f"{_SIDES_OF_PAR[side_of(score, summary['par'])]} par, {number(summary['par'], places, PERCENT)}%"
        )
        deed = f"wins {mean}% of its {games(summary)} {within}, which is {par}"
    else:
        deed = f"scores {mean} {objective.unit} {within}"
    text = f"Against {some_of(summary['fields'])}, {summary['bot']} {deed}."
    return f"{text} {held_out.verdict(summary)}" if summary["start"] else text


def _facts(summary: Summary) -> Facts:
    rivals = [*(["itself"] if summary["self_play"] else []), *summary["trained_against"]]
    network = (
        f"hidden layers of {listed(summary['hidden'], 'and')}, from {summary['start'] or 'random weights'}"
    )
    if summary["features"]:
        network += f", which also reads {listed(summary['features'], 'and')}"
    course = (
        f"{summary['generations']} generations, then {plural(summary['held_out']['deals'], 'held-out deal')}"
    )
    by_label = {
        "Rules": str(Rules(**summary["rules"])),
        "Trained": f"{summary['bot']} for {summary['objective']}, against {listed(rivals, 'and')}",
        "Network": network,
        "Played": f"{held_out.played(summary)}: {course}",
        "Seed": str(summary["seed"]),
    }
    return Facts(by_label)
