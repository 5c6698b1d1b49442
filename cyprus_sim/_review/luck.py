"""Luck: by how much each chance event changed a seat's prospects.

Prospects just before an event are the mean of those just after it, over all the ways that it could go. So
each change has an expectation of zero, however the players play, and however badly prospects are judged.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cyprus_sim._base import limits
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._review.costs import seed_for
from cyprus_sim._review.fallible_tables import TABLES, Deal, FallibleTables, Position
from cyprus_sim._review.played_hand import PlayedHand
from cyprus_sim._review.settings import Settings
from cyprus_sim._review.tally import Tally
from cyprus_sim._search.sampler import Sampler
from cyprus_sim._stats.estimates import Estimate

_FAVOUR_NO_SEAT = ("any-double", "highest-double", "top-double")  # of the openings


class Luck(NamedTuple):
    """One seat's. A seat's record cannot tell the last two parts."""

    par: float
    luck: Estimate  # the sum of the parts
    own_tiles: Estimate
    hidden_tiles: Estimate | None
    draws: Estimate | None


def luck_of(
    hand: PlayedHand, seats: Sequence[int], tables: FallibleTables, settings: Settings
) -> dict[int, Luck]:
    rules, is_whole = hand.record.rules, hand.record.is_whole
    views = [view_of(hand.first, 0, seat) for seat in seats]
    random = np.random.default_rng([seed_for(view, settings.seed) for view in views])
    as_seen = [Deal(hand.undealt, Sampler(view, int(random.integers(limits.SEED)))) for view in views]
    positions = [hand.first, *itertools.chain(*_draws(hand))] if is_whole else []
    starts: list[Deal | Position] = [Deal(hand.undealt), *as_seen, *map(Position, positions)]

    pars, lucks, own_tiles, hidden_tiles, draws = (Tally(rules.players) for _ in range(5))
    samples, at_once = settings.samples_of_luck, TABLES // len(starts)
    for done in range(0, samples, at_once):
        results = tables.play(starts, min(at_once, samples - done), random, settings.objective)
        (par,), from_views, from_positions = np.split(results, [1, 1 + len(seats)])
        if rules.opening in _FAVOUR_NO_SEAT:
            par[:] = par.mean(axis=1, keepdims=True)
        knowing_own = par.copy()
        for seat, from_view in zip(seats, from_views, strict=True):
            knowing_own[:, seat] = from_view[:, seat]
        pars.add(par)
        own_tiles.add(knowing_own - par)
        if is_whole:
            knowing_all, before_draws, after_draws = (
                from_positions[0],
                from_positions[1::2],
                from_positions[2::2],
            )
            drawn = (after_draws - before_draws).sum(axis=0)
            hidden_tiles.add(knowing_all - knowing_own)
            draws.add(drawn)
            lucks.add(knowing_all - par + drawn)
        else:
            lucks.add(knowing_own - par)
    return {
        seat: Luck(
            pars.estimate(seat)["mean"] or 0.0,
            lucks.estimate(seat),
            own_tiles.estimate(seat),
            hidden_tiles.estimate(seat) if is_whole else None,
            draws.estimate(seat) if is_whole else None,
        )
        for seat in seats
    }


def _draws(hand: PlayedHand) -> list[tuple[Tables, Tables]]:
    """The table before and after each run of draws between two plays."""
    next_tables = [*(play.before for play in hand.plays[1:]), hand.last]
    runs = zip((play.after for play in hand.plays), next_tables, strict=False)
    return [(before, after) for before, after in runs if after["boneyard"][0] < before["boneyard"][0]]
