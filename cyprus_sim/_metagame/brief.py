"""A metagame in a brief report."""

import itertools
from collections.abc import Iterator

from cyprus_sim._base.words import listed
from cyprus_sim._chapters import brief as words
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._chapters.reportable import some_of
from cyprus_sim._document.bars import Bars
from cyprus_sim._document.colors import colors
from cyprus_sim._document.figures import Summary, games
from cyprus_sim._metagame.findings import has_intervals
from cyprus_sim._stats.objective import objective_of
from cyprus_sim._tournament.chapter import bots_in_title


def brief(summary: Summary) -> Brief:
    title = f"Switching between {bots_in_title(summary['bots'])}"
    finding = " ".join(_sentences(summary)) if has_intervals(summary) else words.too_few(summary)
    return Brief(title, finding, _bars(summary))


def _sentences(summary: Summary) -> Iterator[str]:
    side = "pair" if summary["rules"]["teams"] else "player"
    for resident in summary["bots"]:
        verdicts = {
            row["invader"]: row["verdict"] for row in summary["invasions"] if row["resident"] == resident
        }
        start = f"If everybody plays like {resident},"
        if better := [bot for bot, verdict in verdicts.items() if verdict == "invades"]:
            yield f"{start} a {side} gains by switching to {some_of(better, 'or')}."
        elif unsure := [bot for bot, verdict in verdicts.items() if verdict != "repelled"]:
            yield f"{start} it is too close to call whether switching to {some_of(unsure, 'or')} pays."
        else:
            yield f"{start} a {side} only loses by switching to another of these bots."
    for cycle in summary["cycles"][:1]:
        steps = itertools.pairwise([*cycle["bots"], cycle["bots"][0]])
        beats = [f"{first} beats a table of {second}" for first, second in steps]
        yield f"It goes in a circle: {listed(beats, 'and')}."


def _bars(summary: Summary) -> Bars:
    objective = objective_of(summary)
    rows = sorted(summary["invasions"], key=lambda row: -(row["gain"]["mean"] or 0))
    color = colors(summary["bots"])
    unit = objective.unit_of(f"{games(summary)} won") + (" saved" if objective.fewer_is_better else "")
    return Bars(
        "What switching gains, when everybody else stays",
        unit,
        [f"from {row['resident']} to {row['invader']}" for row in rows],
        [row["gain"] for row in rows],
        [color[row["invader"]] for row in rows],
        scale=objective.scale,
    )
