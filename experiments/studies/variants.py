"""The claims made for the four variants."""

import pandas as pd

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import edge, gap, of_bot, of_game, ratio
from experiments.studies.findings import Effects, Page, Section, claim
from experiments.studies.lab import Lab

_DEALS = {"4 x 7 tiles": (4, 7), "4 x 5 tiles": (4, 5), "5 x 5 tiles": (5, 5)}  # those that double-six allows
_DEAF = "tuned(partner_can_match=0, partner_shown=0)"


def study(lab: Lab) -> Page:
    sections = [_double_nine(lab), _scoring(lab), _blind(lab), _partners(lab)]
    findings = [finding for some, _ in sections for finding in some]
    return Page("The variants", findings, [item for _, body in sections for item in body])


def _less(first: Effects, second: Effects) -> Effects:
    return {label: first[label] - second[label] for label in first}


def _double_nine(lab: Lab) -> Section:
    figures: dict[tuple[str, int], Effects] = {}
    for top_pip in (6, 9):
        runs = {
            label: lab.run(
                f"double-{top_pip}-{players}x{tiles}",
                ["textbook", "random"],
                rules=cy.Rules(players=players, hand_size=tiles, top_pip=top_pip),
                hands=1_000_000,
            )
            for label, (players, tiles) in lab.some(list(_DEALS.items()))
        }
        figures["Tiles played", top_pip] = {at: of_game(run, "tiles_played") for at, run in runs.items()}
        figures["Blocked, %", top_pip] = {at: of_game(run, "blocked") for at, run in runs.items()}
        figures["Skill", top_pip] = {at: gap(run, "textbook", "random") for at, run in runs.items()}
    longer, blocked, skill = (
        _less(figures[name, 9], figures[name, 6]) for name in ("Tiles played", "Blocked, %", "Skill")
    )
    findings = [
        claim("Does double-nine give longer hands than double-six?", longer, "tiles"),
        claim("Does it give more blocked hands?", blocked, "points of the share of hands"),
        claim("Does it give less luck: a wider gap between `textbook` and `random`?", skill),
    ]
    method = (
        "The sets are compared at equal table and hand sizes, with `textbook` and `random` sharing the "
        "table. Skill is the gap between their win rates, in points. From seven players up the "
        "`double-nine` preset is the standard game."
    )
    columns = {f"{name}, double-{top_pip}": figures[name, top_pip] for name, top_pip in sorted(figures)}
    return findings, ["## Double-nine", method, exhibits.table(columns, rows="Deal", signed=False)]


def _scoring(lab: Lab) -> Section:
    sizes, bots = lab.some([4, 6, 9]), ["tuned", "point-grabber"]
    plain, fives = (
        {
            size: lab.run(
                f"{rules}-matches-{size}",
                bots,
                field="heavy-first",
                rules=rules,
                players=size,
                matches=800_000,
            )
            for size in sizes
        }
        for rules in ("standard", "scoring")
    )
    edges = [{size: edge(run, "tuned") for size, run in runs.items()} for runs in (fives, plain)]
    grabbing = {size: edge(run, "point-grabber") for size, run in fives.items()}
    seats = {size: _losers_and_winners(lab, size) for size in sizes}
    cushion = {size: ratio(each, "losers_points", "losers") for size, each in seats.items()}
    findings = [
        claim("Does Scoring reward skill: is `tuned` further above par in its matches?", _less(*edges)),
        claim("Does it pay to take the most points now?", grabbing),
        claim("Does Scoring cushion those who do not win the hand?", cushion, "points a hand"),
    ]
    columns = {
        "tuned above par, standard": edges[1],
        "tuned above par, scoring": edges[0],
        "point-grabber above par": grabbing,
        "A loser's points": cushion,
        "A winner's points": {size: ratio(each, "winners_points", "winners") for size, each in seats.items()},
    }
    method = (
        "Fives decide no hand, so skill is measured in matches to 100, against a table of `heavy-first`. "
        "The points are of single hands with `tuned` in every seat; without fives a loser scores none."
    )
    return findings, ["## Scoring", method, exhibits.table(columns, signed=False)]


def _losers_and_winners(lab: Lab, size: int) -> pd.DataFrame:
    name = f"scoring-hands-{size}"
    lab.run(name, "tuned", rules="scoring", players=size, hands=2_000, keep_hands=True)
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
                ["tuned", "heavy-first"],
                field="heavy-first",
                rules=rules,
                players=size,
                hands=6_000_000,
            )
            for size in lab.some([4, 6, 10])
        }
        for rules in ("standard", "blind")
    )
    edges = [{size: edge(run, "tuned") for size, run in runs.items()} for runs in (plain, blind)]
    openers = [
        {size: of_bot(run, "heavy-first", "opener_win_rate") for size, run in runs.items()}
        for runs in (plain, blind)
    ]
    findings = [
        claim("Does Blind lessen the edge of `tuned` over `heavy-first`?", _less(*edges)),
        claim("Does it lessen the opener's chance?", _less(*openers)),
    ]
    columns = {
        "tuned above par, standard": edges[0],
        "tuned above par, blind": edges[1],
        "Opener wins, standard, %": openers[0],
        "Opener wins, blind, %": openers[1],
    }
    method = (
        "A bot needs no time to plan, so all that Blind changes for it is who opens: the first player with a "
        "double, and not the holder of the highest. The opener's figures are of a table of `heavy-first`."
    )
    return findings, ["## Blind", method, exhibits.table(columns, signed=False)]


def _partners(lab: Lab) -> Section:
    runs = {
        size: lab.run(
            f"team-{size}",
            ["partner", "tuned", _DEAF],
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
        "closes what it lacks. `tuned` is compared with itself, less its weights on the partner."
    )
    columns = {"partner above par": alone, "tuned, with less without": within}
    return findings, ["## Team", method, exhibits.table(columns)]
