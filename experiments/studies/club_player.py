"""The shortest rules that recover most of the edge of `expert`: the search, and its lists in play."""

from collections.abc import Sequence

import pandas as pd

import cyprus_sim as cy
from experiments.rulebook import search
from experiments.rulebook.follower import follower
from experiments.rulebook.rules import CLUB_PLAYER, RULES, RULES_OF_THUMB, Rule, words
from experiments.studies import exhibits
from experiments.studies.effects import PERCENT, edge, gap, of_bot, share_of_gap
from experiments.studies.findings import (
    YES,
    Effects,
    Finding,
    Page,
    Section,
    answers,
    claim,
    claims,
    claims_of_most,
    effects_text,
    joined,
    most,
    sentence,
)
from experiments.studies.lab import MAIN_SIZES, SIZES, Lab

BOT = "club-player"
_PARAMETERS = ("safe", "doubles", "ends", "starve")  # of the bot, in the order of its rules
_RIVALS = ["tuned", "rules-of-thumb", "textbook", "heavy-first"]
_BY_NAME = {rule.__name__: rule for rule in RULES}
_SEARCHED_HANDS = {4: 40_000, 6: 60_000, 10: 120_000}
_LONGEST, _WIDTH = 6, 5
_LEAD = 0.01  # of heavy-first's regret: what a list must save beyond rules-of-thumb
_DUEL_HANDS = {4: 1_000_000, 6: 4_000_000, 10: 16_000_000}  # the gaps shrink as the table grows
_LIST = "\n".join(f"{number}. {words(rule)}" for number, rule in enumerate(CLUB_PLAYER, 1))
_RULES = f"""\
## The rules

Go down the list until one move is left, skipping a rule that no move can follow. If several moves are still
equal, play the heaviest tile. Count ends and tiles as they will be after your move. A tile is *unseen* if it
is neither on the table nor in your hand. The built-in bot `{BOT}` plays so.

{_LIST}

In every run below, a bot takes each seat in turn against a table of `expert`, unless another is named, in
single hands of the standard game. The *edge* is what `expert` wins there beyond `heavy-first`.

`expert` is judge in the search, opponent in play and the measure of the edge, which may favour these rules.
[The league](../league/README.md) has them against every other bot, and in matches."""
_SEARCH = f"""\
## The search

`rules-of-thumb` played {sum(_SEARCHED_HANDS.values()):,} hands at tables of `expert`, of 4, 6 and 10 players.
At each choice, a move's *regret* is `expert`'s estimate of the chance to win that it gives up. A
[beam search](../../experiments/rulebook/search.py) of width {_WIDTH} builds ordered lists from
[{len(RULES)} rules](../../experiments/rulebook/rules.py) that need only counting. It keeps those that save
the largest share of `heavy-first`'s regret, as a mean of the three sizes. It picks the shortest list that, at
each size, saves at least {PERCENT * _LEAD:g}% of that regret more than `rules-of-thumb` does.

"Shortest" holds only among ordered lists of these rules, and a beam may miss one. The rules and that bar were
chosen after trials on other deals, so where the list stops is a choice and not a finding. The tables show
what a shorter or a longer one gets. Regret is an estimate, so the best list of each length is also played,
on deals that the search never saw."""


def study(lab: Lab) -> Page:
    naive = {size: share_of_gap(run, BOT, "expert", "heavy-first") for size, run in among_naive(lab).items()}
    shares = {"at a table of `expert`": edge_shares(lab), "at a table of `heavy-first`": naive}
    duels = {f"at a table of `{field}`": over_rules_of_thumb(lab, field) for field in ("expert", "tuned")}
    found = [
        *claims_of_most(f"Does `{BOT}` recover most of the edge?", shares, "% of the edge"),
        claim("Does it beat the five tips together? (at a table of `expert`)", gaps_to(lab, "textbook")),
        claim("Does it beat `tuned`? (at a table of `expert`)", gaps_to(lab, "tuned")),
        *claims("Does it beat `rules-of-thumb`?", duels),
    ]
    findings, body = joined([(found, [_RULES]), _standing(lab), _search(lab), _each_rule(lab)])
    duel = (
        "## Against `rules-of-thumb`\n\nThe gap is small, so it has longer runs of its own. "
        f"The hands that `{BOT}` wins beyond it, in percentage points:"
    )
    about = f"The search behind `{BOT}`, and what each of its rules is worth"
    return Page("The shortest rules", about, findings, [*body, duel, exhibits.table(duels)], _headlines(lab))


