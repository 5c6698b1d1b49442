"""The work that is timed in a warm process. It uses only the public API, so any commit can run it."""

import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

ONE_BOT = ("heavy-first",)
THREE_BOTS = ("heavy-first", "end-tracking", "draw-counting")

_TWO_FEATURES = """\
import cyprus_sim as cy

@cy.strategy
def two_features(view, move):
    return cy.features.suits_held(view, move) + 2 * cy.features.is_double(view, move)
"""
_USUAL: dict[str, Any] = {"players": 6, "workers": 1, "seed": 1, "progress": False}
_WARMING_CALLS = 20  # they load the code, and spread the tables over all stages of a hand


class Lineup(NamedTuple):
    title: str
    bots: Sequence[str]


class Reading(NamedTuple):
    """One timed run."""

    done: int  # hands, or steps
    seconds: float
    figures: dict[str, Any]  # what the run found, which no change of speed may alter

    @property
    def rate(self) -> float:
        return self.done / self.seconds


def lineups(scratch: Path) -> dict[str, Lineup]:
    """The four tables whose speed is quoted, by name. The user's function is written into `scratch`."""
    file = scratch / "two_features.py"
    file.write_text(_TWO_FEATURES, encoding="utf-8")
    return {
        "heavy-first": Lineup("`heavy-first`", ONE_BOT),
        "three-bots": Lineup(f"`{' '.join(THREE_BOTS)}`", THREE_BOTS),
        "function": Lineup("A user's function of two features", [str(file)]),
        "tuned": Lineup("`tuned`", ["tuned"]),
    }


def summary(bots: Sequence[str], **settings: Any) -> dict[str, Any]:
    """What `cyprus tournament --json` would print."""
    import cyprus_sim as cy

    return cy.tournament(list(bots), **{**_USUAL, **settings}).to_dict()


def play(bots: Sequence[str], **settings: Any) -> Reading:
    """A tournament, timed as for its `hands_per_second`."""
    figures = summary(bots, **settings)
    seconds = figures.pop("seconds")
    del figures["hands_per_second"]
    return Reading(figures["hands"], seconds, figures)


def tune(bot: str, **settings: Any) -> Reading:
    """A tuning, timed from the call to the answer."""
    import cyprus_sim as cy

    started = time.perf_counter()
    tuning = cy.tune(bot, **{**_USUAL, **settings})
    seconds = time.perf_counter() - started
    figures = tuning.to_dict()
    del figures["seconds"]
    return Reading(figures["hands"], seconds, figures)


def step(tables: int, *, players: int, steps: int) -> Reading:
    """A `BatchEnv` whose learner takes its first legal action. Only the calls of `step` are timed."""
    from cyprus_sim.adapters.batched import BatchEnv

    env = BatchEnv(tables, players=players, seed=1)
    calls = -(-steps // tables)
    observations, info = env.reset()
    seconds, course = [], 0
    for _ in range(_WARMING_CALLS + calls):
        actions = info["action_mask"].argmax(axis=1)
        started = time.perf_counter()
        observations, rewards, terminated, _, info = env.step(actions)
        seconds.append(time.perf_counter() - started)
        course = zlib.crc32(actions.tobytes() + rewards.tobytes() + terminated.tobytes(), course)
    checksums = {"course": course, "last_observations": zlib.crc32(observations.tobytes())}
    return Reading(calls * tables, sum(seconds[_WARMING_CALLS:]), checksums)
