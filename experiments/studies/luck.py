"""Luck and skill: the opener's advantage, and what a match adds to a hand."""

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import edge, of_bot, of_game
from experiments.studies.findings import (
    MATCHES_WON,
    Effects,
    Page,
    answers,
    claim,
    effects_text,
    measure,
    sentence,
)
from experiments.studies.lab import MAIN_SIZES, SIZES, Lab

_GAMES = {
    "One hand": {},
    "To 100": {"target": 100},
    "To 200": {"target": 200},
    "5 rounds": {"rounds": 5},
    "20 rounds": {"rounds": 20},
}
_OPENER = "Every seat plays `expert`, so any advantage is the seat's."
_MATCHES = "`expert` takes each seat in turn against a table of `textbook`."


def among_equals(lab: Lab) -> dict[int, cy.Result]:
    return {
        size: lab.run(f"equals-{size}", "expert", players=size, hands=300_000) for size in lab.some(SIZES)
    }


def openers_chance(lab: Lab) -> Effects:
    return {size: of_bot(run, "expert", "opener_win_rate") for size, run in among_equals(lab).items()}


def study(lab: Lab) -> Page:
    equals, opener = among_equals(lab), openers_chance(lab)
    advantage = {size: edge(run, "expert", "opener_win_rate") for size, run in equals.items()}
    runs = {game: {size: _duel(lab, game, size) for size in lab.some(MAIN_SIZES)} for game in _GAMES}
    rates = {game: {size: of_bot(run, "expert") for size, run in runs[game].items()} for game in runs}
    lengths: dict[str, Effects] = {
        game: {size: of_game(run, "hands_per_match") for size, run in runs[game].items()}
        for game in ("To 100", "To 200")
    }
    findings = [
        claim("Does the opener win more than par?", advantage, "Percentage points above par"),
        *(
            claim(
                f"Does `expert` beat `textbook` more often {longer} than {shorter}?",
                {size: rate - rates[short][size] for size, rate in rates[long].items()},
                MATCHES_WON,
            )
            for long, longer, short, shorter in (
                ("To 100", "in a match to 100", "One hand", "in one hand"),
                ("To 200", "to 200", "To 100", "to 100"),
                ("20 rounds", "over 20 rounds", "5 rounds", "over 5"),
            )
        ),
        *(
            measure(f"How often does it win a match {game.lower()}?", rates[game], "% of matches won")
            for game in lengths
        ),
        *(measure(f"How long is a match {game.lower()}?", lengths[game], "Hands") for game in lengths),
    ]
    seats = cy.plots.seats(equals[min(equals)])
    seats.figure.set_label("Advantage by seat")
    body = [
        "## The opener",
        _OPENER,
        seats,
        exhibits.table({"Opener wins, %": opener, "Percentage points above par": advantage}, signed=False),
        "## How often the better bot wins",
        _MATCHES + " The table gives its share of wins, in percent.",
        exhibits.table(rates, signed=False),
        "## Hands in a match",
        exhibits.table(lengths, signed=False),
    ]
    lead = sentence("Opening the hand", answers(advantage), "is an advantage", "is a handicap")
    headline = (
        f"**{lead}.** Among `expert`s the opener wins {effects_text(opener, signed=False, unit='%')}, where "
        f"an equal share runs from {100 / min(opener):g}% down to {100 / max(opener):g}%."
    )
    about = "The opener's advantage, and what a match adds to a hand"
    return Page("Luck and skill", about, findings, body, [headline])


def _duel(lab: Lab, game: str, size: int) -> cy.Result:
    length = {"matches": 40_000 if "20" in game else 120_000} if _GAMES[game] else {"hands": 500_000}
    name = f"{game.lower().replace(' ', '-')}-{size}"
    return lab.run(
        name, "expert", field="textbook", rules=cy.Rules("standard", players=size, **_GAMES[game]), **length
    )
