"""How often the intervals of advice on a table as it stands hold the figures of a long run.

python -m experiments.table_coverage
"""

import itertools
from collections.abc import Iterator

import pandas as pd

import cyprus_sim as cy
from experiments.advice_coverage import holds
from experiments.standing_positions import RULE_SETS, as_it_stands, random_position
from experiments.standing_tables import TOLD

SAMPLES, SEEDS, LONG_RUN = 10_000, 25, 300_000
RARE = "I hold 6-5 4-3 3-3 2-1\nothers 1 5 4\nends 6 3 3 0\n"  # few hands leave one seat so far ahead


def tables() -> Iterator[tuple[str, str]]:
    """For each set of rules and of facts, a position with a choice."""
    for rules, (number, facts) in itertools.product(RULE_SETS[:4], enumerate(TOLD)):
        games = (random_position(rules, seed) for seed in itertools.count(100 * number))
        game = next(game for game in games if len(game.legal_moves()) > 1)
        yield f"{rules}; {', '.join(facts) or 'no optional fact'}", as_it_stands(game, facts)
    yield "a rare table", RARE


def moves_of(table: str, samples: int, seed: int) -> pd.DataFrame:
    advice = cy.advise(table, samples=samples, rollout="tuned", opponents="tuned", seed=seed)
    return advice.moves.set_index("move").sort_index()


def coverage(table: str) -> dict[str, float]:
    truth = moves_of(table, LONG_RUN, SEEDS)
    runs = [moves_of(table, SAMPLES, seed) for seed in range(SEEDS)]
    best = str(truth["wins_mean"].idxmax())
    rows = [
        {
            "wins": holds(moves, "wins_", truth["wins_mean"]).mean(),
            "points": holds(moves, "points_", truth["points_mean"]).mean(),
            "best kept": not moves.loc[best, "is_worse"],
        }
        for moves in runs
    ]
    return {str(name): float(share) for name, share in pd.DataFrame(rows).mean().items()}


def main() -> None:
    found = 100 * pd.DataFrame({name: coverage(table) for name, table in tables()}).T
    print(f"Intervals that hold, %: {SEEDS} seeds of {SAMPLES:,} samples, against {LONG_RUN:,} samples")
    print(found.round(1).to_string(), found.agg(["mean", "min"]).round(1).to_string(), sep="\n\n")


if __name__ == "__main__":
    main()
