"""Copying the public fields of tables from one batch to another."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyprus_sim._engine.table import HEAD_FIELDS, HISTORY, LAYOUT, SEATS, Numbers, Tables
from cyprus_sim._native.columns import Kept
from cyprus_sim._native.jit import inline, kernel
from cyprus_sim._native.machine import ix

_ITEM_TYPES = (np.int8, np.int16, np.int32, np.int64)


def copy_public(source: Tables, numbers: Numbers, target: Tables, first: int = 0) -> None:
    """Copies the tables `numbers` to those of `target` from `first` on. Both batches have the same rules."""
    columns = _public_columns(source.stride, target.stride, int(source["players"][0]))
    _copy(source, _in_every_width(source), numbers, target, _in_every_width(target), columns, first)


def with_same_rules(tables: Tables, count: int) -> Tables:
    """A batch of blank tables."""
    blank = Tables(count)
    for name in HEAD_FIELDS:
        if LAYOUT.fields[name].kept is Kept.ONCE:
            blank[name][:1] = tables[name][:1]
    return blank


def _in_every_width(tables: Tables) -> tuple[NDArray[Any], ...]:
    return tuple(map(tables.memory.view, _ITEM_TYPES))


@functools.lru_cache(maxsize=64)
def _public_columns(source_stride: int, target_stride: int, players: int) -> NDArray[np.int64]:
    """For each column in use: the size of its items, and its start in the source and in the target."""
    rows = []
    for name in HEAD_FIELDS:
        field = LAYOUT.fields[name]
        if field.kept is Kept.IN_COLUMNS:
            source = LAYOUT.start(name, source_stride) // field.item_size
            target = LAYOUT.start(name, target_stride) // field.item_size
            items = range(field.items * players // SEATS or 1)
            rows += [(field.item_size, source + n * source_stride, target + n * target_stride) for n in items]
    return np.array(rows)


@kernel
def _copy(
    source: Tables, read: Any, numbers: Numbers, target: Tables, written: Any, columns: Any, first: int
) -> None:
    for column in range(len(columns)):
        size, start, to = columns[column, 0], columns[column, 1], columns[column, 2] + first
        if size == 1:
            _take(read[0], start, numbers, written[0], to)
        elif size == 2:
            _take(read[1], start, numbers, written[1], to)
        elif size == 4:
            _take(read[2], start, numbers, written[2], to)
        else:
            _take(read[3], start, numbers, written[3], to)
    for place in range(len(numbers)):
        table, copy = source[numbers[place]], target[first + place]
        if copy.extras & HISTORY:
            events, copied_events = table.history, copy.history
            for event in range(table.events):
                copied_events[ix(event)] = events[ix(event)]


@inline
def _take(source: Any, start: int, numbers: Numbers, target: Any, first: int) -> None:
    for place in range(len(numbers)):
        target[ix(first + place)] = source[ix(start + numbers[place])]
