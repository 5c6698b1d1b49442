"""Prints the Markdown tables of how often `search` wins, by field and by samples, in about 10 minutes."""

import argparse
from pathlib import Path

import cyprus_sim as cy

SEED = 606  # not one that `search` was set up with
# The bot, its field, the table size and the hands.
FIELDS = [
    ("search", "tuned", 4, 2_000),
    ("search", "tuned", 6, 9_000),
    ("search", "tuned", 10, 6_000),
    ("search(opponents=heavy-first)", "heavy-first", 4, 4_000),
]
CURVE = [(f"search(samples={samples})", "tuned", 4, 2_000) for samples in (10, 40, 160, 640)]


def row(bot: str, field: str, players: int, hands: int, options: argparse.Namespace) -> str:
    out = options.out and options.out / f"{bot}-{field}-{players}".replace("=", "-")
    hands = players if options.quick else hands
    result = cy.tournament(bot, field=field, players=players, hands=hands, seed=SEED, out=out, progress=False)
    rate = result.to_dict()["bots"][0]["win_rate"]
    margin = "?" if rate["high"] is None else f"{100 * (rate['high'] - rate['mean']):.1f}"
    won = f"{100 * rate['mean']:.1f} ± {margin}"
    return f"| `{bot}` | `{field}` | {players} | {result.hands:,} | {100 * result.par:.1f} | {won} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="a folder that keeps the runs, so that they resume")
    parser.add_argument("--quick", action="store_true", help="one deal a row: a smoke test")
    options = parser.parse_args(arguments)
    for rows in (FIELDS, CURVE):
        print("\n| Challenger | Field | Players | Hands | Par, % | Won, % |\n|---|---|---|---|---|---|")
        for settings in rows:
            print(row(*settings, options), flush=True)


if __name__ == "__main__":
    main()