def among_naive(lab: Lab) -> dict[int, cy.Result]:
    bots = ["expert", BOT, "heavy-first"]
    return {
        size: lab.run(f"naive-{size}", bots, field="heavy-first", players=size, hands=4_000_000)
        for size in lab.some(MAIN_SIZES)
    }


def standings(lab: Lab) -> dict[int, cy.Result]:
    bots = ["expert", BOT, *_RIVALS]
    return {
        size: lab.run(f"players-{size}", bots, field="expert", players=size, hands=4_000_000)
        for size in lab.some(SIZES)
    }


def gaps_to(lab: Lab, rival: str, bot: str = BOT) -> Effects:
    return {size: gap(run, bot, rival) for size, run in standings(lab).items()}


def edge_shares(lab: Lab, bot: str = BOT) -> Effects:
    return {size: share_of_gap(run, bot, "expert", "heavy-first") for size, run in standings(lab).items()}


def over_rules_of_thumb(lab: Lab, field: str) -> Effects:
    bots = [BOT, "rules-of-thumb"]
    return {
        size: gap(lab.run(f"duel-{field}-{size}", bots, field=field, players=size, hands=hands), *bots)
        for size, hands in lab.some(list(_DUEL_HANDS.items()))
    }


def worth_of_each_rule(lab: Lab) -> dict[Rule, Effects]:
    """What the bot wins beyond the same list without that rule."""
    without = {rule: f"{BOT}({name}=0)" for rule, name in zip(CLUB_PLAYER, _PARAMETERS, strict=True)}
    runs = {
        size: lab.run(
            f"each-rule-{size}", [BOT, *without.values()], field="expert", players=size, hands=hands
        )
        for size, hands in lab.some(list(_DUEL_HANDS.items()))
    }
    return {rule: {size: gap(run, BOT, bot) for size, run in runs.items()} for rule, bot in without.items()}


def searched(lab: Lab) -> pd.DataFrame:
    """The share of regret saved, by list and table size: the best of each length, then `rules-of-thumb`."""

    def run_search() -> pd.DataFrame:
        tables = {
            size: search.positions_of(
                "rules-of-thumb",
                RULES,
                players=size,
                hands=lab.length(hands),
                seed=lab.seed(f"search-{size}"),
            )
            for size, hands in lab.some(list(_SEARCHED_HANDS.items()))
        }
        lists = search.best_lists(list(tables.values()), 2 if lab.quick else _LONGEST, _WIDTH)
        lists.append(_names(RULES_OF_THUMB))
        savings = {str(size): [table.saving(names) for names in lists] for size, table in tables.items()}
        return pd.DataFrame({"rules": [" ".join(names) for names in lists], **savings})

    return lab.table("search", run_search).set_index("rules")


def picked(savings: pd.DataFrame) -> search.Names | None:
    found, thumb = savings.iloc[:-1], savings.iloc[-1]
    ahead = found[(found - thumb >= _LEAD).all(axis="columns")]
    return None if ahead.empty else tuple(ahead.index[0].split())


def _names(rules: Sequence[Rule]) -> search.Names:
    return tuple(rule.__name__ for rule in rules)


def _standing(lab: Lab) -> Section:
    edges = {bot: gaps_to(lab, "heavy-first", bot) for bot in ("expert", BOT, *_RIVALS[:-1])}
    shares = {bot: edge_shares(lab, bot) for bot in list(edges)[1:]}
    return [], [
        "## Beside the other bots",
        exhibits.by_size(edges, "Hands won beyond heavy-first", "Percentage points"),
        "Hands won beyond `heavy-first`, in percentage points:",
        exhibits.table(edges),
        "The same, as a percentage of the edge:",
        exhibits.table(shares, signed=False),
    ]


