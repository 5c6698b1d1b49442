"""Driving a batch of one table through the engine's kernels."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import cast

import numpy as np

from cyprus_sim._engine import lockstep, masks, passes
from cyprus_sim._engine.table import AT_REST, EVERYTHING, FIELDS, HAS_CHOSEN, Table, Tables, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move

ONLY_TABLE = np.zeros(1, np.uint32)


def new_table(rules: Rules, **fields: object) -> Tables:
    """A table that keeps its history and beliefs, with some fields set."""
    tables = new_tables(rules, 1, EVERYTHING)
    for name, value in fields.items():
        tables[name][0] = value
    return tables


def restored(rules: Rules, fields: Mapping[str, object]) -> Tables:
    """A table from `fields_of` in any release: scratch fields come and go, and the rules set `extras`."""
    return new_table(rules, **{name: fields[name] for name in FIELDS if name in fields and name != "extras"})


def fields_of(tables: Tables) -> Table:
    """A copy of every field, as plain integers and lists, which the engine's functions can read."""
    return cast(Table, SimpleNamespace(**{name: tables[name][0].tolist() for name in FIELDS}))


def begin_hand(tables: Tables, shuffle: bool) -> None:
    """Gives the opener the turn: of the seed's deal, or else of the tiles in place."""
    lockstep.deal_hands(tables, ONLY_TABLE, shuffle)


def play_move(tables: Tables, move: Move) -> None:
    """Plays a legal move, and the draws and passes that follow. Scores the hand if that ends it."""
    seat = tables["turn"].item()
    players = tables["players"].item()
    tables["move"] = masks.encode(move)
    tables["stage"] = HAS_CHOSEN
    while tables["stage"].item() != AT_REST and not tables["asked"].item():
        passes.tick.run(tables, seat, False)
        seat = (seat + 1) % players
    goes_on = tables["asked"].item()
    tables["stage"] = AT_REST
    tables["asked"] = 0
    if not goes_on:
        lockstep.score_hands(tables, ONLY_TABLE, True)
        tables["fitting"] = 0  # so that no view offers a move
