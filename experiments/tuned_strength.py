"""Prints the Markdown table of the share of hands that `tuned` wins against a table of each other bot."""

import argparse

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files

SIZES = (4, 6, 10)
SEED = 2024  # not one that `tuned` was made from
_LEFT_OUT = ("tuned", "search", "master")  # a search is too slow to fill a table for this many hands


def cell(field: str, players: int, hands: str) -> str:
    result = cy.tournament("tuned", field=field, players=players, hands=hands, seed=SEED, progress=False)
    rate = result.to_dict()["bots"][0]["win_rate"]
    margin = "?" if rate["high"] is None else f"{100 * (rate['high'] - rate['mean']):.2f}"
    return f"{100 * rate['mean']:.2f} ± {margin}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fields", nargs="*", help="by default the other built-in bots")
    parser.add_argument("--hands", default="500k", help="for each cell")
    options = parser.parse_args(arguments)
    print("| Field |", " | ".join(f"{size} players (par {100 / size:.1f})" for size in SIZES), "|")
    print("|---" * (1 + len(SIZES)) + "|")
    for field in options.fields or [name for name in built_in_files() if name not in _LEFT_OUT]:
        print(
            f"| `{field}` |", " | ".join(cell(field, size, options.hands) for size in SIZES), "|", flush=True
        )


if __name__ == "__main__":
    main()
