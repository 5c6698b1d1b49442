"""A breakdown in a report."""

from collections.abc import Iterator, Sequence

from cyprus_sim._base.words import listed
from cyprus_sim._breakdown import display
from cyprus_sim._breakdown.brief import brief
from cyprus_sim._breakdown.question import DEAL, MOVE
from cyprus_sim._chapters.cast import Cast
from cyprus_sim._chapters.command_lines import command_line, run_flags
from cyprus_sim._chapters.reportable import Chapter
from cyprus_sim._document.figures import Summary
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament.chapter import bots_in_title, method_of_field, who_plays

_CASES = {
    DEAL: "Each seat of the bots shown is asked about its tiles as dealt, and is one case in each hand.",
    MOVE: "Each play of the bots shown is one case, even if it was forced, so a seat that plays more tiles "
    "counts more often, and par does not apply.",
}
_IN_MATCHES = (
    "A win rate is that of the match in which the case came up, so a longer match counts more often."
)
_ERRORS = (
    "Each figure is a ratio of two sums over the deals. The cases of one deal are not independent, so the "
    "deal is the unit of every error. Each interval holds by itself 95% of the time: of twenty rows, expect "
    "one to miss. A shared win is split."
)


def chapter(design: Design, summary: Summary, code: Sequence[str], cast: Cast) -> Chapter:
    """`code` has the arguments that name the entrants, and then those for the user's own keys."""
    entrants, own_keys = code[: len(design.entrant_names)], code[len(design.entrant_names) :]
    words = [*who_plays(design, entrants), *_key_flags(summary, iter(own_keys)), *run_flags(summary)]
    keys = listed([key["name"] for key in summary["keys"]], "and")
    method = [_CASES[summary["at"]]]
    if design.in_matches:
        method.append(_IN_MATCHES)
    return Chapter(
        f"Breakdown of {bots_in_title(design.names)} by {keys}",
        list(display.blocks(summary)),
        rules=[Rules(**summary["rules"])],
        method=[*method, _ERRORS, *method_of_field(design)],
        commands=[command_line("breakdown", *words)],
        version=cast.version,
        bots=cast.described(design),
        brief=brief(summary),
    )


def _key_flags(summary: Summary, own_keys: Iterator[str]) -> list[str]:
    flags = ["--at", summary["at"]]
    for key in summary["keys"]:
        source = key["ready_made"] or next(own_keys)
        flags += ["--by", source if source == key["name"] else f"{key['name']}={source}"]
        if key["bins"]:
            flags += ["--bins", f"{key['name']}={key['bins']}"]
    return flags
