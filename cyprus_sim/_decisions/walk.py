"""Hands that one bot plays, with other bots asked what they would do in its place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._bots.driver import Driver
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._decisions import choices_kernels as kernels
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.masks import TILES
from cyprus_sim._engine.table import EVERYTHING, Numbers, Tables, all_of, new_tables
from cyprus_sim._game.rules import Rules, sides

Ints = NDArray[np.int64]

WIDTH = 4096  # the most tables in a batch


class Choices(NamedTuple):
    """Tables at which the seat to play has a move to choose."""

    numbers: Numbers
    phases: Ints
    moves: Ints  # (bots, tables); move codes


def dealt_tables(rules: Rules, seed: int, games: Ints, has_field: bool, extras: int = EVERYTHING) -> Tables:
    """A dealt table for each game. Entrant 0 has every seat, or each side in turn against entrant 1."""
    seatings = sides(rules) if has_field else 1
    tables = new_tables(rules, len(games), extras)
    tables["seed"] = seed
    tables["game"] = games
    tables["deal"] = games // seatings
    tables["entrant"][:, : rules.players] = np.arange(rules.players) % seatings != games[:, None] % seatings
    lockstep.deal_hands(tables, all_of(tables), True)
    return tables


def walk(tables: Tables, asked: Sequence[Entrant], *field: Entrant) -> Iterator[Choices]:
    """Plays the hands out. All of `asked` see each turn of entrant 0, and the first one's move is played."""
    driver = Driver([None, *field], tables)
    for entrant in asked:
        entrant.begin(tables)
    return turns(driver, tables, all_of(tables), asked)


def turns(
    driver: Driver, tables: Tables, numbers: Numbers, asked: Sequence[Entrant], forced: bool = False
) -> Iterator[Choices]:
    """The walk at some tables of a driver that leaves entrant 0 to its caller. `forced` adds those turns."""
    numbers = driver.play(numbers)
    while len(numbers):
        moves = np.array([entrant.checked_moves(tables, numbers) for entrant in asked])
        phases, has_choice = np.empty(len(numbers), np.int64), np.empty(len(numbers), np.bool_)
        kernels.read_phases(tables, numbers, phases, has_choice)
        if (is_wanted := has_choice | forced).any():
            yield Choices(numbers[is_wanted], phases[is_wanted], moves[:, is_wanted])
        tables["move"][numbers] = moves[0]
        numbers = driver.play(numbers, have_moved=True)


def plays_at(tables: Tables) -> Ints:
    """The move codes of each table's hand so far, then zeros, as (tables, tiles)."""
    plays = np.zeros((len(tables), len(TILES)), np.int64)
    kernels.read_plays(tables, plays)
    return plays
