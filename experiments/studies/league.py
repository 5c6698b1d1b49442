"""Each built-in bot against a table of each other."""

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import Effect, edge, gap
from experiments.studies.findings import Finding, Page, claim
from experiments.studies.lab import SIZES, Lab

BOTS = [
    "tuned",
    "rules-of-thumb",
    "textbook",
    "end-tracking",
    "draw-counting",
    "keep-arm",
    "least-flexible",
    "heavy-first",
    "random",
]
_LENGTHS = {"hands": 6_000_000, "matches": 1_500_000}
_METHOD = """\
Each bot takes every seat in turn against a table of each other bot, on the same deals, under the standard
rules. Matches are to 100. A bot's figure is its mean over the fields, less par, in points of win rate.
`partner` and `point-grabber` are left out, because here they play as `heavy-first`; `search` has [a
study](../search/README.md) of its own."""


def study(lab: Lab) -> Page:
    findings: list[Finding] = []
    body: list[object] = [_METHOD]
    for unit, length in _LENGTHS.items():
        runs = {
            # A match at four players lasts several times as many hands.
            size: lab.run(
                f"{unit}-{size}", BOTS, league=True, players=size, **{unit: _cut(length, unit, size)}
            )
            for size in lab.some(SIZES)
        }
        findings += [
            claim(f"In {unit}, is `tuned` ahead of the next best?", _leads(runs)),
            claim(
                f"In {unit}, do the five tips together, as `textbook`, beat `heavy-first`?",
                {size: gap(run, "textbook", "heavy-first") for size, run in runs.items()},
            ),
        ]
        edges = {bot: {size: edge(run, bot) for size, run in runs.items()} for bot in BOTS}
        by_size = {f"{size} players": {bot: edges[bot][size] for bot in BOTS} for size in runs}
        matrix = cy.plots.league(runs[min(runs, key=lambda size: abs(size - 6))])
        matrix.figure.set_label(f"Each meeting in {unit}")
        body += [
            f"## In {unit}",
            exhibits.by_size(edges, f"The league in {unit}", "Points of win rate above par"),
            exhibits.table(by_size, rows="Bot"),
            matrix,
        ]
    return Page("The league", findings, body)


def _cut(length: int, unit: str, size: int) -> int:
    return length // 5 if (unit, size) == ("matches", 4) else length


def _leads(runs: dict[int, cy.Result]) -> dict[int, Effect]:
    return {
        size: min((gap(run, "tuned", bot) for bot in BOTS[1:]), key=lambda effect: effect.mean)
        for size, run in runs.items()
    }
