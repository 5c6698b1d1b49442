"""Whether the ranking depends on how the rules are read, or on house rules."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

import cyprus_sim as cy
from experiments.studies.effects import Effect, edge, gap
from experiments.studies.findings import UNSETTLED, YES, Finding, Page, answer, verdict
from experiments.studies.lab import Lab

BOTS = [
    "expert",
    "tuned",
    "club-player",
    "textbook",
    "end-tracking",
    "draw-counting",
    "heavy-first",
    "random",
]


class Change(NamedTuple):
    option: str
    value: Any
    preset: str = "standard"
    players: int = 6

    @property
    def label(self) -> str:
        return f"{self.option}={self.value}".lower().removeprefix("preset=")


_READINGS = [
    *(Change("opening", opening) for opening in ("highest-double", "top-double")),
    Change("arms_first", False),
    *(Change("draw", draw) for draw in ("one", "never")),
    *(Change("reserve", reserve) for reserve in (1, 2)),
    Change("spinner_pips", "zero"),
    Change("block_points", "others-minus-own"),
    Change("block_tie", "nobody"),
    Change("rounds", 3),
    Change("hand_size", 5),
    Change("top_pip", 9, players=4),
    Change("partner_pips", "exclude", "team"),
    Change("team_block", "lowest-team", "team"),
    Change("fives", "sum-of-ends", "scoring"),
]
_HOUSE_RULES = [
    Change("draw", 3),
    *(Change("opening", opening) for opening in ("draw-for-double", "last-winner")),
    *(Change("double_again", True, players=players) for players in (6, 4)),
    Change("double_blank", 50),
    *(Change("tally", "penalty", players=players) for players in (6, 4)),
]
_GROUPS = {
    "each other reading": _READINGS,
    "each house rule": _HOUSE_RULES,
    "`star`": [Change("preset", "star", players=players) for players in (6, 4)],
}
_IN_WORDS = {
    "double_again=true": "a double earns another turn",
    "fives=sum-of-ends": "fives are scored on the sum of the ends",
    "tally=penalty": "losers are charged their pips",
}
_HOLDS, _CHANGES = "holds", "changes"
_MATCHES = 400_000
_CLEAR = 1.0  # percentage points
_METHOD = f"""\
{len(BOTS)} bots of [the league](../league/README.md) take turns at one table, in matches, so that rulings on
points count too. Each other reading, and each [house rule](../../docs/reference/rules.md#house-rules),
changes one option. A pair of bots is *clear* if it is at least {_CLEAR:g} percentage point apart under the
standard rulings. The ranking *changes* if some pair is told apart under both rules, in opposite orders. It
*holds* if none is, and every clear pair is told apart in its old order. Otherwise it is unsettled. Each
run's intervals hold for all its pairs together.

No bot was tuned or trained for a changed option, so a change of ranking speaks of these bots, and not of the
best play under that rule. `expert` and `tuned` did learn `star`."""


@dataclass(frozen=True)
class Trial:
    change: Change
    base: cy.Result
    run: cy.Result

    @property
    def label(self) -> str:
        change = self.change
        return f"`{change.label}`" + f" at {change.players} players" * (change.players != 6)

    @property
    def overtakes(self) -> list[str]:
        return [
            f"{b} overtakes {a}"
            for a, b in _PAIRS
            if _is_ahead(self.base, a, b) and _is_ahead(self.run, b, a)
        ]

    @property
    def outcome(self) -> str:
        if self.overtakes:
            return _CHANGES
        clear = [pair for pair in _PAIRS if gap(self.base, *pair).mean >= _CLEAR]
        return _HOLDS if clear and all(_is_ahead(self.run, *pair) for pair in clear) else UNSETTLED

    @property
    def experts_change(self) -> Effect:
        return edge(self.run, "expert") - edge(self.base, "expert")


_PAIRS = [(a, b) for a in BOTS for b in BOTS if a != b]


def study(lab: Lab) -> Page:
    groups = {group: [_trial(lab, each) for each in lab.some(changes)] for group, changes in _GROUPS.items()}
    trials = [trial for some in groups.values() for trial in some]
    bases = {_table_name(trial.change): trial.base for trial in trials}
    body: list[object] = [_METHOD]
    for group, some in groups.items():
        body += [f"## Under {group}", _table(some)]
    orders = [(table, "the rulings", _order(run)) for table, run in bases.items()]
    orders += [(_table_name(trial.change), trial.change.label, _order(trial.run)) for trial in trials]
    body += ["## The order, best first", pd.DataFrame(orders, columns=["Table", "Change", "Order"])]
    findings = [_finding(group, some) for group, some in groups.items()]
    about = "Whether the ranking survives other readings of the rules, and house rules"
    return Page("Do the rulings matter?", about, findings, body, [_headline(trials)])


def _trial(lab: Lab, change: Change) -> Trial:
    def run(name: str, **options: Any) -> cy.Result:
        rules = cy.Rules(**{"preset": change.preset, "players": change.players, **options})
        return lab.run(name, BOTS, rules=rules, matches=_MATCHES // (4 if change.players == 4 else 1))

    table = f"{change.preset}-{change.players}"
    changed = f"{table}-{change.label.replace('=', '-')}"
    return Trial(change, run(table), run(changed, **{change.option: change.value}))


def _is_ahead(run: cy.Result, a: str, b: str) -> bool:
    return answer(gap(run, a, b), len(_PAIRS) // 2, 0) == YES


def _table_name(change: Change) -> str:
    return f"{change.preset}, {change.players} players"


def _order(run: cy.Result) -> str:
    return ", ".join(run.win_rates.sort_values("mean", ascending=False, kind="stable")["bot"])


def _table(trials: list[Trial]) -> pd.DataFrame:
    rows = [
        {
            "Table": _table_name(trial.change),
            "Change": trial.change.label,
            "expert above par, percentage points": edge(trial.run, "expert").text(),
            "Before the change": edge(trial.base, "expert").text(),
            "Ranking": trial.outcome,
            "Overtakes": "; ".join(trial.overtakes),
        }
        for trial in trials
    ]
    return pd.DataFrame(rows)


def _finding(group: str, trials: list[Trial]) -> Finding:
    most = max(trials, key=lambda trial: abs(trial.experts_change.mean))
    return Finding(
        f"Does the ranking hold under {group}?",
        verdict({trial.label: trial.outcome for trial in trials}),
        "Largest change in `expert`'s matches won, percentage points",
        f"{most.experts_change.text()} with {most.label}",
    )


def _headline(trials: list[Trial]) -> str:
    outcomes = [trial.outcome for trial in trials]
    changed = [trial for trial in trials if trial.outcome == _CHANGES]
    upsets = [trial for trial in changed if any(pair.endswith(" expert") for pair in trial.overtakes)]
    parts = [
        f"**The bots keep their order in {outcomes.count(_HOLDS)} of {len(trials)} trials of other rules,** "
        f"apart from pairs that were within {_CLEAR:g} win in 100 matches; {outcomes.count(UNSETTLED)} are "
        "unsettled.",
        f"The order changes when {_in_words(changed)}." if changed else "",
        f"`expert` itself is overtaken when {_in_words(upsets)}." if upsets else "",
    ]
    return " ".join(filter(None, parts))


def _in_words(trials: list[Trial]) -> str:
    labels = dict.fromkeys(trial.change.label for trial in trials)
    return ", or ".join(_IN_WORDS.get(label, f"`{label}`") for label in labels)
