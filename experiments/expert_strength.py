"""Prints Markdown tables of how often `expert` and `master` win, as the one challenger.

python -m experiments.expert_strength tuned    # `expert` against `tuned`, at every size: a minute
python -m experiments.expert_strength fields   # against every other bot, by rules: a minute
python -m experiments.expert_strength master   # about 40 minutes
"""

import argparse
import itertools
from collections.abc import Iterator
from typing import Any

import cyprus_sim as cy
from cyprus_sim._bots.finding import built_in_files

SEED = 1313  # not one that either bot was trained or set up with
EXPERTS_HANDS = 3_000_000
SIZES = range(4, 11)
PRESETS = ("standard", "team", "scoring", "blind", "star")
FIELDS = [name for name in built_in_files() if name not in ("expert", "master", "search")]
# A cell plays on until it is clear. As it looks several times, it asks for far more than a 95% interval.
LENGTHS = (3_000, 15_000, 75_000, 400_000, 2_000_000)
CLEAR = 3.5  # standard errors
MASTERS_TRIALS = [
    ("tuned", 4, 40_000),
    ("tuned", 6, 48_000),
    ("tuned", 10, 40_000),
    ("expert", 4, 8_000),
    ("expert", 6, 48_000),
    ("textbook", 4, 12_000),  # of which it has no model
]


def win_rate(bot: str, options: argparse.Namespace, games: int, unit: str = "hands", **table: Any) -> Any:
    length: Any = {unit: 20 if options.quick else games}
    result = cy.tournament(bot, **table, **length, seed=SEED, workers=options.workers, progress=False)
    return {**result.to_dict()["bots"][0]["win_rate"], "par": result.par}


def percent(rate: Any, less: float = 0) -> str:
    margin = "?" if rate["high"] is None else f"{100 * (rate['high'] - rate['mean']):.2f}"
    return f"{100 * (rate['mean'] - less):.2f} ± {margin}"


def against_tuned(options: argparse.Namespace) -> Iterator[str]:
    yield "| Players | Par, % | Hands won, % |\n|---|---|---|"
    for players in SIZES:
        rate = win_rate("expert", options, EXPERTS_HANDS, field="tuned", players=players)
        yield f"| {players} | {100 / players:.2f} | {percent(rate)} |"


def against_fields(options: argparse.Namespace) -> Iterator[str]:
    yield "| Rules | Games | Tables clearly beaten | Least gain over par, percentage points | Not clear |"
    yield "|---|---|---|---|---|"
    for preset, unit in itertools.product(PRESETS, ("hands", "matches")):
        sizes = (6, 8, 10) if preset == "team" else SIZES
        rates = {
            f"`{field}` at {players}": until_clear(options, unit, field=field, rules=preset, players=players)
            for players, field in itertools.product(sizes[:1] if options.quick else sizes, FIELDS)
        }
        unclear = [
            f"{table}: {percent(rate, rate['par'])}" for table, rate in rates.items() if lead(rate) < CLEAR
        ]
        table, least = min(rates.items(), key=lambda pair: pair[1]["mean"] - pair[1]["par"])
        beaten = f"{len(rates) - len(unclear)} of {len(rates)}"
        closest = f"{percent(least, least['par'])}, {table}"
        yield f"| `{preset}` | {unit} | {beaten} | {closest} | {'; '.join(unclear) or 'none'} |"


def until_clear(options: argparse.Namespace, unit: str, **table: Any) -> Any:
    for games in LENGTHS[:1] if options.quick else LENGTHS:
        rate = win_rate("expert", options, games, unit, **table)
        if abs(lead(rate)) >= CLEAR:
            break
    return rate


def lead(rate: Any) -> float:
    """Over par, in standard errors."""
    return float((rate["mean"] - rate["par"]) / rate["se"]) if rate["se"] else 0.0


def of_master(options: argparse.Namespace) -> Iterator[str]:
    yield "| Field | Players | Hands | Par, % | `master`, % | `expert`, % |\n|---|---|---|---|---|---|"
    for field, players, hands in MASTERS_TRIALS:
        rate = win_rate("master", options, hands, field=field, players=players)
        without = win_rate("expert", options, EXPERTS_HANDS, field=field, players=players)
        rates = f"{100 / players:.2f} | {percent(rate)} | {percent(without)}"
        yield f"| `{field}` | {players} | {hands:,} | {rates} |"


TABLES = {"tuned": against_tuned, "fields": against_fields, "master": of_master}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--workers", help="how many processes play; by default one for each core")
    parser.add_argument("--quick", action="store_true", help="a few hands a row: a smoke test")
    options = parser.parse_args(arguments)
    for line in TABLES[options.table](options):
        print(line, flush=True)


if __name__ == "__main__":
    main()
