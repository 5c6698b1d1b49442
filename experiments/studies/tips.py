"""What each of the five tips of Jaques of London is worth."""

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import gap
from experiments.studies.findings import Effects, Page, claim
from experiments.studies.lab import SIZES, Lab

# By its bot: the tip, and its feature in `textbook`.
TIPS = {
    "heavy-first": ("shed heavy tiles early", "pips"),
    "end-tracking": ("keep a tile for each open end", "end_tracking"),
    "draw-counting": ("leave ends that others drew for", "draw_counting"),
    "keep-arm": ("do not close an arm that suits you", "keep_arm"),
    "least-flexible": ("first play tiles that fit only one end", "least_flexible"),
}
_WITHOUT = {bot: f"textbook({feature}=0)" for bot, (_, feature) in TIPS.items()}
_HANDS = 18_000_000
_BIG_TABLES = 8
_METHOD = """\
Each bot takes every seat in turn against a table of `heavy-first`, on the same deals, in single hands of
the standard game. A tip *alone* is its bot less `heavy-first`, which that bot otherwise follows; for
`heavy-first` it is that bot less `random`. A tip *in `textbook`* is `textbook` less the same weights with
that tip at zero. Equal scores still go to the heavier tile, so there the first tip is taken out only as a
reason to overrule the others.

The bots are one reading of each tip, and [Features](../../docs/reference/features.md#the-five-tips)
defines them. [The reasons given](../reasons/README.md) for the tips have a study of their own."""


def study(lab: Lab) -> Page:
    bots = ["random", *TIPS, "textbook", *_WITHOUT.values()]
    runs = {
        size: lab.run(f"players-{size}", bots, field="heavy-first", players=size, hands=_HANDS)
        for size in lab.some(SIZES)
    }
    alone, points = _alone(runs, "win_rate"), _alone(runs, "points_per_hand")
    together = {
        bot: {size: gap(run, "textbook", without) for size, run in runs.items()}
        for bot, without in _WITHOUT.items()
    }
    findings = [
        claim(f"*{tip.capitalize()}*: does it win {how}?", effects[bot])
        for bot, (tip, _) in TIPS.items()
        for how, effects in (("hands, alone", alone), ("more, beside the other four", together))
    ]
    big = {size: effect for size, effect in alone["least-flexible"].items() if size >= _BIG_TABLES}
    findings.append(claim("Is `least-flexible` better than `heavy-first` from eight players up?", big))
    unit = "Points of win rate gained"
    body = [
        _METHOD,
        "## Each tip alone",
        exhibits.by_size(alone, "Each tip alone", unit),
        exhibits.table(alone),
        "The same, in points scored per hand:",
        exhibits.table(points),
        "## Each tip in `textbook`",
        exhibits.by_size(together, "Each tip beside the other four", unit),
        exhibits.table(together),
    ]
    return Page("The five tips", findings, body)


def _alone(runs: dict[int, cy.Result], figure: str) -> dict[str, Effects]:
    return {
        bot: {
            size: gap(run, bot, "random" if bot == "heavy-first" else "heavy-first", figure)
            for size, run in runs.items()
        }
        for bot in TIPS
    }
