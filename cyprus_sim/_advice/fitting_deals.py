"""Whether any deal fits a seat's record."""

import numpy as np

from cyprus_sim._engine import history, masks
from cyprus_sim._engine.table import Tables
from cyprus_sim._search import places_kernels as places
from cyprus_sim._search.shuffling_kernels import start_chain


def some_deal_fits(tables: Tables, seat: int, drawn: int) -> bool:
    """`drawn` is the mask of the tiles that `seat` drew, whose own steps are known to be legal.

    A view does not say which of its tiles were dealt, and that can decide who opens. So the drawn ones are
    taken out of the set, together with their events.
    """
    trial = tables.copy()
    events = trial["history"][0, : trial["events"][0]].tolist()
    kept = [event for event in events if history.seat_of(event) != seat or _plays_dealt_tile(event, drawn)]
    trial["history"][0, : len(kept)] = kept
    trial["events"] = len(kept)
    trial["whole_set"] &= ~drawn
    return start_chain(trial, 0, seat, 0, np.zeros((places.WORK_ROWS, 64), np.int64))


def _plays_dealt_tile(event: int, drawn: int) -> bool:
    return history.kind_of(event) == history.PLAY and not (masks.tile_of(history.detail_of(event)) & drawn)
