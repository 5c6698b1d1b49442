"""Prints Markdown tables of how often `search` wins, by field and by samples: 10 minutes on two cores."""

import argparse
from pathlib import Path
from typing import NamedTuple

import cyprus_sim as cy

SEED = 606  # not one that `search` was set up with


class Trial(NamedTuple):
    name: str
    bot: str
    field: str
    players: int
    hands: int


FIELDS = [
    Trial("tuned-4", "search", "tuned", 4, 3_000),
    Trial("tuned-6", "search", "tuned", 6, 12_000),
    Trial("tuned-10", "search", "tuned", 10, 6_000),
    Trial("heavy-first-4", "search(opponents=heavy-first)", "heavy-first", 4, 6_000),
]
CURVE = {
    samples: Trial(f"samples-{samples}", f"search(samples={samples})", "tuned", 4, 3_000)
    for samples in (10, 40, 160, 640)
}


def row(trial: Trial, options: argparse.Namespace) -> str:
    name, bot, field, players, hands = trial
    result = cy.tournament(
        bot,
        field=field,
        players=players,
        hands=players if options.quick else hands,
        seed=SEED,
        workers=options.workers,
        out=options.out and options.out / name,
        progress=False,
    )
    rate = result.to_dict()["bots"][0]["win_rate"]
    margin = "?" if rate["high"] is None else f"{100 * (rate['high'] - rate['mean']):.1f}"
    won = f"{100 * rate['mean']:.1f} ± {margin}"
    return f"| `{bot}` | `{field}` | {players} | {result.hands:,} | {100 * result.par:.1f} | {won} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="a folder that keeps the runs, so that they resume")
    parser.add_argument("--workers", help="how many processes play; by default one for each core")
    parser.add_argument("--quick", action="store_true", help="one deal a row: a smoke test")
    options = parser.parse_args(arguments)
    for trials in (FIELDS, CURVE.values()):
        print("\n| Challenger | Field | Players | Hands | Par, % | Won, % |\n|---|---|---|---|---|---|")
        for trial in trials:
            print(row(trial, options), flush=True)


if __name__ == "__main__":
    main()
