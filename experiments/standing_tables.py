"""Checks the histories that `advise` samples for a table as it stands, against the real hands.

Run `python -m experiments.standing_tables [POSITIONS]`; the default is 20 for each set of rules.
"""

import sys
from collections import defaultdict
from typing import Any

import numpy as np

import cyprus_sim as cy
from cyprus_sim._advice.standing.histories import Histories
from cyprus_sim._engine import masks
from experiments.standing_positions import FACTS, RULE_SETS, as_it_stands, random_position, read_table

TOLD = [FACTS, (), ("lead", "knocks", "boneyard"), ("table", "lead")]
EDGES = [0.1, 0.3, 0.5, 0.7, 0.9]
SAMPLES = 200


def forecasts(game: cy.Game, histories: Histories) -> dict[str, list[tuple[float, bool]]]:
    """For each kind of question: the share of the histories that say yes, and the truth."""
    found = np.concatenate(histories.groups(SAMPLES))
    tables = histories.tables(found)

    def share(is_so: Any) -> float:
        return round(float(np.average(is_so, weights=found["weight"])), 9)

    view, rules = game.view(), game.rules
    suits, others = range(rules.top_pip + 1), [seat for seat in range(rules.players) if seat != view.seat]
    return {
        "A seat lacks a suit": [
            (
                share(tables["held"][:, seat] & masks.SUIT[suit] == 0),
                not any(tile.has(suit) for tile in game.held[seat]),
            )
            for seat in others
            for suit in suits
        ],
        "A tile is on the table": [
            (share(tables["played"] & masks.mask_of([tile]) != 0), tile in view.played)
            for tile in masks.tiles_in(int(masks.SET_OF[rules.top_pip]))
        ],
        "A seat opened": [(share(tables["opener"] == seat), view.opener == seat) for seat in others],
        "A double is the spinner": [
            (share(tables["spinner"] == suit), view.spinner == suit) for suit in suits
        ],
        "The boneyard is at most so large": [
            (share(tables["boneyard"] <= size), view.boneyard_size <= size) for size in range(40)
        ],
    }


def main(count: int) -> None:
    found: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    refused = 0
    for rules in RULE_SETS:
        for seed in range(count):
            game = random_position(rules, seed)
            try:
                histories = Histories(read_table(as_it_stands(game, TOLD[seed % len(TOLD)])), seed)
            except cy.InputError as error:
                refused += 1
                print(f"{rules}, seed {seed}: {error}")
                continue
            for question, pairs in forecasts(game, histories).items():
                found[question] += pairs
    print(f"{refused} of {count * len(RULE_SETS)} real positions were refused.")
    print("By the share of the histories, the mean share and how often it was true, in % (cases):")
    for question, pairs in found.items():
        shares, truths = np.array([pair for pair in pairs if 0 < pair[0] < 1]).T
        bins = np.digitize(shares, EDGES)
        cells = [
            f"{100 * shares[is_in].mean():.0f} / {100 * truths[is_in].mean():.0f} ({is_in.sum()})"
            for is_in in (bins == place for place in np.unique(bins))
        ]
        print(f"| {question} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
