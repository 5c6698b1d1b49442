"""The claims made for the four variants."""

from collections.abc import Callable
from typing import TypeAlias

import pandas as pd

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import Effect, edge, gap, of_bot, of_game, ratio
from experiments.studies.findings import (
    MATCHES_WON,
    REVERSE,
    YES,
    Effects,
    Page,
    Section,
    answers,
    claim,
    claims,
    joined,
    measure,
)
from experiments.studies.lab import Lab

Sets: TypeAlias = dict[tuple[str, str], dict[int, dict[str, cy.Result]]]  # by bots, top pip and deal

_YARDSTICKS = [("expert", "heavy-first"), ("expert", "textbook"), ("textbook", "random")]  # the better first
_DEALS = {"4 x 7 tiles": (4, 7), "4 x 5 tiles": (4, 5), "5 x 5 tiles": (5, 5)}  # those that double-six allows
_ROUNDS = 5
_DEAF = "tuned(partner_can_match=0, partner_shown=0)"


def study(lab: Lab) -> Page:
    sets = _sets(lab)
    findings, body = joined([_double_nine(sets), _scoring(lab), _blind(lab), _partners(lab)])
    about = "The claims made for double-nine, Scoring, Blind and Team"
    return Page("The variants", about, findings, body, [_headline(sets)])


def _less(first: Effects, second: Effects) -> Effects:
    return {label: first[label] - second[label] for label in first}


def _sets(lab: Lab) -> Sets:
    def run(top_pip: int, deal: str, bots: tuple[str, str]) -> cy.Result:
        players, tiles = _DEALS[deal]
        rules = cy.Rules(players=players, hand_size=tiles, top_pip=top_pip)
        return lab.run(
            f"double-{top_pip}-{players}x{tiles}-{'-'.join(bots)}", bots, rules=rules, hands=400_000
        )

    return {
        bots: {
            top_pip: {deal: run(top_pip, deal, bots) for deal in lab.one(list(_DEALS))} for top_pip in (6, 9)
        }
        for bots in lab.some(_YARDSTICKS)
    }


def _by_set(sets: Sets, figure: Callable[[cy.Result], Effect]) -> dict[str, dict[int, Effects]]:
    return {
        f"`{better}` and `{worse}`": {
            top_pip: {deal: figure(run) for deal, run in runs.items()} for top_pip, runs in by_set.items()
        }
        for (better, worse), by_set in sets.items()
    }


def _nine_less_six(sets: Sets, figure: Callable[[cy.Result], Effect]) -> dict[str, Effects]:
    return {bots: _less(each[9], each[6]) for bots, each in _by_set(sets, figure).items()}


def _skill(run: cy.Result) -> Effect:
    return gap(run, *run.bots)


def _double_nine(sets: Sets) -> Section:
    figures: dict[str, Callable[[cy.Result], Effect]] = {
        "Tiles played": lambda run: of_game(run, "tiles_played"),
        "Hands blocked, %": lambda run: of_game(run, "blocked"),
        "The gap in hands won, percentage points": _skill,
    }
    longer, blocked, skill = (_nine_less_six(sets, figure) for figure in figures.values())
    findings = [
        *claims("Does double-nine give longer hands than double-six?", longer, "Change in tiles played"),
        *claims("Does it give more blocked hands?", blocked, "Change in hands blocked, percentage points"),
        *claims(
            "Does it reward skill: does the gap between two bots widen?",
            skill,
            "Change in the gap, percentage points",
        ),
    ]
    method = (
        "The sets are compared at equal table and hand sizes: *4 x 7 tiles* is four players with seven "
        "each. Two bots share the table, and the gap between their win rates measures skill. That depends "
        "on the two, so there are several pairs. `expert` was trained on only two of these deals: "
        "double-six at 4 x 7, and double-nine at 4 x 5. At 4 x 7, double-nine also adds a boneyard. From "
        "seven players up the `double-nine` preset is the standard game."
    )
    body: list[object] = ["## Double-nine", method]
    for name, figure in figures.items():
        columns = {
            f"{bots}, double-{top_pip}": effects
            for bots, by_set in _by_set(sets, figure).items()
            for top_pip, effects in by_set.items()
        }
        body += [f"{name}:", exhibits.table(columns, rows="Deal", signed=False)]
    return findings, body


def _headline(sets: Sets) -> str:
    changes = _nine_less_six(sets, _skill)
    found = [each for by_deal in changes.values() for each in answers(by_deal).values()]
    narrower, wider = found.count(REVERSE), found.count(YES)
    lead = "brings no more and no less luck"
    if narrower != wider:
        lead = f"brings {'more' if narrower > wider else 'less'} luck"
        lead = lead if len(found) in (narrower, wider) else f"mostly {lead}"
    bots, by_deal = next(iter(changes.items()))
    return (
        f"**A double-nine set {lead}** than a double-six. Of {len(found)} trials of different bots and "
        f"deals, the better bot's lead shrank in {narrower} and grew in {wider}. Between {bots} at four "
        "players, where the bigger set also adds a boneyard, it changes by "
        f"{next(iter(by_deal.values())).text()} wins in 100."
    )


