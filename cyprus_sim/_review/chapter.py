"""A review in a report."""

from collections.abc import Sequence
from typing import NamedTuple

from cyprus_sim._base.words import plural
from cyprus_sim._bots.about import About
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.command_lines import as_operand, command_line
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.figures import Summary
from cyprus_sim._review import display
from cyprus_sim._review.brief import brief

_METHOD = (
    "Each choice is judged from what its player knew. The hidden tiles are sampled, and bots play every "
    "legal move out in the same samples. The move that does best is then compared with the move made, on "
    "fresh samples, so that picking the best does not inflate the cost.",
    "Luck is the sum of the changes that chance made to a player's prospects: the deal of their own tiles, "
    "that of the other hands, and each draw. Prospects are found by playing the hand out. Just before a "
    "chance event they are the mean of all that it could bring, so luck averages zero, however anybody "
    "plays.",
)


class Request(NamedTuple):
    """What a command needs beyond the summary. Each is `None` if it was given as an object."""

    paths: Sequence[str] | None
    only: Sequence[str]
    rollout: str | None
    opponents: str | None
    bots: Sequence[About] = ()


def chapter(summary: Summary, request: Request, bots: BotArguments) -> Chapter:
    return Chapter(
        f"Review of {plural(len(summary['hands']), 'hand')}",
        list(display.blocks(summary)),
        rules=display.rules_in(summary),
        method=_METHOD,
        commands=[_command(summary, request, request.paths, bots)] if request.paths else [],
        bots=request.bots,
        brief=brief(summary),
    )


def _command(summary: Summary, request: Request, paths: Sequence[str], bots: BotArguments) -> str:
    words = [as_operand(path) for path in paths]
    for player in request.only:
        words += ["--only", player]
    for flag, typed in (("rollout", request.rollout), ("opponents", request.opponents)):
        words += [f"--{flag}", typed or bots.placeholder(summary[flag])]
    for flag in ("samples", "reading", "objective", "seed"):
        if summary[flag] is not None:
            words += [f"--{flag}", str(summary[flag])]
    return command_line("review", *words)
