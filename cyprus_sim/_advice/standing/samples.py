"""Rollouts from many histories of one table, summed group by group."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._advice.samples import QUIET_ROLLOUTS, Totals, lacks_in
from cyprus_sim._advice.standing.bounds import possible_spinners
from cyprus_sim._advice.standing.checks import lasting_lacks, unseen_tiles
from cyprus_sim._advice.standing.histories import Histories
from cyprus_sim._advice.standing.particles import UNKNOWN
from cyprus_sim._base.progress import Progress
from cyprus_sim._engine import masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._game.tiles import Tile
from cyprus_sim._search.determinizations import part_seed, uniform_parts
from cyprus_sim._search.rollouts import Rollouts
from cyprus_sim._stats.objective import POINTS, WINS, Objective

_FIELDS = {"table_size": "tiles_played", "boneyard": "boneyard", "spinner": "spinner", "opener": "opener"}


class TableSamples(NamedTuple):
    totals: dict[Objective, Totals]
    lacks: NDArray[np.float64]  # (groups, seats, suits): the share of deals in which the seat has none
    sampled: dict[str, Any]  # as `--json` prints it


def play_histories(histories: Histories, rollouts: Rollouts, samples: int, seed: int) -> TableSamples:
    """At least so many samples. Each history gets deals of the hidden tiles as a record of it would."""
    view, groups = histories.view, histories.groups(samples)
    length, count = len(groups[0]), len(view.moves)
    deals = math.ceil(samples / (len(groups) * length))  # for each history
    rows = np.repeat(np.arange(length), count)
    codes = np.tile([masks.encode(move) for move in view.moves], length)
    weights = np.array([group["weight"].sum() for group in groups])
    weights /= weights.mean()
    means, lacks = [], []
    seen: dict[str, dict[int, float]] = {name: defaultdict(float) for name in _FIELDS}
    with Progress(
        len(groups) * length * deals, "samples", shown=samples * count > QUIET_ROLLOUTS
    ) as progress:
        for number, group in enumerate(groups):
            tables = histories.tables(group)
            seeds = [part_seed(seed, number * length + row) for row in range(length)]
            outcomes = rollouts._tables_for(view).play(tables, rows, codes, deals, 1, seeds)
            means.append(outcomes.reshape(-1, length, count, deals).mean(axis=(1, 3)))  # by figure and move
            lacks.append(_lacks(tables, seeds, deals))
            for name, field in _FIELDS.items():
                for value in tables[field].tolist():
                    seen[name][value] += float(weights[number])
            progress.advance(length * deals)
    sampled = {"histories": len(groups) * length, "groups": len(groups), **_sampled(histories, seen)}
    empty = Totals(0, np.zeros(count), np.zeros((count, count)), length * deals)
    wins, points, _ = _pseudo_values(np.array(means), weights).transpose(1, 2, 0)
    totals = {WINS: empty.plus(wins), POINTS: empty.plus(points)}
    return TableSamples(totals, _pseudo_values(np.array(lacks), weights), sampled)


def _pseudo_values(values: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Values whose plain mean and variance are those of the weighted mean, by the delta method.

    `values` is (groups, any, any), and the weights average 1. Values that are all alike stay exactly so.
    """
    mean = values[0] + np.average(values - values[0], axis=0, weights=weights)
    return np.asarray(mean + weights[:, None, None] * (values - mean))


def proven_lacks(table: StandingTable) -> set[tuple[int, int]]:
    """Seats and suits: what the facts prove by themselves, whatever the history."""
    spinners = possible_spinners(table)
    on_table = [Tile(suit, suit) for suit in spinners if len(spinners) == 1 and suit != UNKNOWN]
    unseen = [tile for tile in unseen_tiles(table) if tile not in on_table]
    proven = set()
    for seat in range(table.rules.players):
        lacks = lasting_lacks(table, seat)
        possible = [tile for tile in unseen if not any(tile.has(suit) for suit in lacks)]
        suits = range(table.rules.top_pip + 1)
        proven |= {(seat, suit) for suit in suits if not any(tile.has(suit) for tile in possible)}
    return proven


def _lacks(tables: Tables, seeds: list[int], deals: int) -> NDArray[np.float64]:
    parts = list(uniform_parts(tables, dict(enumerate(seeds)), deals, models=1))
    sizes = [len(part.decks) for part in parts]
    played = np.repeat(tables["played"][[part.sampler.number for part in parts]], sizes)
    places = np.repeat([part.sampler.seat_places[: tables["players"][0]] for part in parts], sizes, axis=0)
    decks = np.concatenate([part.decks for part in parts])
    return lacks_in(decks, places, played, int(tables["top_pip"][0])) / len(decks)


def _sampled(histories: Histories, seen: dict[str, dict[int, float]]) -> dict[str, Any]:
    """For each fact that was not given, the share of the histories that have each value."""
    table = histories.table
    is_size_given = table.boneyard is not None or table.played_count is not None
    is_given = {"table_size": is_size_given, "boneyard": is_size_given}
    is_given |= {"spinner": table.lead is not None, "opener": table.opener is not None}
    shares = {
        name: [
            {"value": None if value == UNKNOWN else value, "share": weight / sum(weights.values())}
            for value, weight in sorted(weights.items(), key=lambda item: -item[1])
        ]
        for name, weights in seen.items()
    }
    return {
        "known_tiles": len(table.played),
        "unknown_tiles": [
            min(seen["table_size"]) - len(table.played),
            max(seen["table_size"]) - len(table.played),
        ],
        "unstarted_arms": histories.unstarted,
        **{name: None if is_given[name] else values for name, values in shares.items()},
    }