def _search(lab: Lab) -> Section:
    savings = searched(lab)
    lists = [[_BY_NAME[name] for name in names.split()] for names in savings.index[:-1]]
    bots = {len(rules): follower(f"best-of-{len(rules)}", rules) for rules in lists}
    entrants = ["expert", "heavy-first", *bots.values()]
    runs = {
        size: lab.run(f"lengths-{size}", entrants, field="expert", players=size, hands=5_000_000)
        for size in lab.some(MAIN_SIZES)
    }
    shares = {
        length: {size: share_of_gap(run, bot.name, "expert", "heavy-first") for size, run in runs.items()}
        for length, bot in bots.items()
    }
    enough = [length for length in shares if set(most(shares[length]).values()) == {YES}]
    is_shipped = picked(savings) == _names(CLUB_PLAYER)
    findings = [
        Finding(
            "How few rules recover most of the edge at each size?",
            str(enough[0]) if enough else "Unsettled",
            "% of the edge",
            effects_text(shares[enough[0] if enough else len(lists)], signed=False),
        ),
        Finding(
            f"As a check: does `{BOT}` follow the list that the search picks?",
            "Yes" if is_shipped else "No",
            "",
            "",
        ),
    ]
    estimates = (PERCENT * savings).round(1).add_suffix(" players").reset_index(names="Rules, in order")
    estimates.insert(0, "List", [*(bot.name for bot in bots.values()), "rules-of-thumb"])
    used = dict.fromkeys([*(rule for rules in lists for rule in rules), *RULES_OF_THUMB])
    by_length = {f"{size} players": {length: shares[length][size] for length in shares} for size in runs}
    return findings, [
        _SEARCH,
        "The percentage of `heavy-first`'s regret saved, in the search's own positions:",
        estimates,
        "".join(f"- `{rule.__name__}`: {words(rule)}\n" for rule in used),
        "The percentage of the edge recovered, in play:",
        exhibits.table(by_length, rows="Rules", signed=False),
    ]


def _each_rule(lab: Lab) -> Section:
    worths = {f"Rule {number}": each for number, each in enumerate(worth_of_each_rule(lab).values(), 1)}
    findings = [claim(f"Does {rule.lower()} add to the others?", worths[rule]) for rule in worths]
    note = "Hands won beyond the same list without that rule, in percentage points:"
    return findings, ["## Each rule beside the others", note, exhibits.table(worths)]


def _headlines(lab: Lab) -> list[str]:
    shares, tips = edge_shares(lab), gaps_to(lab, "textbook")
    thumb = over_rules_of_thumb(lab, "expert")
    way = "of the way from a naive player to `expert`"
    gets = sentence(
        f"A list of {len(CLUB_PLAYER)} rules", most(shares), f"goes most {way}", f"goes little {way}"
    )
    steps = " ".join(f"({number}) {words(rule)}" for number, rule in enumerate(CLUB_PLAYER, 1))
    beats_tips = sentence(
        "That list", answers(tips), "beats the five traditional tips together", "trails them"
    )
    beats_thumb = sentence("it", answers(thumb), "gains", "loses")
    return [
        f"**{gets}.** In order: {steps} At a table of `expert`, they make up "
        f"{effects_text(shares, signed=False, unit='%')} of what the naive player gives away.",
        f"**{beats_tips}.** At a table of `expert`, its extra wins in 100 hands are {effects_text(tips)}. "
        f"Beside an older list, `rules-of-thumb`, {beats_thumb}: {effects_text(thumb)}.",
        _skill_by_size(among_naive(lab)),
    ]


def _skill_by_size(runs: dict[int, cy.Result]) -> str:
    small, big = min(runs), max(runs)
    found = answers({big: edge(runs[small], "expert") - edge(runs[big], "expert")})
    lead = sentence("Skill", found, "wins more extra hands at a small table", "wins more at a big table")
    rates = {size: of_bot(run, "expert") for size, run in runs.items()}
    return (
        f"**{lead}.** Among naive players, `expert` wins {effects_text(rates, signed=False, unit='%')}. "
        f"A fair share runs from {PERCENT / small:g}% down to {PERCENT / big:g}%."
    )
