"""Whether the ranking depends on how the rules are read."""

from typing import Any

import pandas as pd

import cyprus_sim as cy
from experiments.studies.effects import Effect, edge, gap
from experiments.studies.findings import UNSETTLED, YES, Finding, Page, answer, verdict
from experiments.studies.lab import Lab
from experiments.studies.league import BOTS

# By the rules that they change: the other readings.
_READINGS: dict[tuple[str, int], list[dict[str, Any]]] = {
    ("standard", 6): [
        *({"opening": opening} for opening in ("highest-double", "top-double")),
        {"arms_first": False},
        *({"draw": draw} for draw in ("one", "never")),
        *({"reserve": reserve} for reserve in (1, 2)),
        {"spinner_pips": "zero"},
        {"block_points": "others-minus-own"},
        {"block_tie": "nobody"},
        {"rounds": 3},
        {"hand_size": 5},
        {"preset": "star"},
    ],
    ("standard", 4): [{"top_pip": 9}, {"preset": "star"}],
    ("team", 6): [{"partner_pips": "exclude"}, {"team_block": "lowest-team"}],
    ("scoring", 6): [{"fives": "sum-of-ends"}],
}
_MATCHES = 360_000
_CLEAR = 1.0  # points of win rate
_METHOD = f"""\
The bots of [the league](../league/README.md) share a table, in matches, so that rulings on points count
too. Each other reading changes one option. A pair of bots is *clear* if it is at least {_CLEAR:g} point
of win rate apart under the rulings. The ranking *changes* if some pair is told apart under both readings,
in opposite orders. It *holds* if none is, and every clear pair is told apart in its old order. Otherwise
it is unsettled. Each run's intervals hold for all its pairs together. `tuned` was not trained on any
other reading."""


def study(lab: Lab) -> Page:
    rows = []
    for (preset, players), readings in lab.some(list(_READINGS.items())):
        base = _run(lab, f"{preset}-{players}", cy.Rules(preset, players=players))
        rows.append({"Rules": f"{preset}, {players} players", "Reading": "the rulings", **_ranking(base)})
        for reading in lab.some(readings):
            ((option, value),) = reading.items()
            label = f"{option}={value}".lower().removeprefix("preset=")
            rules = cy.Rules(**{"preset": preset, "players": players, **reading})
            run = _run(lab, f"{preset}-{players}-{label.replace('=', '-')}", rules)
            outcome, swaps = _outcome(base, run)
            rows.append(
                {"Rules": f"{preset}, {players} players", "Reading": label, **_ranking(run)}
                | {"Ranking": outcome, "Overtakes": swaps, "players": players}
                | {"change": edge(run, "tuned") - edge(base, "tuned")}
            )
    others = [row for row in rows if "change" in row]
    findings = [
        _finding(
            "Does the ranking hold under each other reading?", [r for r in others if r["Reading"] != "star"]
        ),
        _finding("Does it hold under `star`?", [row for row in others if row["Reading"] == "star"]),
    ]
    table = pd.DataFrame(rows).astype(object).fillna("")
    body = [
        _METHOD,
        table[["Rules", "Reading", "tuned above par", "Ranking", "Overtakes"]],
        "## The order, best first",
        table[["Rules", "Reading", "Order"]],
    ]
    return Page("Do the rulings matter?", findings, body)


def _run(lab: Lab, name: str, rules: cy.Rules) -> cy.Result:
    return lab.run(name, BOTS, rules=rules, matches=_MATCHES // (4 if rules.players == 4 else 1))


def _ranking(run: cy.Result) -> dict[str, Any]:
    return {"tuned above par": edge(run, "tuned").text(), "Order": ", ".join(run.ratings["bot"])}


def _outcome(base: cy.Result, run: cy.Result) -> tuple[str, str]:
    pairs = [(a, b) for a in BOTS for b in BOTS if a != b]

    def is_ahead(result: cy.Result, a: str, b: str) -> bool:
        return answer(gap(result, a, b), len(pairs) // 2, 0) == YES

    if swaps := [f"{b} overtakes {a}" for a, b in pairs if is_ahead(base, a, b) and is_ahead(run, b, a)]:
        return "changes", "; ".join(swaps)
    clear = [pair for pair in pairs if gap(base, *pair).mean >= _CLEAR]
    return "holds" if clear and all(is_ahead(run, *pair) for pair in clear) else UNSETTLED, ""


def _finding(question: str, rows: list[dict[str, Any]]) -> Finding:
    labels = [
        f"`{row['Reading']}`" + f" at {row['players']} players" * (row["players"] != 6 or len(rows) < 3)
        for row in rows
    ]
    changes: dict[str, Effect] = {label: row["change"] for label, row in zip(labels, rows, strict=True)}
    most = max(changes, key=lambda label: abs(changes[label].mean))
    return Finding(
        question,
        verdict({label: row["Ranking"] for label, row in zip(labels, rows, strict=True)}),
        f"The edge of `tuned` moves most under {most}: {changes[most].text()}",
    )
