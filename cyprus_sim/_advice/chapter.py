"""An advice in a report."""

from collections.abc import Sequence
from typing import NamedTuple

from cyprus_sim._advice import display
from cyprus_sim._bots.about import About
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._chapters.command_lines import as_operand, command_line
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.bars import Bars
from cyprus_sim._document.blocks import Plot
from cyprus_sim._document.figures import Summary
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.objective import WINS, objective_of

_METHOD = (
    "The hidden tiles are sampled from what the seat to play knows, and bots play every legal move out in "
    "the same samples. Moves are told apart by their differences within each sample."
)


class Request(NamedTuple):
    """What a command needs beyond the summary. Each text is `None` if it was given as an object."""

    path: str | None = None
    rollout: str | None = None
    opponents: str | None = None
    samples: int | None = None  # as asked for
    bots: Sequence[About] = ()


def chapter(summary: Summary, request: Request, bots: BotArguments) -> Chapter:
    bars = _bars(summary)
    return Chapter(
        f"Advice for {display.player(summary, summary['seat'])}",
        [Plot("moves", bars.draw), *display.blocks(summary)],
        rules=[Rules(**summary["rules"])],
        method=[_METHOD],
        commands=[_command(summary, request, request.path, bots)] if request.path else [],
        bots=request.bots,
        brief=Brief("Which move is best?", display.finding(summary, "trials"), bars),
    )


def _bars(summary: Summary) -> Bars:
    objective, rows = objective_of(summary), summary["moves"]
    return Bars(
        "What each move is worth",
        "hands won, %" if objective == WINS else objective.unit,
        [row["move"] for row in rows],
        [row[objective.name] for row in rows],
        display.move_colors(summary),
        scale=objective.scale,
    )


def _command(summary: Summary, request: Request, path: str, bots: BotArguments) -> str:
    words = [as_operand(path)]
    for flag, typed in (("rollout", request.rollout), ("opponents", request.opponents)):
        words += [f"--{flag}", typed or bots.placeholder(summary[flag])]
    if request.samples:
        words += ["--samples", str(request.samples)]
    for flag in ("reading", "objective", "seed"):
        words += [f"--{flag}", str(summary[flag])]
    return command_line("advise", *words)
