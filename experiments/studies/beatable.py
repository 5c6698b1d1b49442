"""How beatable each built-in bot is, and whether the five tips beat each other in a circle."""

import itertools
from typing import Any

import pandas as pd

import cyprus_sim as cy
from cyprus_sim._base.words import listed
from experiments.studies import exhibits, league
from experiments.studies.effects import PERCENT, Effect, edge, meeting, of_row
from experiments.studies.findings import (
    MARGIN,
    REVERSE,
    YES,
    Effects,
    Finding,
    Page,
    Section,
    answer,
    answers,
    claim,
    joined,
    verdict,
)
from experiments.studies.lab import MAIN_SIZES, Lab
from experiments.studies.tips import TIPS

# By bot: the rules that it is meant for, if not the standard game of four.
_OWN_RULES: dict[str, dict[str, Any]] = {
    "point-grabber": {"rules": "scoring", "players": 4},
    "partner": {"rules": "team", "players": 6},
}
_BUDGET, _SEARCHES = 300_000, 2_000
_LEAST_BUDGET = 2_000
_CHALLENGERS = {
    "search": ("master", 1_600),
    "master": ("expert", 1_200),
}  # of the bots too slow to train against
_ABOVE_PAR = "The challenger's percentage points above par"
_EXPLOITS = f"""\
## Against a challenger made for the bot

[`exploit`](../../docs/guides/training.md#how-beatable-is-a-bot) trains a network against a table of the bot,
from `expert`, on a budget of {_BUDGET:,} hands. It then searches on top of that network for {_SEARCHES:,}
hands, knowing how the bot chooses. A gain is in percentage points above par. It is a lower bound: a longer
attempt may gain more, so the order of two close bots means little. There are four players, but `partner`
plays `team` with six, and `point-grabber` plays `scoring`. The verdicts take the better attempt, and widen
its interval to allow for that choice.

Not all of a gain comes from knowing the bot: [`master`](../search/README.md) gains by search alone, and
`expert` by its own skill, as the next table shows."""
_CYCLES = """\
## Do the tips form a cycle?

One tip *invades* another if its bot, alone at a table of the other, wins more than par. A cycle is three or
more tips, each invading the next and the last the first. It is one-way, like rock-paper-scissors, if each is
also below par at a table of the one before. The intervals of one table size hold together. The tables give
the lone bot's percentage points above par."""


def study(lab: Lab) -> Page:
    exploits = {bot: _exploit(lab, bot) for bot in lab.one([*league.BOTS, *_OWN_RULES])}
    gains = {bot: _gain(each) for bot, each in exploits.items()}
    invasions = {size: _invasions(lab, size) for size in lab.some(MAIN_SIZES)}
    sections = [_exploits(exploits, gains), _searchers(lab), _by_table_size(lab), _cycles(invasions)]
    about = "How far each bot can be exploited, and whether the tips form a cycle"
    return Page("How beatable are the bots?", about, *joined(sections), [_headline(gains)])


def _exploit(lab: Lab, bot: str) -> cy.Exploit:
    settings = _OWN_RULES.get(bot, {"players": 4})
    return lab.run_of(
        cy.exploit, bot, bot, least=_LEAST_BUDGET, hands=_BUDGET, searches=_SEARCHES, **settings
    )


def _gain(exploit: cy.Exploit) -> Effect:
    """With the error that its interval implies, which allows for choosing the better attempt."""
    gain = exploit.gain
    reach = float("nan") if gain["high"] is None else gain["high"] - gain["mean"]
    return Effect(PERCENT * gain["mean"], PERCENT * reach / Effect(0, 1).reach())


def _exploits(exploits: dict[str, cy.Exploit], gains: Effects) -> Section:
    found = answers(gains)
    findings = [
        Finding(f"Can `{bot}` be beaten?", verdict({bot: found[bot]}), _ABOVE_PAR, gain.text())
        for bot, gain in gains.items()
    ]
    columns: dict[str, dict[str, Effect]] = {"A network trained against it": {}, "A search that knows it": {}}
    for bot, exploit in exploits.items():
        for column, attempt in zip(columns.values(), exploit.attempts.to_dict("records"), strict=True):
            column[bot] = of_row(attempt)
    return findings, [_EXPLOITS, exhibits.table(columns, rows="Bot")]


