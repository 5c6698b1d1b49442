"""How often the intervals of `advise` hold the figures of a long run.

python -m experiments.advice_coverage
"""

import random
from collections.abc import Iterator

import pandas as pd

import cyprus_sim as cy

TABLES = [("standard", 4), ("standard", 6), ("team+scoring", 10), ("star", 5)]
PARTS_OF_HAND = (0.1, 0.5, 0.8)
SAMPLES, SEEDS, LONG_RUN = 400, 100, 100_000


def positions(preset: str, players: int) -> Iterator[cy.View]:
    """Early, midway and late in a hand, each from a deal of its own."""
    for seed, part in enumerate(PARTS_OF_HAND):
        game, chance, views = cy.Game(preset, players=players, seed=seed), random.Random(seed), []
        while not game.hand_over:
            views += [game.view()] if len(game.legal_moves()) > 1 else []
            game.play(chance.choice(game.legal_moves()))
        yield views[int(part * len(views))]


def holds(rows: pd.DataFrame, prefix: str, truth: "pd.Series[float]") -> "pd.Series[bool]":
    return truth.between(rows[f"{prefix}low"] - 1e-9, rows[f"{prefix}high"] + 1e-9)


def coverage(view: cy.View) -> dict[str, float]:
    long_run = cy.advise(view, samples=LONG_RUN, seed=SEEDS)
    truth = long_run.moves.set_index("move")
    advices = [cy.advise(view, samples=SAMPLES, seed=seed) for seed in range(SEEDS)]
    rows = []
    for advice in advices:
        moves, lacks = advice.moves.set_index("move"), advice.lacks
        wins, points = (truth.loc[moves.index, figure] for figure in ("wins_mean", "points_mean"))
        rows.append(
            {
                "wins": holds(moves, "wins_", wins).mean(),
                "points": holds(moves, "points_", points).mean(),
                "all gaps": holds(moves, "gap_", wins.iloc[0] - wins).all(),
                "best kept": not moves.loc[wins.idxmax(), "is_worse"],
                "lacks": holds(lacks, "", long_run.lacks["mean"])[~lacks.is_proven].mean(),
            }
        )
    return {str(name): float(share) for name, share in pd.DataFrame(rows).mean().items()}


def main() -> None:
    found = {
        (preset, players, len(view.played), len(view.moves)): coverage(view)
        for preset, players in TABLES
        for view in positions(preset, players)
    }
    table = 100 * pd.DataFrame(found).T.rename_axis(["rules", "players", "tiles played", "moves"])
    print(f"Intervals that hold, %: {SEEDS} seeds of {SAMPLES} samples, against {LONG_RUN:,} samples")
    print(table.round(1).to_string(), table.agg(["mean", "min"]).round(1).to_string(), sep="\n\n")


if __name__ == "__main__":
    main()
