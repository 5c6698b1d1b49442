"""The calls that wrote the release's folders. Each takes the folder as `out`, and a length."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import cyprus_sim as cy
from tests.release import figures

FILES = Path(__file__).parent / "files"
QUIET = {"workers": 1, "progress": False}
KEPT_COLUMNS = """
    game deal seating hand seat bot is_field opened went_out win points fives score
    pips_left draws passes tiles_played blocked ends_game
""".split()  # noqa: SIM905


class Call(NamedTuple):
    """`play(files, **settings)` finds users' bots in the folder `files`."""

    play: Callable
    length: int
    unit: str = "hands"
    originals: tuple[str, ...] = ()  # the bots that the folder could not store
    moves_left: int | None = None  # after which the run was broken off

    def run(self, out, times=1, files=FILES):
        return self.play(files, out=out, **{self.unit: times * self.length}, **QUIET)

    def stand_ins(self, files=FILES):
        return [f"{files}/{each}" for each in self.originals]


def tournament(*names, **fixed):
    return lambda files, **settings: cy.tournament(_found(files, names), seed=1, **fixed, **settings)


def comparison(*names, **fixed):
    return lambda files, **settings: cy.compare(*_found(files, names), seed=1, **fixed, **settings)


def sweep(*names, **fixed):
    return lambda files, **settings: cy.sweep(_found(files, names), seed=1, **fixed, **settings)


def tuning(*names, **fixed):
    """The first bot is tuned against the others."""

    def play(files, **settings):
        start, *fields = _found(files, names)
        return cy.tune(start, field=fields, seed=1, **fixed, **settings)

    return play


def lineup(files, **settings):
    seats = _found(files, ["by-table.toml", "partner", "tuned"] * 2)
    return cy.tournament(lineup=seats, rules="team", seed=1, **settings)


def study(files, **settings):
    return cy.run(files / "study.toml", **settings)


def sweep_of_rules(files, **settings):
    """The second point's name lists every option."""
    rules = [cy.Rules("blind", draw="one"), cy.Rules(**cy.Rules("star").to_dict())]
    return cy.sweep(["heavy-first"], rules=rules, field="random", seed=1, **settings)


def _found(files, names):
    return [f"{files}/{name}" if ".py" in name or ".toml" in name else name for name in names]


TIPS = ("end-tracking", "draw-counting", "keep-arm", "least-flexible", "point-grabber")
TWO_ROUNDS = cy.Rules(fives="sum-of-ends", rounds=2)
SOURCELESS = ("sourceless.py:typed", "sourceless.py:featured", "sourceless.py:Locked")

RUNS = {
    "built-in": Call(tournament(*TIPS, "rules-of-thumb(ends=0)", "textbook", field="random"), 1120),
    "functions": Call(tournament("mine.py:scorer(bonus=4)", "mine.py:featured", "mine.py:picker"), 600),
    "batch": Call(tournament("mine.py:KeepSuits(weight=2)", "mine.py:instance", field="heavy-first"), 400),
    "sourceless": Call(tournament(*SOURCELESS), 24, originals=SOURCELESS),
    "search": Call(
        tournament(
            "search(samples=8)",
            "search(samples=8, objective=points, rollout=random, opponents=heavy-first)",
            "mine.py:Searcher",
            field="heavy-first",
        ),
        12,
    ),
    "kept-hands": Call(tournament("doubler.toml", "heavy-first", players=5, keep_hands=True), 200),
    "kept-matches": Call(
        tournament("mine.py:scorer", "random", rules=TWO_ROUNDS, keep_hands=True),
        40,
        "matches",
    ),
    "lineup": Call(lineup, 120, "matches"),
    "league": Call(tournament("heavy-first", "random", "mine.py:picker", league=True, rules="star"), 960),
    "comparison": Call(comparison("mine.py:scorer", "mine.py:scorer(bonus=3)", objective="points"), 400),
    "why": Call(comparison("mine.py:featured", "doubler.toml", field="random", why_hands=400), 400),
    "sweep": Call(sweep("mine.py:KeepSuits", field="keep-arm", parameters={"weight": [0, 2.5]}), 200),
    "sweep-of-rules": Call(sweep_of_rules, 200),
    "study": Call(study, 320),
}
UNFINISHED_RUNS = {
    "unfinished": Call(tournament("tiring.py", "random", keep_hands=True), 2000, moves_left=8000),
    "unfinished-comparison": Call(comparison("tiring.py", "partner", margin=0), 2000, moves_left=3000),
    "unfinished-sweep": Call(sweep("tiring.py", players=[4, 5]), 400, moves_left=14_000),
}
TUNINGS = {
    "tuning-weights": Call(tuning("doubler.toml", "textbook", "tuned", parameters=["pips"]), 4000),
    "tuning-function": Call(tuning("mine.py:featured", "mine.py:scorer", "keep-arm"), 4000),
}
UNFINISHED_TUNINGS = {
    "unfinished-tuning": Call(
        tuning("rules-of-thumb", "tiring.py", parameters=["ends"]), 4000, moves_left=30_000
    )
}
CALLS = RUNS | UNFINISHED_RUNS | TUNINGS | UNFINISHED_TUNINGS


def figures_of(result):
    if isinstance(result, cy.Result):
        return figures.of_tournament(result)
    if isinstance(result, cy.Comparison):
        return figures.of_comparison(result)
    if isinstance(result, cy.Tuning):
        return figures.of_tuning(result)
    return figures.of_sweep(result)


def replayed(name, folder):
    """The plays and the scores of one game's last hand."""
    point = 0 if (folder / "points").is_dir() else None
    game = cy.replay(folder, 5, point=point, trust=True, bots=CALLS[name].stand_ins()).to_game()
    return [", ".join(str(event.move) for event in game.history if event.is_play), list(game.scores)]


def kept_hands(folder):
    """A checksum of the rows, in a fixed order; `None` for a folder that keeps none."""
    if not (folder / "hands").is_dir():
        return None
    rows = pd.read_parquet(folder / "hands").sort_values(["game", "hand", "seat"])
    return figures.checksum([rows[name].tolist() for name in KEPT_COLUMNS])