def _searchers(lab: Lab) -> Section:
    findings = []
    for bot, (challenger, hands) in lab.one(list(_CHALLENGERS.items())):
        run = lab.run(f"{bot}-table", challenger, field=bot, players=4, hands=hands)
        findings.append(
            claim(f"Does `{challenger}` beat a table of `{bot}`?", {4: edge(run, challenger)}, _ABOVE_PAR)
        )
    note = (
        "`search` and `master` are too slow to train against. Each meets only the strongest other bot, which "
        "does not know how it chooses, so these bounds are weaker."
    )
    return findings, [note]


def _by_table_size(lab: Lab) -> Section:
    leagues = league.hand_leagues(lab.of("league"))
    gains = {
        f"{size} players": {
            bot: meeting(run, "expert", bot) - Effect(PERCENT * run.par) for bot in league.BOTS[1:]
        }
        for size, run in leagues.items()
        if size in MAIN_SIZES
    }
    note = (
        "## At bigger tables\n\n`expert`, which does not know its opponents, gives a lower bound at every "
        "size. Its percentage points above par at a table of each bot, from "
        "[the league](../league/README.md):"
    )
    return [], [note, exhibits.table(gains, rows="Table of")]


def _invasions(lab: Lab, size: int) -> dict[tuple[str, str], Effect]:
    run = lab.run(f"tips-{size}", list(TIPS), league=True, players=size, hands=20_000_000)
    par = Effect(PERCENT * run.par)
    return {pair: meeting(run, *pair) - par for pair in itertools.permutations(TIPS, 2)}


def cycles(invasions: dict[tuple[str, str], Effect]) -> dict[tuple[str, ...], bool]:
    """The cycles in which every invasion is clear, shortest first, and whether each is one-way."""
    found = {pair: answer(gain, len(invasions), MARGIN) for pair, gain in invasions.items()}
    bots = sorted({invader for invader, _ in invasions})
    rings = (ring for length in range(3, len(bots) + 1) for ring in itertools.permutations(bots, length))
    steps = {ring: list(itertools.pairwise([*ring, ring[0]])) for ring in rings if ring[0] == min(ring)}
    return {
        ring: all(found[resident, invader] == REVERSE for invader, resident in pairs)
        for ring, pairs in steps.items()
        if all(found[pair] == YES for pair in pairs)
    }


def _cycles(invasions: dict[int, dict[tuple[str, str], Effect]]) -> Section:
    rings = {size: cycles(each) for size, each in invasions.items()}
    any_cycle = {size: YES if found else "none is shown" for size, found in rings.items()}
    one_way = {size: YES if any(found.values()) else "none is shown" for size, found in rings.items()}
    findings = [
        Finding("Do the five tips form a cycle?", verdict(any_cycle), "", ""),
        Finding("Is any cycle one-way?", verdict(one_way), "", ""),
    ]
    body: list[object] = [_CYCLES]
    for size, gains in invasions.items():
        shown = [" invades ".join(f"`{bot}`" for bot in [*ring, ring[0]]) for ring in rings[size]]
        summary = f"Cycles: {listed(shown, 'and')}." if shown else "No cycle is shown."
        table: pd.DataFrame = exhibits.grid(gains, "Alone", "Among {}", signed=True)
        body += [f"### {size} players", summary, table]
    return findings, body


def _headline(gains: Effects) -> str:
    standard = {bot: gain for bot, gain in gains.items() if bot not in _OWN_RULES}
    beaten = [bot for bot, found in answers(standard).items() if found == YES]
    hardest = min(standard, key=lambda bot: standard[bot].mean)
    easiest = max(standard, key=lambda bot: standard[bot].mean)
    count = "All" if len(beaten) == len(standard) else f"{len(beaten)} of the"
    return (
        f"**{count} {len(standard)} bots of the league can be beaten** at four players, by a challenger "
        "that is trained against them and may search ahead. Its wins in 100 hands, beyond a fair share, "
        f"run from {standard[hardest].text()} against `{hardest}` to {standard[easiest].text()} against "
        f"`{easiest}`."
    )