def _scoring(lab: Lab) -> Section:
    sizes, bots = lab.some([4, 6, 9]), ["expert", "point-grabber"]
    plain, fives = (
        {
            size: lab.run(
                f"{rules}-rounds-{size}",
                bots,
                field="heavy-first",
                rules=cy.Rules(rules, players=size, rounds=_ROUNDS),
                matches=600_000,
            )
            for size in sizes
        }
        for rules in ("standard", "scoring")
    )
    edges = [{size: edge(run, "expert") for size, run in runs.items()} for runs in (fives, plain)]
    grabbing = {size: edge(run, "point-grabber") for size, run in fives.items()}
    seats = {size: _losers_and_winners(lab, size) for size in sizes}
    cushion = {size: ratio(each, "losers_points", "losers") for size, each in seats.items()}
    findings = [
        claim(
            "Does Scoring reward skill: is `expert` further above par in its matches?",
            _less(*edges),
            MATCHES_WON,
        ),
        claim("Does it pay to take the most points now, rather than shed pips?", grabbing, MATCHES_WON),
        measure(
            "How much does Scoring cushion those who do not win the hand?",
            cushion,
            "Points that a loser scores in a hand",
        ),
    ]
    columns = {
        "expert above par, standard": edges[1],
        "expert above par, scoring": edges[0],
        "point-grabber above par": grabbing,
        "A loser's points": cushion,
        "A winner's points": {size: ratio(each, "winners_points", "winners") for size, each in seats.items()},
    }
    method = (
        f"Fives decide no hand, so skill is measured in matches, against a table of `heavy-first`. They have "
        f"{_ROUNDS} rounds, since fives would shorten a match to 100. "
        "Figures above par are in percentage points. A loser's and a winner's points are scored in single "
        "hands, with `expert` in every seat; without fives a loser scores none."
    )
    return findings, ["## Scoring", method, exhibits.table(columns, signed=False)]


def _losers_and_winners(lab: Lab, size: int) -> pd.DataFrame:
    name = f"scoring-hands-{size}"
    lab.run(name, "expert", rules="scoring", players=size, hands=2_000, keep_hands=True)
    seats = lab.hands(name)
    won = seats["win"] > 0
    counts = {"winners": won, "losers": ~won, "winners_points": seats["points"] * won}
    counts["losers_points"] = seats["points"] * ~won
    return pd.DataFrame(counts).astype(float).groupby(seats["deal"]).sum()


def _blind(lab: Lab) -> Section:
    plain, blind = (
        {
            size: lab.run(
                f"{rules}-{size}",
                ["expert", "heavy-first"],
                field="heavy-first",
                rules=rules,
                players=size,
                hands=3_000_000,
            )
            for size in lab.some([4, 6, 10])
        }
        for rules in ("standard", "blind")
    )
    edges = [{size: edge(run, "expert") for size, run in runs.items()} for runs in (plain, blind)]
    openers = [
        {size: of_bot(run, "heavy-first", "opener_win_rate") for size, run in runs.items()}
        for runs in (plain, blind)
    ]
    findings = [
        claim(
            "Does Blind lessen the edge of `expert` over `heavy-first`?", _less(*reversed(edges)), lower=True
        ),
        claim("Does it lessen the opener's chance?", _less(*reversed(openers)), lower=True),
    ]
    columns = {
        "expert above par, standard": edges[0],
        "expert above par, blind": edges[1],
        "Opener wins, standard, %": openers[0],
        "Opener wins, blind, %": openers[1],
    }
    method = (
        "A bot needs no time to plan, so all that Blind changes for it is who opens: the first player with a "
        "double, and not the holder of the highest. The opener's figures are of a table of `heavy-first`. "
        "Figures above par are in percentage points."
    )
    return findings, ["## Blind", method, exhibits.table(columns, signed=False)]


def _partners(lab: Lab) -> Section:
    runs = {
        size: lab.run(
            f"team-{size}",
            ["partner", "expert", "tuned", _DEAF],
            field="heavy-first",
            rules="team",
            players=size,
            hands=6_000_000,
        )
        for size in lab.some([6, 8, 10])
    }
    alone = {size: edge(run, "partner") for size, run in runs.items()}
    within = {size: gap(run, "tuned", run.bots[-1]) for size, run in runs.items()}
    findings = [
        claim("In teams, does reading the partner pay, alone?", alone),
        claim("Does it pay within `tuned`?", within),
    ]
    method = (
        "A pair plays against pairs of `heavy-first`. `partner` keeps open what its partner has shown, and "
        "closes what it lacks. `tuned` is compared with itself, less its weights on the partner. The "
        "figures are in percentage points. [Rules for occasions](../occasions/README.md) tries the same at "
        "a table of `expert`."
    )
    columns = {"partner above par": alone, "tuned, beyond itself without those weights": within}
    columns["expert above par"] = {size: edge(run, "expert") for size, run in runs.items()}
    return findings, ["## Team", method, exhibits.table(columns)]
