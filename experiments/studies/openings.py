"""Opening hands, which double to lead, and the chance to win by tiles left and by the match score."""

from collections.abc import Callable
from typing import Any

import pandas as pd

import cyprus_sim as cy
from experiments.rulebook.amendments import Amendment, lead_highest, lead_longest
from experiments.rulebook.follower import follower
from experiments.studies import exhibits, keys
from experiments.studies.effects import Effect, apart, gap, of_row
from experiments.studies.findings import (
    Effects,
    Page,
    Section,
    answers,
    claim,
    effects_text,
    joined,
    measure,
    sentence,
)
from experiments.studies.lab import MAIN_SIZES, Lab

_EXPERT: Callable[[cy.View, cy.Move], float] = cy.bot("expert")
_FEWEST_CASES = 200
_LEAD_HANDS = {4: 1_500_000, 6: 5_000_000, 10: 5_000_000}
LONGEST, HIGHEST = "The double of the longest suit", "The highest"
_METHOD = f"""\
`expert` has every seat, under the standard rules. The splits show what goes with winning, not what causes it:
only the leads are a trial. A cell with under {_FEWEST_CASES} cases is left blank. Where a verdict compares
two cells of one run, their errors are added, which is safe whatever their correlation."""


@cy.strategy
def leader(view: cy.View, move: cy.Move, pips: float = 0, backing: float = 0) -> float:
    """Leads by the double's pips and by the tiles held in its suit, and then plays as `expert`."""
    if view.played:
        return _EXPERT(view, move)
    return pips * move.pips + backing * len(view.held.suit(move.covers))


_LEADS = {
    HIGHEST: leader(pips=1),
    "The lowest double": leader(pips=-1),
    LONGEST: leader(backing=1),
    "The double of the shortest suit": leader(backing=-1),
}


def study(lab: Lab) -> Page:
    leads = lead_gains(lab)
    findings, body = joined(
        [_hands(lab), _leads(leads, club_players_lead(lab)), _tiles_left(lab), _match_score(lab)]
    )
    about = "Opening hands, leads, and your chance by tiles left and by score"
    return Page("Openings and chances", about, findings, [_METHOD, *body], [_headline(leads[LONGEST])])


def lead_gains(lab: Lab) -> dict[str, Effects]:
    """By the double led: what it wins beyond leading the highest."""
    bots = {**_LEADS, "What expert would": "expert"}
    runs = {
        size: lab.run(f"leads-{size}", bots.values(), field="expert", players=size, hands=hands)
        for size, hands in lab.some(list(_LEAD_HANDS.items()))
    }
    return {
        lead: {size: gap(run, run.bots[place], run.bots[0]) for size, run in runs.items()}
        for place, lead in enumerate(bots)
        if lead != HIGHEST
    }


