"""The reasons that Jaques of London gives for the tips."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TypeAlias

import pandas as pd

from experiments.studies import exhibits
from experiments.studies.effects import percent, ratio
from experiments.studies.findings import (
    Effects,
    Page,
    Section,
    claims,
    claims_of_most,
    joined,
)
from experiments.studies.lab import SIZES, Lab
from experiments.studies.replays import EARLY, HEAVY, MANY_DRAWS, replayed

Hands: TypeAlias = Mapping[int, pd.DataFrame]  # by table size: a row of counts for each deal
ByBot: TypeAlias = Mapping[str, Hands]

_BOTS = ("random", "expert")
_HANDS = 1_500
_IN_BONEYARD = "Difference in their share of the boneyard, percentage points"
_METHOD = """\
Each question restates a reason that Jaques of London gives for a tip.
They are about tiles that no player sees, so each run's hands are played again with all tiles
in sight. Each is asked twice: with `random` in every seat, so that no tip shapes the answer, and with
`expert`. At four players there is no boneyard."""


def study(lab: Lab) -> Page:
    hands = {f"among `{bot}`": {size: _counts(lab, bot, size) for size in lab.some(SIZES)} for bot in _BOTS}
    drawing = {bot: {size: counts for size, counts in hands[bot].items() if size > 4} for bot in hands}
    findings, body = joined([_heavy_tiles(hands), _drawing(drawing), _scarcity(drawing), _boneyard(drawing)])
    about = "Whether the reasons given for the tips are true"
    return Page("The reasons given", about, findings, [_METHOD, *body])


def _counts(lab: Lab, bot: str, size: int) -> pd.DataFrame:
    run = lab.run(f"{bot}-{size}", bot, players=size, hands=_HANDS)
    return lab.table(f"{bot}-{size}", lambda: replayed(run)).astype(float)


def _shares(hands: ByBot, top: str, bottom: str, less: tuple[str, str] | None = None) -> dict[str, Effects]:
    return _each(
        hands, lambda sizes: {size: percent(ratio(sizes[size], top, bottom, less)) for size in sizes}
    )


def _each(hands: ByBot, measure: Callable[[Hands], Effects]) -> dict[str, Effects]:
    return {bot: measure(sizes) for bot, sizes in hands.items()}


def _tables(columns: Mapping[str, Mapping[str, Effects]]) -> list[object]:
    """A table for each bot, of columns by heading and bot."""
    items: list[object] = []
    for bot in next(iter(columns.values())):
        own = {heading: by_bot[bot] for heading, by_bot in columns.items()}
        items += [f"{bot.capitalize()}:", exhibits.table(own, signed=False)]
    return items


def _heavy_tiles(hands: ByBot) -> Section:
    pips = _shares(hands, "heavy_pips_left", "pips_left")
    tiles = _shares(hands, "heavy_tiles_left", "tiles_left")
    question = f"Do tiles of {HEAVY} pips or more carry most of the pips that losers are left with?"
    findings = claims_of_most(question, pips, "% of those pips")
    columns = {"Their share of the pips left, %": pips, "Of the tiles left, %": tiles}
    note = "Four players use a double-six set, in which only the 6-6 is so heavy."
    return findings, [f"## Tiles of {HEAVY} pips or more", note, *_tables(columns)]


def _drawing(hands: ByBot) -> Section:
    few, many = ("few_wins", "few_seats"), ("many_wins", "many_seats")
    findings = claims(
        f"Does a player who draws {MANY_DRAWS} tiles or more win less often than the others?",
        _shares(hands, *many, less=few),
        "Difference in hands won, percentage points",
        lower=True,
    )
    columns = {
        f"Hands won after {MANY_DRAWS} draws or more, %": _shares(hands, *many),
        "After fewer, %": _shares(hands, *few),
    }
    note = "Nobody chooses to draw, so this is how often such a seat wins, and not the price of a decision."
    return findings, ["## Repeated drawing", note, *_tables(columns)]


def _scarcity(hands: ByBot) -> Section:
    single, long = ("single_fitting", "single_turns"), ("long_fitting", "long_turns")
    expected = ("long_expected", "long_turns")
    after_many = f"After {MANY_DRAWS} draws or more at once"
    questions = {
        f"{after_many}, are the suits rarer in the boneyard than after one?": single,
        "Are they then rarer in the boneyard than a count of the tiles on the table would say?": expected,
    }
    findings = [
        finding
        for question, other in questions.items()
        for finding in claims(question, _shares(hands, *long, less=other), _IN_BONEYARD, margin=1, lower=True)
    ]
    columns = {
        "In the boneyard after one draw, %": _shares(hands, *single),
        f"After {MANY_DRAWS} or more, %": _shares(hands, *long),
        f"Among all unplayed tiles after {MANY_DRAWS} or more, %": _shares(hands, *expected),
    }
    note = (
        "The share of tiles that have a suit which the player was drawing for, once the tile found is laid. "
        "Turns that empty the boneyard are left out. The margin is one percentage point."
    )
    return findings, ["## What repeated draws say", note, *_tables(columns)]


def _boneyard(hands: ByBot) -> Section:
    lasts = _each(hands, lambda sizes: {size: ratio(sizes[size], "early_tiles", "one") for size in sizes})
    changes = {
        bot: {larger: each[larger] - each[smaller] for smaller, larger in pairwise(each)} or each
        for bot, each in lasts.items()
    }
    findings = claims(
        "Does the boneyard empty sooner than at a table with one player less?",
        changes,
        "Change in the tiles laid while it lasts",
        lower=True,
    )
    columns = {
        f"Tiles laid while it lasts, of the first {EARLY}": lasts,
        "Hands in which it empties, %": _shares(hands, "emptied", "one"),
    }
    note = "From seven players up, each takes five tiles in place of seven."
    return findings, ["## How long the boneyard lasts", note, *_tables(columns)]
