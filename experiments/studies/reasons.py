"""The reasons that Jaques of London gives for the tips."""

from itertools import pairwise

import pandas as pd

from experiments.studies import exhibits
from experiments.studies.effects import Effect, percent, ratio
from experiments.studies.findings import Effects, Page, Section, claim
from experiments.studies.lab import SIZES, Lab
from experiments.studies.replays import EARLY, HEAVY, MANY_DRAWS, replayed

_HANDS = 2_000
_METHOD = """\
These questions are about tiles that no player sees, so each run's hands are played again with all tiles
in sight. Every seat plays `random`, so that no tip shapes the answer. At four players there is no
boneyard."""


def study(lab: Lab) -> Page:
    hands = {size: _counts(lab, size) for size in lab.some(SIZES)}
    drawing = {size: counts for size, counts in hands.items() if size > 4}
    sections = [_heavy_tiles(hands), _drawing(drawing), _scarcity(drawing), _boneyard(drawing)]
    findings = [finding for some, _ in sections for finding in some]
    return Page("The reasons given", findings, [_METHOD, *(item for _, body in sections for item in body)])


def _counts(lab: Lab, size: int) -> pd.DataFrame:
    run = lab.run(f"players-{size}", "random", players=size, hands=_HANDS)
    return lab.table(f"players-{size}", lambda: replayed(run)).astype(float)


def _shares(hands: dict[int, pd.DataFrame], top: str, bottom: str, *less: str) -> Effects:
    return {
        size: percent(ratio(counts, top, bottom, (less[0], less[1]) if less else None))
        for size, counts in hands.items()
    }


def _heavy_tiles(hands: dict[int, pd.DataFrame]) -> Section:
    pips = _shares(hands, "heavy_pips_left", "pips_left")
    tiles = _shares(hands, "heavy_tiles_left", "tiles_left")
    finding = claim(
        f"Do tiles of {HEAVY} pips or more carry most of the pips that losers are left with?",
        {size: share - Effect(50) for size, share in pips.items()},
        "% of those pips",
        shown=pips,
    )
    columns = {"Their share of the pips left, %": pips, "Of the tiles left, %": tiles}
    return [finding], [f"## Tiles of {HEAVY} pips or more", exhibits.table(columns, signed=False)]


def _drawing(hands: dict[int, pd.DataFrame]) -> Section:
    few, many = ("few_wins", "few_seats"), ("many_wins", "many_seats")
    finding = claim(
        f"Does a player who draws {MANY_DRAWS} tiles or more win less often than the others?",
        _shares(hands, *few, *many),
    )
    columns = {
        f"Hands won after {MANY_DRAWS} draws or more, %": _shares(hands, *many),
        "After fewer, %": _shares(hands, *few),
    }
    note = "Nobody chooses to draw, so this is how often such a seat wins, and not the price of a decision."
    return [finding], ["## Repeated drawing", note, exhibits.table(columns, signed=False)]


def _scarcity(hands: dict[int, pd.DataFrame]) -> Section:
    single, long = ("single_fitting", "single_turns"), ("long_fitting", "long_turns")
    expected, unit = ("long_expected", "long_turns"), "points of their share lost"
    findings = [
        claim(
            f"After {MANY_DRAWS} draws or more at once, are the suits rarer in the boneyard than after one?",
            _shares(hands, *single, *long),
            unit,
            margin=1,
        ),
        claim(
            "Are they then rarer in the boneyard than a count of the tiles on the table would say?",
            _shares(hands, *expected, *long),
            unit,
            margin=1,
        ),
    ]
    columns = {
        "In the boneyard after one draw, %": _shares(hands, *single),
        f"After {MANY_DRAWS} or more, %": _shares(hands, *long),
        f"Among all unplayed tiles after {MANY_DRAWS} or more, %": _shares(hands, *expected),
    }
    note = (
        "The share of tiles that have a suit which the player was drawing for, once the tile found is laid. "
        "Turns that empty the boneyard are left out. The margin is one point."
    )
    return findings, ["## What repeated draws say", note, exhibits.table(columns, signed=False)]


def _boneyard(hands: dict[int, pd.DataFrame]) -> Section:
    lasts = {size: ratio(counts, "early_tiles", "one") for size, counts in hands.items()}
    finding = claim(
        "Does the boneyard empty sooner than at a table with one player less?",
        {larger: lasts[smaller] - lasts[larger] for smaller, larger in pairwise(lasts)} or lasts,
        "tiles sooner",
    )
    columns = {
        f"Tiles laid while it lasts, of the first {EARLY}": lasts,
        "Hands in which it empties, %": _shares(hands, "emptied", "one"),
    }
    note = "From seven players up, each takes five tiles in place of seven."
    return [finding], ["## How long the boneyard lasts", note, exhibits.table(columns, signed=False)]
