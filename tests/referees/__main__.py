"""Plays the same deals and moves here and in each outside program, and stops at a disagreement."""

import argparse
import sys

from tests.referees.comparison import DisagreementError, compare
from tests.referees.programs import PROGRAMS


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.referees", description=__doc__)
    parser.add_argument("deals", type=int, help="against each program")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args(arguments)
    if asked.deals < 1 or asked.seed < 0:
        parser.error("give at least 1 deal, and a seed of 0 or more")
    for program in PROGRAMS:
        seen = compare(program, asked.deals, asked.seed)
        print(
            f"{program.name}: agreed on {seen['deals']:,} deals, {seen['moves']:,} moves, "
            f"{seen['blocks']:,} blocks, and the points of {seen['scored']:,} hands",
            flush=True,
        )


if __name__ == "__main__":
    try:
        main()
    except DisagreementError as error:
        sys.exit(f"disagreement on {error}")
