"""Driving a batch of one table through the engine's kernels."""

from types import SimpleNamespace
from typing import cast

import numpy as np

from cyprus_sim._engine import lockstep, masks
from cyprus_sim._engine.table import EVERYTHING, TABLE, Table, Tables, as_bytes, new_tables
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move

_ONLY_TABLE = np.zeros(1, np.uint32)
_ONE_ENTRANT = np.array([lockstep.IN_PYTHON], np.int64)
_NO_PARAMETERS = np.zeros((1, 1))


def new_table(rules: Rules, **fields: object) -> Tables:
    """A table that keeps its history and beliefs, with some fields set."""
    tables = new_tables(rules, 1, EVERYTHING)
    for name, value in fields.items():
        tables[name][0] = value
    return tables


def copy_table(rules: Rules, tables: Tables) -> Tables:
    twin = new_table(rules)
    as_bytes(twin)[:] = as_bytes(tables)
    return twin


def fields_of(tables: Tables) -> Table:
    """A copy of every field, as plain integers and lists, which the engine's functions can read."""
    return cast(Table, SimpleNamespace(**{name: tables[name][0].tolist() for name in TABLE.names or ()}))


def begin_hand(tables: Tables, shuffle: bool) -> None:
    """Gives the opener the turn: of the seed's deal, or else of the tiles in place."""
    lockstep.deal_hands(tables, _ONLY_TABLE, shuffle)


def play_move(tables: Tables, move: Move) -> None:
    """Plays a legal move, and the draws and passes that follow. Scores the hand if that ends it."""
    tables["move"] = masks.encode(move)
    queues, waiting = lockstep.new_queues(1, 1), np.zeros(1, np.int64)
    ending, _ = lockstep.advance(tables, _ONLY_TABLE, True, _ONE_ENTRANT, _NO_PARAMETERS, queues, waiting)
    if ending != lockstep.AT_REST:
        raise AssertionError(f"the engine refused {move}, which it had listed as legal")
    if not waiting[0]:
        lockstep.score_hands(tables, _ONLY_TABLE, True)
        tables["fitting"] = 0  # so that no view offers a move
