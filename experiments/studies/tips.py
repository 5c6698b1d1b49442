"""What each of the five tips of Jaques of London is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import cyprus_sim as cy
from cyprus_sim._base.words import listed
from experiments.studies import exhibits
from experiments.studies.effects import gap, share_of_gap
from experiments.studies.findings import (
    REVERSE,
    YES,
    Effects,
    Page,
    answers,
    capital,
    claim,
    claims,
    measure,
    sentence,
    where,
)
from experiments.studies.lab import MAIN_SIZES, SIZES, Lab


class Tip(NamedTuple):
    words: str
    feature: str  # in `textbook`


TIPS = {  # by their bots
    "heavy-first": Tip("shed heavy tiles early", "pips"),
    "end-tracking": Tip("keep a tile for each open end", "end_tracking"),
    "draw-counting": Tip("leave ends that others drew for", "draw_counting"),
    "keep-arm": Tip("do not close an arm that suits you", "keep_arm"),
    "least-flexible": Tip("first play tiles that fit only one end", "least_flexible"),
}
_WITHOUT = {bot: f"textbook({tip.feature}=0)" for bot, tip in TIPS.items()}
_BIG_TABLES = 8
_METHOD = """\
Each bot takes every seat in turn against a table of `heavy-first`, and again of `expert`, on the same deals,
in single hands of the standard game. A tip *alone* is its bot less `heavy-first`, which that bot otherwise
follows; for `heavy-first` it is that bot less `random`. A tip *beside the other four* is `textbook` less the
same weights with that tip at zero. Equal scores still go to the heavier tile, so there the first tip is
taken out only as a reason to overrule the others.

The bots are one reading of each tip, and [Features](../../docs/reference/features.md#the-five-tips)
defines them. Other studies test [the reasons given](../reasons/README.md) for the tips, and find
[where `expert` breaks them](../disagreements/README.md)."""


def study(lab: Lab) -> Page:
    naive = _runs(lab, "heavy-first", lab.some(SIZES), 18_000_000)
    strong = _runs(lab, "expert", lab.some(MAIN_SIZES), 10_000_000)
    tables = {"among `heavy-first`": naive, "among `expert`": strong}
    alone = {table: _alone(runs) for table, runs in tables.items()}
    together = {table: _together(runs) for table, runs in tables.items()}
    findings = []
    for bot, tip in TIPS.items():
        for question, gains in (("win hands, alone", alone), ("add to the other four", together)):
            by_table = {table: gains[table][bot] for table in tables}
            findings += claims(f"*{capital(tip.words)}*: does it {question}?", by_table)
    big = {size: effect for size, effect in _alone(naive)["least-flexible"].items() if size >= _BIG_TABLES}
    shares = {size: share_of_gap(run, "textbook", "expert", "heavy-first") for size, run in strong.items()}
    findings += [
        claim("Is `least-flexible` better than `heavy-first` from eight players up?", big),
        measure(
            "How much of `expert`'s edge over `heavy-first` do all five get? (among `expert`)", shares, "%"
        ),
    ]
    unit = "Percentage points gained"
    body = [
        _METHOD,
        "".join(f"- `{bot}`: {tip.words}\n" for bot, tip in TIPS.items()),
        "## At a table of `heavy-first`",
        exhibits.by_size(_alone(naive), "Each tip alone", unit),
        "Each tip alone, in percentage points of hands won:",
        exhibits.table(_alone(naive)),
        "The same, in points scored per hand:",
        exhibits.table(_alone(naive, "points_per_hand")),
        exhibits.by_size(_together(naive), "Each tip beside the other four", unit),
        "Each tip beside the other four, in percentage points of hands won:",
        exhibits.table(_together(naive)),
        "## At a table of `expert`",
        "Each tip alone, in percentage points of hands won:",
        exhibits.table(_alone(strong)),
        "Each tip beside the other four:",
        exhibits.table(_together(strong)),
    ]
    about = "What each traditional tip gains, at naive and at strong tables"
    return Page("The five tips", about, findings, body, [_headline(_alone(strong), _together(strong), big)])


def _runs(lab: Lab, field: str, sizes: Sequence[int], hands: int) -> dict[int, cy.Result]:
    bots = ["random", *TIPS, "textbook", *_WITHOUT.values(), "expert"]
    prefix = "players" if field == "heavy-first" else field
    return {size: lab.run(f"{prefix}-{size}", bots, field=field, players=size, hands=hands) for size in sizes}


def _alone(runs: dict[int, cy.Result], figure: str = "win_rate") -> dict[str, Effects]:
    return {
        bot: {
            size: gap(run, bot, "random" if bot == "heavy-first" else "heavy-first", figure)
            for size, run in runs.items()
        }
        for bot in TIPS
    }


def _together(runs: dict[int, cy.Result]) -> dict[str, Effects]:
    return {
        bot: {size: gap(run, "textbook", without) for size, run in runs.items()}
        for bot, without in _WITHOUT.items()
    }


def _headline(alone: dict[str, Effects], together: dict[str, Effects], fifth_at_big_tables: Effects) -> str:
    helpful = [bot for bot, gains in alone.items() if set(answers(gains).values()) == {YES}]
    harms = {
        bot: [size for size, found in answers(gains).items() if found == REVERSE]
        for bot, gains in together.items()
    }
    harmful = [f"to *{TIPS[bot].words}* costs wins {where(sizes)}" for bot, sizes in harms.items() if sizes]
    count = "Each" if len(helpful) == len(TIPS) else str(len(helpful))
    caveat = ", but they do not all mix" if harmful else ""
    fifth = sentence("the tip meant for big tables", answers(fifth_at_big_tables), "helps", "hurts")
    parts = [
        f"**{count} of the five traditional tips helps by itself at a table of `expert`{caveat}.**",
        f"Beside the other four, {listed(harmful, 'and')}." if harmful else "",
        f"Among naive players, {fifth}.",
    ]
    return " ".join(filter(None, parts))
