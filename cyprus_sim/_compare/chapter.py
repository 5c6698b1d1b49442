"""A comparison in a report."""

from cyprus_sim._base.words import listed, plural
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.command_lines import command_line, run_flags
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._compare import display
from cyprus_sim._compare.brief import brief
from cyprus_sim._document.figures import Summary, games, margin
from cyprus_sim._stats.objective import objective_of
from cyprus_sim._tournament.brief import seating
from cyprus_sim._tournament.chapter import method_of_field, who_plays
from cyprus_sim._tournament.result import Result
from cyprus_sim._why import display as why_display

_METHOD = (
    "Each bot takes every seat in turn against the field, on the same deals, until {stop}. The interval "
    "is a confidence sequence (Waudby-Smith and others, arXiv 2103.06476): it holds at all checkpoints at "
    "once, 95% of the time. {caution}The verdict holds for this field and these rules."
)
_TO_A_VERDICT = _METHOD.format(
    stop="one is shown to be better, or the two to be within the margin",
    caution="Stopping at the first clear sign tends to overstate the gap; the interval allows for that, and "
    "the mean does not. ",
)
_TO_A_PRECISION = _METHOD.format(stop="the interval's half-width is at most the precision", caution="")
_METHOD_OF_WHY = (
    "To explain the gap, the second bot is asked at each of the first one's turns. Where they differ, the "
    "second plays both moves on, and the gain is the difference of the outcomes. Each gain's interval holds "
    "by itself. A kind describes moves, and is no proof of a cause."
)


def chapter(summary: Summary, played: Result, bots: BotArguments) -> Chapter:
    unit = objective_of(summary).unit
    facts = {
        key.capitalize(): f"{summary[key]:g} {unit}" for key in ("margin", "precision") if key in summary
    }
    method = [_TO_A_PRECISION if "precision" in summary else _TO_A_VERDICT, *method_of_field(played._design)]
    return Chapter(
        f"Comparison of {listed(played.bots, 'and')}{', in matches' if played.matches else ''}",
        list(display.blocks(summary, why_display.by_name(summary))),
        abstract(summary),
        [played.rules],
        facts,
        [*method, _METHOD_OF_WHY] if "why" in summary else method,
        [_command(summary, played, bots)],
        played._cast.version,
        bots=played._cast.described(played._design),
        brief=brief(summary),
    )


def abstract(summary: Summary) -> str:
    a, b = (bot["name"] for bot in summary["bots"])
    gap = summary["difference"]
    if margin(gap) is None:
        return f"Too small to tell {a} from {b}: the deals give no interval. Allow more {games(summary)}."
    objective = objective_of(summary)
    text = (
        f"{display.verdict(summary)} {seating(summary)} The difference, {a} minus {b}, "
        f"is {display.gap_size(gap, objective)} (95% interval {display.gap_text(gap, objective)})."
    )
    if objective.fewer_is_better:
        text += " Fewer are better."
    if "why" not in summary:
        return text
    if not summary["why"]["disagreements"]:
        return f"{text} Why: {why_display.agreement(summary)}"
    hands = plural(summary["why"]["hands"], "hand")
    reason = next(why_display.finding(summary, why_display.by_name(summary)))
    return f"{text} Why, by a separate estimate from {hands}: {reason}"


def _command(summary: Summary, played: Result, bots: BotArguments) -> str:
    """It stops where the comparison did, since that length is its cap."""
    entrants = played._entrants(bots)
    words = entrants[:2] if played._design.is_the_field(1) else who_plays(played._design, entrants)
    words += [*run_flags(summary), "--objective", summary["objective"], "--margin", repr(summary["margin"])]
    if "precision" in summary:
        words += ["--precision", repr(summary["precision"])]
    if "why" in summary:
        words += ["--why-hands", str(summary["why"]["hands"])]
    return command_line("compare", *words)
