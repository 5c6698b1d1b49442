"""Each built-in bot against a table of each other."""

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import Effect, edge, gap
from experiments.studies.findings import (
    HANDS_WON,
    MATCHES_WON,
    Page,
    Section,
    claim,
    joined,
)
from experiments.studies.lab import MAIN_SIZES, SIZES, Lab

BOTS = [
    "expert",
    "tuned",
    "club-player",
    "rules-of-thumb",
    "textbook",
    "end-tracking",
    "draw-counting",
    "keep-arm",
    "least-flexible",
    "heavy-first",
    "random",
]
_HANDS = 6_000_000
_MATCHES = {4: 300_000, 6: 1_500_000, 10: 2_000_000}  # a match at four players lasts many more hands
_METHOD = """\
Each bot takes every seat in turn against a table of each other bot, on the same deals, under the standard
rules. Matches are to 100. A bot's figure is its mean over those tables, less par, so it depends on which bots
are in the league. No bot meets itself, which widens the gap between two by about a tenth.
`partner` and `point-grabber` are left out, because here they play as `heavy-first`;
`search` and `master` have [a study](../search/README.md) of their own."""


def hand_leagues(lab: Lab) -> dict[int, cy.Result]:
    return {
        size: lab.run(f"hands-{size}", BOTS, league=True, players=size, hands=_HANDS)
        for size in lab.some(SIZES)
    }


def study(lab: Lab) -> Page:
    hands = hand_leagues(lab)
    matches = {
        size: lab.run(f"matches-{size}", BOTS, league=True, players=size, matches=_MATCHES[size])
        for size in lab.some(MAIN_SIZES)
    }
    findings, body = joined([_section("hands", hands, HANDS_WON), _section("matches", matches, MATCHES_WON)])
    about = "Every bot against a table of every other"
    return Page("The league", about, findings, [_METHOD, *body])


def _section(unit: str, runs: dict[int, cy.Result], quantity: str) -> Section:
    tips = {size: gap(run, "textbook", "heavy-first") for size, run in runs.items()}
    findings = [
        claim(f"In {unit}, is `expert` ahead of the next best?", _leads(runs), quantity),
        claim(f"In {unit}, do the five tips together, as `textbook`, beat `heavy-first`?", tips, quantity),
    ]
    edges = {bot: {size: edge(run, bot) for size, run in runs.items()} for bot in BOTS}
    by_size = {f"{size} players": {bot: edges[bot][size] for bot in BOTS} for size in runs}
    matrix = cy.plots.league(runs[min(runs, key=lambda size: abs(size - 6))])
    matrix.figure.set_label(f"Each meeting in {unit}")
    body = [
        f"## In {unit}",
        exhibits.by_size(edges, f"The league in {unit}", "Percentage points above par"),
        "Percentage points above par:",
        exhibits.table(by_size, rows="Bot"),
        matrix,
    ]
    return findings, body


def _leads(runs: dict[int, cy.Result]) -> dict[int, Effect]:
    return {
        size: min((gap(run, "expert", bot) for bot in BOTS[1:]), key=lambda effect: effect.mean)
        for size, run in runs.items()
    }
