"""Checks over many seeds that intervals cover, and that `compare` is honest and quick. Prints Markdown."""

import argparse
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import cyprus_sim as cy

QUIETLY: dict[str, Any] = {"workers": 1, "progress": False}
LONG_RUN_SEED = 10**9  # not one of the seeds under test
ONE_POINT_SHARE = 0.338  # of heaviest moves, at which `sometimes_heavy` wins one point more than `random`


@cy.strategy
def mirror_random(view: cy.View) -> cy.Move:
    """As strong as `random`, but counts the moves from the other end."""
    return view.moves[len(view.moves) - 1 - int(view.random() * len(view.moves))]


@cy.strategy
def sometimes_heavy(view: cy.View, share: float = ONE_POINT_SHARE) -> cy.Move:
    """Plays the heaviest tile in this share of its turns, and otherwise any move."""
    if view.random() < share:
        return view.heaviest_move
    return view.moves[int(view.random() * len(view.moves))]


class Format(NamedTuple):
    settings: dict[str, Any]
    unit: str
    games: int  # in each seed's run


_TWO, _THREE = ["heavy-first", "random"], ["heavy-first", "random", mirror_random]
FORMATS = {
    "shared table": Format({"bots": _TWO, "players": 5}, "hands", 1000),
    "field": Format({"bots": _TWO, "field": "heavy-first", "players": 4}, "hands", 2000),
    "mixed field": Format({"bots": _TWO, "field": _TWO, "players": 4}, "hands", 2000),
    "teams": Format({"bots": _TWO, "rules": "team"}, "hands", 1000),
    "matches": Format({"bots": _TWO, "players": 6}, "matches", 400),
    "league": Format({"bots": _THREE, "league": True}, "hands", 3000),
}
# The bot is `random`, whose figures vary in every format.
FIGURES: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {
    "win rate": lambda summary: summary["bots"][1]["win_rate"],
    "points per hand": lambda summary: summary["bots"][1]["points_per_hand"],
    "points per win": lambda summary: summary["bots"][1]["points_per_win"],
    "hands blocked": lambda summary: summary["game"]["blocked"],
}


def covers(figure: dict[str, Any], truth: float) -> bool:
    """A missing interval counts as a miss."""
    return figure["low"] is not None and bool(figure["low"] <= truth <= figure["high"])


def coverage(name: str, seeds: int, long_run: int) -> dict[str, float]:
    """By figure, the share of seeds whose interval holds the value of a run `long_run` times as long."""
    settings, unit, games = FORMATS[name]

    def play(seed: int, count: int) -> dict[str, Any]:
        length: dict[str, Any] = {unit: count}
        return cy.tournament(**settings, **length, seed=seed, **QUIETLY).to_dict()

    truth, hits = play(LONG_RUN_SEED, games * long_run), Counter[str]()
    for seed in range(seeds):
        summary = play(seed, games)
        hits.update({key: covers(read(summary), read(truth)["mean"]) for key, read in FIGURES.items()})
        pairs = zip(summary["differences"], truth["differences"], strict=True)
        hits["all differences in wins"] += all(covers(a["win_rate"], b["win_rate"]["mean"]) for a, b in pairs)
    return {key: count / seeds for key, count in hits.items()}


def duels(bot: cy.Bot, seeds: int, hands: int) -> list[cy.Comparison]:
    return [cy.compare(bot, "random", hands=hands, seed=seed, **QUIETLY) for seed in range(seeds)]


def false_winners(seeds: int, hands: int) -> float:
    """The share of seeds in which one of two equally strong bots is declared the better."""
    return sum(duel.verdict in ("a", "b") for duel in duels(mirror_random, seeds, hands)) / seeds


# What `heavy-first` and `random` are compared in, and to which precision.
PRECISE: dict[str, dict[str, Any]] = {
    "wins in a mixed field": {"field": _TWO, "precision": 2},
    "penalty points": {"rules": cy.Rules(tally="penalty"), "objective": "points", "precision": 0.4},
}


def coverage_at_precision(name: str, seeds: int, long_run_hands: int) -> float:
    """The share of seeds in which the interval at the stop holds the difference of a long run."""
    settings = PRECISE[name] | QUIETLY
    long_run: dict[str, Any] = settings | {"precision": 1e-9, "hands": long_run_hands, "seed": LONG_RUN_SEED}
    truth = cy.compare("heavy-first", "random", **long_run).to_dict()["difference"]["mean"]
    runs = (cy.compare("heavy-first", "random", seed=seed, **settings) for seed in range(seeds))
    return sum(covers(duel.to_dict()["difference"], truth) for duel in runs) / seeds


class Power(NamedTuple):
    gap: float
    gap_error: float
    found: float  # the share of seeds
    median_hands: float
    fixed_hands: float  # that a two-sided 5% test of fixed size needs to find the gap 95% of the time


def power(seeds: int, long_run_hands: int) -> Power:
    """How often and how soon `compare` finds a gap of one point."""
    truth = cy.tournament(
        sometimes_heavy, field="random", hands=long_run_hands, seed=LONG_RUN_SEED, **QUIETLY
    )
    rate, runs = truth.to_dict()["bots"][0]["win_rate"], duels(sometimes_heavy, seeds, 10**7)
    gap, normal = rate["mean"] - truth.par, statistics.NormalDist()
    fixed_hands = truth.hands * ((normal.inv_cdf(0.975) + normal.inv_cdf(0.95)) * rate["se"] / gap) ** 2
    found = sum(duel.verdict == "a" for duel in runs) / seeds
    return Power(gap, rate["se"], found, statistics.median(duel.result.hands for duel in runs), fixed_hands)


def _row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="the long runs grow in proportion")
    seeds = parser.parse_args(arguments).seeds
    _row(["Coverage, %", *FIGURES, "all differences in wins"])
    _row(["---"] * (len(FIGURES) + 2))
    for name, (_, unit, games) in FORMATS.items():
        shares = coverage(name, seeds, long_run=2 * seeds).values()
        _row([f"{name}, {games:,} {unit}", *(f"{100 * share:.1f}" for share in shares)])
    print(f"\nEqual bots, up to 40,000 hands: a winner in {false_winners(seeds, 40_000):.1%} of seeds.")
    gap, error, found, median, fixed = power(seeds, 10_000 * seeds)
    print(
        f"A gap of {100 * gap:.2f} ± {196 * error:.2f} points: found in {found:.1%} of seeds, in a median "
        f"of {median:,.0f} hands, {median / fixed:.2f} times the {fixed:,.0f} of a fixed-size test."
    )
    for name, settings in PRECISE.items():
        share = coverage_at_precision(name, seeds, 10_000 * seeds)
        print(f"To a precision of {settings['precision']}, {name}: covered in {share:.1%} of seeds.")
    same = cy.compare(sometimes_heavy(share=1.0), "heavy-first", seed=0, **QUIETLY)
    print(f"Two bots with the same moves: {same.verdict} after {same.result.hands:,} hands.")


if __name__ == "__main__":
    main()