def club_players_lead(lab: Lab) -> Effects:
    """What the longest suit wins beyond the highest double, for a player who goes on as `club-player`."""
    bots = [follower(rule.__name__, Amendment(rule, 0).rules) for rule in (lead_longest, lead_highest)]
    runs = {
        size: lab.run(f"club-leads-{size}", bots, field="expert", players=size, hands=hands // 2)
        for size, hands in lab.some(list(_LEAD_HANDS.items()))
    }
    return {size: gap(run, *run.bots) for size, run in runs.items()}


def _split(lab: Lab, name: str, by: dict[str, Any], **settings: Any) -> dict[tuple[Any, ...], Effect]:
    table: pd.DataFrame = lab.run_of(cy.breakdown, name, "expert", by=by, **settings).table
    rows = table[table["count"] >= lab.length(_FEWEST_CASES)].to_dict("records")
    return {tuple(row[key] for key in by): of_row(row) for row in rows}


def _cell(cells: dict[tuple[Any, ...], Effect], *values: Any) -> Effect:
    return cells.get(values, Effect(float("nan"), float("nan")))


def _hands(lab: Lab) -> Section:
    findings, body = [], list[object](["## Opening hands"])
    for key, rows, fewer, more in lab.one([("doubles", "Doubles", 0, 2), ("suits", "Suits", 5, 7)]):
        by = {"opens": keys.opens, key: key}
        splits = {
            size: _split(lab, f"{key}-{size}", by, players=size, hands=500_000)
            for size in lab.some(MAIN_SIZES)
        }
        gains = {
            size: apart(_cell(cells, False, more), _cell(cells, False, fewer))
            for size, cells in splits.items()
        }
        question = f"If you do not open, do hands with {more} {key} win more than those with {fewer}?"
        findings.append(claim(question, gains, "Difference in hands won, percentage points"))
        columns = {
            f"{size} players, {role}": {
                value: each for (opens, value), each in cells.items() if opens == wanted
            }
            for size, cells in splits.items()
            for role, wanted in (("opener", True), ("others", False))
        }
        body += [f"Hands won, %, by the {key} in the hand as dealt:", exhibits.ordered_table(columns, rows)]
    return findings, body


def _leads(gains: dict[str, Effects], club: Effects) -> Section:
    findings = [
        claim(f"Is it better to lead {lead.lower()} than the highest double?", each)
        for lead, each in gains.items()
    ]
    findings.append(
        claim("Is the longest suit also better if `club-player` plays the rest of the hand?", club)
    )
    note = (
        "The bots differ only in the double that they lead, and then play as `expert` at a table of "
        "`expert`. A suit's length is the tiles held in it, and of equal suits the higher is led. The "
        "figures are percentage points of all hands, those without a choice of lead too, beyond leading "
        "the highest."
    )
    return findings, ["## Which double to lead", note, exhibits.table(gains)]


def _tiles_left(lab: Lab) -> Section:
    by = {"own": keys.tiles_kept, "rival": keys.fewest_of_a_rival}
    splits = {
        size: _split(lab, f"tiles-left-{size}", by, at="move", players=size, hands=300_000)
        for size in lab.some(MAIN_SIZES)
    }
    findings = [
        measure(question, {size: _cell(cells, 1, rival) for size, cells in splits.items()}, "% of hands won")
        for question, rival in (
            ("You are down to one tile, and the closest rival has two: how often do you win?", 2),
            ("And if that rival has one too?", 1),
        )
    ]
    body: list[object] = [
        "## By tiles left",
        f"Hands won, %, just after you have laid a tile. {keys.MANY_TILES} stands for that many or more.",
    ]
    for size, cells in splits.items():
        held = {(own, rival): each for (own, rival), each in cells.items() if own}
        body += [f"### {size} players", exhibits.grid(held, "You hold", "Closest rival holds {}")]
    return findings, body


def _match_score(lab: Lab) -> Section:
    by = {"own": keys.own_band, "rival": keys.best_rivals_band}
    splits = {
        size: _split(lab, f"score-{size}", by, players=size, matches=matches)
        for size, matches in ((4, 100_000), (6, 400_000))
    }
    top = 100 - keys.BAND
    findings = [
        measure(question, {size: _cell(cells, *bands) for size, cells in splits.items()}, "% of matches won")
        for question, bands in (
            (f"You have {top} or more, and no rival has {keys.BAND}: how often do you win?", (top, 0)),
            (f"You have under {keys.BAND}, and a rival has {top} or more: how often?", (0, top)),
        )
    ]
    body: list[object] = [
        "## By the match score",
        f"Matches to 100 won, %, by the scores at the start of a hand, in bands of {keys.BAND} points. "
        "Where everybody is in the lowest band, the seats are alike, and the figure is par.",
    ]
    for size, cells in splits.items():
        body += [f"### {size} players", exhibits.grid(cells, "Your score, from", "Best rival from {}")]
    return findings, body


def _headline(longest: Effects) -> str:
    found = answers(longest)
    lead = sentence("Leading the double of your longest suit", found, "pays", "costs wins")
    return (
        f"**{lead}.** Among `expert`s, and beside leading your highest double, it changes your wins in 100 "
        f"hands by {effects_text(longest)}."
    )
