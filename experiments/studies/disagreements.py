"""Where `expert` and each of the five tips disagree, and what obeying the tip costs."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd

import cyprus_sim as cy
from cyprus_sim import features
from experiments.studies import exhibits
from experiments.studies.effects import PERCENT, of_row
from experiments.studies.findings import Effects, Page, Picture, Section, capital, claim, joined
from experiments.studies.lab import MAIN_SIZES, Lab
from experiments.studies.tips import TIPS

_EXPERT: Callable[[cy.View, cy.Move], float] = cy.bot("expert")
_OVERRULES = 1e6  # a weight beside which the network's chances only break ties
_HANDS = {4: 40_000, 6: 80_000, 10: 160_000}
_KINDS = 3
_METHOD = """\
For each tip, a bot plays the move that [the tip](../../docs/reference/features.md#the-five-tips) rates
highest, and lets `expert` choose among those that it rates alike. So it differs from `expert` only where the
tip forbids `expert`'s move. Both play at a table of `expert`, and
[`compare --why`](../../docs/methods/why.md) plays both moves on at every disagreement.

The phases are the `lead`; the `cross`, while arms wait for a first tile; the `endgame`, once someone holds at
most two tiles; and the `middle`. [The five tips](../tips/README.md) names each tip's bot.

The cost is that of obeying a tip *always*, for a player who otherwise knows better. A tip that rates moves
finely overrules more often. The same study has what each gains a player who knows
less."""


@cy.strategy
def obeying(
    view: cy.View,
    move: cy.Move,
    pips: float = 0,
    end_tracking: float = 0,
    draw_counting: float = 0,
    keep_arm: float = 0,
    least_flexible: float = 0,
) -> float:
    """Obeys the tip whose parameter is 1, and otherwise plays as `expert`."""
    tip = (
        pips * features.pips(view, move)
        + end_tracking * features.end_tracking(view, move)
        + draw_counting * features.draw_counting(view, move)
        + keep_arm * features.keep_arm(view, move)
        + least_flexible * features.least_flexible(view, move)
    )
    return _OVERRULES * tip + _EXPERT(view, move)


def study(lab: Lab) -> Page:
    runs = {
        bot: {size: _compare(lab, bot, size) for size in lab.one(MAIN_SIZES)} for bot in lab.one(list(TIPS))
    }
    whys = {bot: {size: run.to_dict()["why"] for size, run in runs[bot].items()} for bot in runs}
    changes = {bot: {size: -of_row(why["total"]) for size, why in whys[bot].items()} for bot in whys}
    shares = {
        bot: [_percent(why["disagreements"], why["decisions"]) for why in whys[bot].values()] for bot in whys
    }
    findings, body = joined([_section(bot, runs[bot], whys[bot], changes[bot]) for bot in runs])
    overview = [
        _METHOD,
        "Change in hands won by obeying each tip, in percentage points:",
        exhibits.table(changes),
        "The percentage of `expert`'s choices that each forbids:",
        pd.DataFrame({"Players": lab.one(MAIN_SIZES), **shares}),
    ]
    about = "Where `expert` breaks each tip, and what obeying it costs"
    return Page("Where expert breaks the tips", about, findings, [*overview, *body])


def _compare(lab: Lab, bot: str, size: int) -> cy.Comparison:
    obedient = obeying(**{TIPS[bot].feature: 1})
    settings = {"field": "expert", "players": size, "hands": 10_000, "why_hands": _HANDS[size]}
    return lab.run_of(cy.compare, f"{bot}-{size}", "expert", obedient, least=1, **settings)


def _percent(part: int, whole: int) -> int:
    return round(PERCENT * part / max(whole, 1))


def _section(bot: str, runs: dict[int, cy.Comparison], whys: dict[int, Any], changes: Effects) -> Section:
    tip = capital(TIPS[bot].words)
    finding = claim(f"*{tip}*: does always obeying it cost `expert` hands?", changes, lower=True)
    phases = {
        f"{size} players": {row["phase"]: -of_row(row) for row in why["by_phase"]}
        for size, why in whys.items()
    }
    size = min(whys)
    body = [
        f"## {tip}",
        "The change in hands won, in percentage points, by the phase of the hand:",
        exhibits.table(phases, rows="Phase"),
        f"At {size} players, the kinds of disagreement whose cost most exceeds their share of the cases. "
        "They overlap.",
        _kinds(whys[size], TIPS[bot].feature),
        *_example(bot, runs[size], whys[size]),
    ]
    return [finding], body


def _kinds(why: dict[str, Any], tips_own: str) -> pd.DataFrame:
    def beyond_its_share(row: dict[str, Any]) -> float:
        return float(row["mean"] - why["total"]["mean"] * row["disagreements"] / why["disagreements"])

    others = [row for row in why["by_feature"] if row["feature"] != tips_own]
    # Several features can mark the same moves. The first stands for them.
    distinct = {row["disagreements"]: row for row in reversed(others)}
    rows = [
        (_named(row["kind"]), _percent(row["disagreements"], why["disagreements"]), (-of_row(row)).text())
        for row in sorted(distinct.values(), key=beyond_its_share, reverse=True)[:_KINDS]
    ]
    return pd.DataFrame(
        rows, columns=["Kind", "% of disagreements", "Change in hands won, percentage points"]
    )


def _named(kind: str) -> str:
    return re.sub(r"\b[AB]\b", lambda letter: "expert" if letter[0] == "A" else "the tip", kind)


def _example(bot: str, run: cy.Comparison, why: dict[str, Any]) -> list[object]:
    if not why["examples"]:
        return []
    example = why["examples"][0]
    game = cy.Game(run.result.rules, seed=run.result.seed, deal=example["deal"])
    for move in filter(None, example["plays"].split(", ")):
        game.play(move)
    caption = (
        f"Here `expert` plays {example['a']}, and the tip {example['b']}. Obeying changes the chance to win "
        f"by {(-of_row(example)).text()} percentage points, over {example['samples']:,} deals of the hidden "
        "tiles."
    )
    return [caption, Picture(f"against-{bot}", game.to_svg(example["seat"]))]
